"""Keeps a CSV cell from being run as a formula, in a way that reading undoes exactly."""

import re

# A text that already starts with the apostrophe gets one more, so that the two cannot be confused.
RISKY = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def protect(text: str) -> str:
    return f"'{text}" if RISKY.match(text) else text


def unprotect(text: str) -> str:
    return text[1:] if text.startswith("'") and RISKY.match(text) else text
