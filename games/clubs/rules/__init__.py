"""A league's arithmetic, without Django."""
