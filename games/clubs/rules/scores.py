"""Scores and ranks as people type them."""

import re
from fractions import Fraction

LARGEST_SCORE = 10**12
LONGEST_SUM = 400
SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*", "X": "*", "÷": "/"})
FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~"))}
TOKEN = re.compile(r"[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]{1,2})?|[.,][0-9]+|\S")
SPACED_THOUSANDS = re.compile(r"(?<=[0-9])[\s'’](?=[0-9]{3}(?![0-9]))")
RANK = re.compile(r"(?:#|n°|=)?\s*([0-9]{1,4})(?:[.,]0*)?\s*(?:[eè]re?|i?[eè]me|nde?|de?|e|st|rd|th|°|ᵉʳ?|=)?\.?")
EX_AEQUO = re.compile(r"\(?ex[- ]?(?:ae|æ|e|é)quo\)?")


def read_score(typed: str) -> float | None:
    """A number or arithmetic such as "87+77", "27+" or "3*(4+1)". None when it is neither."""
    if len(typed) > LONGEST_SUM:
        return None
    text = (
        SPACED_THOUSANDS.sub("", typed.translate(SIGNS).translate(FULL_WIDTH))
        .strip()
        .removeprefix("=")
        .rstrip("+-*/= ")
    )
    tokens = TOKEN.findall(text)[::-1]
    try:
        value = _sum(tokens)
    except (IndexError, ValueError, ZeroDivisionError, RecursionError):
        return None
    return None if tokens or abs(value) > LARGEST_SCORE else round(float(value), 6)


def read_rank(typed: str) -> int | None:
    """From "2", "2.0", "1er", "2nd" or "3e ex æquo"."""
    found = RANK.fullmatch(EX_AEQUO.sub("", typed[:40].translate(FULL_WIDTH).lower()).strip())
    return int(found[1]) if found else None


def _sum(tokens: list[str]) -> Fraction:
    value = _product(tokens)
    while tokens and tokens[-1] in "+-":
        value += _product(tokens)
    return value


def _product(tokens: list[str]) -> Fraction:
    value = _factor(tokens)
    while tokens and tokens[-1] in "*/":
        value = value * _factor(tokens) if tokens.pop() == "*" else value / _factor(tokens)
    return value


def _factor(tokens: list[str]) -> Fraction:
    token = tokens.pop()
    if token in "+-":
        return -_factor(tokens) if token == "-" else _factor(tokens)
    if token != "(":
        return Fraction(token.replace(",", "."))
    value = _sum(tokens)
    if tokens.pop() != ")":
        raise ValueError(token)
    return value
