"""Reterra's grid and scorer, in pure Python."""
