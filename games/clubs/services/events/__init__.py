"""Nights, tournaments and fixtures. Every write locks the club, which also tells the pages that follow it."""
