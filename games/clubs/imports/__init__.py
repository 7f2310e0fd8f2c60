"""Bringing in a history: a file is read, compared with the club, then written at once."""
