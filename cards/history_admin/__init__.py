"""The history as the admin shows it, and the way back to an earlier version."""
