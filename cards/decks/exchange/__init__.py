"""Decks in and out. An import goes from files (`bundle`) to a `batch` of rows, to a `plan`, which is applied whole."""
