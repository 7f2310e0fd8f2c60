"""Preparing the database, sharing it between processes, and wording its failures."""
