"""A score in words and in pictures."""
