"""The starter IMAGE cards: shadow-theatre pictures, each composed from one line of data."""
