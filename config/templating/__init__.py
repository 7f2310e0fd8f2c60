"""Django's templates, compiled to plain functions: the same language and the same bytes, for less processor time."""
