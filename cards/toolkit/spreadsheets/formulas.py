"""Keeps a CSV cell from being run as a formula, in a way that reading undoes exactly."""

import re

# What Excel and LibreOffice save, in French or English, in place of a text that they took for a formula.
FAILED = re.compile(r"\s*(?:#(?:NOM|NAME|VALEUR|VALUE|REF|DIV/0|ERROR)\s?[?!]|#N/[AD]|Err\s?:5[0-9]{2})\s*\Z")
# A text that already starts with the apostrophe gets one more, so that the two cannot be confused.
RISKY = re.compile(rf"'*(?:\s*[=+\-@＝＋－＠]|{FAILED.pattern})")


def protect(text: str) -> str:
    return f"'{text}" if RISKY.match(text) else text


def unprotect(text: str) -> str:
    return text[1:] if text.startswith("'") and RISKY.match(text) else text
