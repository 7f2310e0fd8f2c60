"""Turning what people upload into pictures that are safe to serve."""
