"""Cleaning and comparing what people type."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Literal

import regex

# Neither database nor UTF-8 can hold NUL or half a surrogate pair; direction overrides garble what follows them.
UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\u2028\u2029]")
LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "ʼ": "'"})
# Every character that decomposes into combining marks alone. No language piles up more than a few.
MARK = r"[\p{M}\uff9e\uff9f]"
PILE_OF_MARKS = regex.compile(rf"(?<!{MARK}){MARK}{{31,}}")
APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
SPACINGS = [
    (";!?", re.compile(r"(?<=[^\s;:!?(]) *([;!?]+)(?=\s|$|[»\"”)])"), "\u202f\\1"),
    (":", re.compile(r"(?<=[^\s:]) *:(?=\s|$)"), "\u00a0:"),
    ("«", re.compile(r"« *(?=\S)"), "«\u00a0"),
    ("»", re.compile(r"(?<=\S) *»"), "\u00a0»"),
]
TYPED_SPACE = re.compile(r" (?=[;:!?»])|(?<=«) ")


def normalized(form: Literal["NFC", "NFKC", "NFD", "NFKD"], text: str) -> str:
    """As `unicodedata.normalize`, which alone takes minutes on a long pile of marks: it sorts them by insertion."""
    if text.isascii():
        return text
    decomposed: Literal["NFD", "NFKD"] = "NFKD" if "K" in form else "NFD"

    def in_order(pile: regex.Match[str]) -> str:
        marks = pile[0].translate({ord(mark): unicodedata.normalize(decomposed, mark) for mark in set(pile[0])})
        movable = {mark for mark in set(marks) if unicodedata.combining(mark)}
        runs = groupby(marks, movable.__contains__)
        return "".join("".join(sorted(run, key=unicodedata.combining)) for _is_movable, run in runs)

    return unicodedata.normalize(form, PILE_OF_MARKS.sub(in_order, text))


def clean_text(text: str) -> str:
    """The text with one kind of line break and nothing that cannot be stored."""
    return normalized("NFC", UNSTORABLE.sub("", LINE_BREAK.sub("\n", text)))


def clean_line(text: str) -> str:
    return " ".join(clean_text(text).split())


def is_blank(text: str) -> bool:
    return all(letter.isspace() or unicodedata.category(letter) == "Cf" for letter in set(text))


def fold(text: str) -> str:
    """Without case, accents or ligatures: « Œuvre d’Été » and "oeuvre d'ete" fold alike."""
    if text.isascii():
        return text.lower()
    return text.translate({ord(letter): _fold_letter(letter) for letter in set(text)})


@lru_cache(maxsize=2048)
def _fold_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter.casefold().translate(LIGATURES))
    return "".join(part for part in parts if not unicodedata.combining(part))


def curly_apostrophes(text: str) -> str:
    return APOSTROPHE.sub("’", text) if "'" in text else text


def french_spacing(text: str) -> str:
    """Makes the space before `; : ! ? »` and after `«` unbreakable, adding it where a sentence lacks it."""
    for signs, pattern, spaced in SPACINGS:
        if any(map(text.__contains__, signs)):
            text = pattern.sub(spaced, text)
    return text


def kept_spacing(text: str) -> str:
    """For words of an unknown language: only the spaces that were typed there become unbreakable."""
    return TYPED_SPACE.sub("\u00a0", text)


def is_id(typed: str) -> bool:
    """Whether a database can look this up as a row's number."""
    return typed.isascii() and typed.isdigit() and len(typed) < 19
