"""Pairing the rounds of a tournament, and ranking its players."""
