"""Reads a community's terrains on a photo. Pure, and the only user of NumPy."""
