"""The pure part of what writing games share."""
