"""What a DÉFI card asks that can be checked, as stored in `Card.constraints`. Pure.

The stored form is a flat object, one key for each constraint: `{"words": ["lune", "radis"], "max_words": 30}`.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from cards.toolkit.text import clean_line, fold

MOST_WORDS = 8
LONGEST_PHRASE = 160
LARGEST_NUMBER = 300
MOST_LETTERS = {"banned_letters": 10, "acrostic": 20, "initial": 1, "line_end": 10}
ENGLISH_PLURALS = ((r"(s|x|z|ch|sh|o)$", r"\1es"), (r"([^aeiou])y$", r"\1ies"), (r"(l|ea|oa|ie|ar|i)fe?$", r"\1ves"))


class Shape(StrEnum):
    WORDS = "words"
    PHRASE = "phrase"
    LETTERS = "letters"
    NUMBER = "number"


SHAPES: dict[str, Shape] = {
    "starts_with": Shape.PHRASE,
    "words": Shape.WORDS,
    "banned_words": Shape.WORDS,
    "banned_letters": Shape.LETTERS,
    "acrostic": Shape.LETTERS,
    "initial": Shape.LETTERS,
    "line_start": Shape.PHRASE,
    "line_end": Shape.LETTERS,
    "lines": Shape.NUMBER,
    "min_words": Shape.NUMBER,
    "max_words": Shape.NUMBER,
    "longest_word": Shape.NUMBER,
    "ends_with": Shape.PHRASE,
}
# Each language has its own; the others are counts.
WORDED_CONSTRAINTS = [name for name, shape in SHAPES.items() if shape != Shape.NUMBER]


class InvalidConstraint(ValueError):
    """`reason` is "unknown", "value" or "contradiction"; a contradiction also names the `other` constraint."""

    def __init__(self, name: str, reason: str = "value", other: str = "") -> None:
        super().__init__(name, reason, other)
        self.name, self.reason, self.other = name, reason, other


def words_of(text: str) -> list[str]:
    """Folded runs of letters and digits: « L’arc-en-ciel » is l, arc, en, ciel."""
    return re.findall(r"[^\W_]+", fold(text))


def whole_words(text: str, language: str) -> list[str]:
    """A French apostrophe stands between two words, an English one inside a word: « qu’on », but “didn’t”."""
    return words_of(re.sub(r"(?<=\w)['’ʼ](?=\w)", "", text) if language == "en" else text)


def letters_of(text: str) -> str:
    return "".join(words_of(text))


def word_count(text: str) -> int:
    """As a word processor counts: « l’arc-en-ciel » is one word."""
    return sum(1 for chunk in re.split(r"[ \t\n\r\u00a0\u202f]", text) if words_of(chunk))


def counts_of(constraints: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in constraints.items() if name not in WORDED_CONSTRAINTS}


def clean_constraints(given: Mapping[str, Any], language: str = "fr") -> dict[str, Any]:
    """The stored form of constraints given as stored, or as typed in a form or a cell. Empty ones are dropped."""
    for name in given:
        if name not in SHAPES:
            raise InvalidConstraint(clean_line(str(name))[:40], "unknown")
    cleaned = {name: _clean(name, given[name]) for name in SHAPES if not _is_empty(given.get(name))}
    _refuse_contradictions(cleaned, language)
    return cleaned


def as_typed(value: Any) -> str:
    """A stored value as one would type it; `clean_constraints` reads it back."""
    return ", ".join(value) if isinstance(value, list) else str(value)


def _is_empty(value: Any) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def _clean(name: str, value: Any) -> Any:
    shape = SHAPES[name]
    if shape == Shape.NUMBER:
        readable = isinstance(value, str) or (isinstance(value, int | float) and abs(value) <= LARGEST_NUMBER)
        number = re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)?", str(value).strip()) if readable else None
        if not number or not 1 <= int(number[1]) <= LARGEST_NUMBER:
            raise InvalidConstraint(name)
        return int(number[1])
    if shape == Shape.WORDS:
        return _clean_words(name, value)
    phrase = _clean_phrase(name, value)
    if name == "banned_letters":
        # « e et a » does not forbid the t.
        phrase = re.sub(r",? (?:et|ou|ni|and|or|nor) (?=\W*\w\b)", ", ", phrase)
    if shape == Shape.LETTERS and not (letters_of(phrase).isalpha() and len(letters_of(phrase)) <= MOST_LETTERS[name]):
        raise InvalidConstraint(name)
    return phrase


def _clean_words(name: str, value: Any) -> list[str]:
    parts = value if isinstance(value, list) else [value]
    if len(parts) > MOST_WORDS or not all(isinstance(part, str) for part in parts):
        raise InvalidConstraint(name)
    typed = [word for word in re.split(r"[,;\n]|\s/\s", ",".join(parts)) if word.strip()]
    if not 1 <= len(typed) <= MOST_WORDS:
        raise InvalidConstraint(name)
    return list(dict.fromkeys(_clean_phrase(name, word) for word in typed))


def _clean_phrase(name: str, value: Any) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_PHRASE or not words_of(clean_line(value)):
        raise InvalidConstraint(name)
    return clean_line(value)


def _refuse_contradictions(cleaned: Mapping[str, Any], language: str) -> None:
    if cleaned.get("min_words", 0) > cleaned.get("max_words", LARGEST_NUMBER):
        raise InvalidConstraint("max_words", "contradiction", "min_words")
    if "acrostic" in cleaned and cleaned.get("lines") not in {None, len(letters_of(cleaned["acrostic"]))}:
        raise InvalidConstraint("lines", "contradiction", "acrostic")
    banned_letters = set(letters_of(cleaned.get("banned_letters", "")))
    for name in ("starts_with", "words", "acrostic", "initial", "line_start", "line_end", "ends_with"):
        asked = as_typed(cleaned.get(name, ""))
        if banned_letters & set(letters_of(asked)):
            raise InvalidConstraint("banned_letters", "contradiction", name)
        if SHAPES[name] == Shape.LETTERS:
            continue
        if any(holds(asked, word, language) for word in cleaned.get("banned_words", ())):
            raise InvalidConstraint("banned_words", "contradiction", name)
        if any(len(word) > cleaned.get("longest_word", LARGEST_NUMBER) for word in whole_words(asked, language)):
            raise InvalidConstraint("longest_word", "contradiction", name)
        if word_count(asked) > cleaned.get("max_words", len(asked)):
            raise InvalidConstraint("max_words", "contradiction", name)


def with_plurals(word: str, language: str) -> tuple[str, ...]:
    """A folded word, and its regular plurals."""
    if language != "en":
        return word, f"{word}s", f"{word}x"
    return word, f"{word}s", *(re.sub(ending, plural, word) for ending, plural in ENGLISH_PLURALS)


def holds(text: str, phrase: str, language: str = "fr") -> bool:
    """Whether the text has these words in a row, each as it is or in the plural."""
    pattern = " ".join(f"(?:{'|'.join(with_plurals(word, language))})" for word in words_of(phrase))
    return re.search(f" {pattern} ", f" {' '.join(words_of(text))} ") is not None
