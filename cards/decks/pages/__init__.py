"""The pages on which editors, and the owners of a private deck, manage cards."""
