"""Whether a text meets a DÉFI's constraints, ignoring case, accents and punctuation. Pure.

workshop/constraints.js does the same while one types; a browser test holds the two together.
"""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from cards.decks.constraints import SHAPES, Shape, holds, letters_of, whole_words, with_plurals, word_count, words_of

# In a tautogram, « le », « des » and « qui » may start with any letter.
LONGEST_FREE_WORD = 3


class State(StrEnum):
    MET = "met"
    PENDING = "pending"
    BROKEN = "broken"


class Verdict(NamedTuple):
    """The note is a count so far, or the first word at fault."""

    state: State
    note: str = ""


class Check(NamedTuple):
    name: str
    target: str
    state: State
    note: str


def check(constraints: Mapping[str, Any], text: str, language: str = "fr") -> list[Check]:
    """One check for each constraint, and for each word of a list. A blank text meets nothing and breaks nothing."""
    checks, judges = [], ENGLISH_JUDGES if language == "en" else JUDGES
    for name, target in targets(constraints):
        state, note = judges[name](text, target)
        checks.append(Check(name, target, state if words_of(text) else State.PENDING, note))
    return checks


def targets(constraints: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    exact = "min_words" in constraints and constraints["min_words"] == constraints.get("max_words")
    for name, shape in SHAPES.items():
        if exact and name == "min_words":
            yield "exact_words", str(constraints[name])
        elif name in constraints and not (exact and name == "max_words"):
            values = constraints[name] if shape == Shape.WORDS else [constraints[name]]
            yield from ((name, str(value)) for value in values)


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if words_of(line)]


def _reached(met: bool, note: str = "") -> Verdict:
    return Verdict(State.MET if met else State.PENDING, note)


def _opening(text: str, phrase: str) -> Verdict:
    written, asked = letters_of(text), letters_of(phrase)
    return (
        _reached(written.startswith(asked)) if written[: len(asked)] == asked[: len(written)] else Verdict(State.BROKEN)
    )


def _acrostic(text: str, word: str) -> Verdict:
    initials, asked = "".join(letters_of(line)[0] for line in _lines(text)), letters_of(word)
    note = f"{len(initials)}/{len(asked)}"
    return _reached(initials == asked, note) if asked.startswith(initials) else Verdict(State.BROKEN, note)


def _every_line(text: str, fits: Callable[[str], bool]) -> Verdict:
    """The last line may still be under way."""
    fitting = [fits(letters_of(line)) for line in _lines(text)]
    return _reached(all(fitting)) if all(fitting[:-1]) else Verdict(State.BROKEN)


def _counted(count: int, target: str, *, at_least: bool, at_most: bool) -> Verdict:
    note = f"{count}/{target}"
    if at_most and count > int(target):
        return Verdict(State.BROKEN, note)
    return _reached(not at_least or count >= int(target), note)


def _judges(language: str) -> dict[str, Callable[[str, str], Verdict]]:
    def no_word(text: str, at_fault: Callable[[str], bool]) -> Verdict:
        culprit = next(filter(at_fault, whole_words(text, language)), "")
        return Verdict(State.BROKEN if culprit else State.MET, culprit)

    def rhyme(text: str, ending: str) -> Verdict:
        # An English plural is heard.
        endings = with_plurals(letters_of(ending), language) if language == "fr" else letters_of(ending)
        return _every_line(text, lambda line: line.endswith(endings))

    return {
        "starts_with": _opening,
        "words": lambda text, word: _reached(holds(text, word, language)),
        "banned_words": lambda text, word: Verdict(State.BROKEN if holds(text, word, language) else State.MET),
        "banned_letters": lambda text, letters: no_word(text, lambda word: bool(set(word) & set(letters_of(letters)))),
        "acrostic": _acrostic,
        "initial": lambda text, letter: no_word(
            text, lambda word: len(word) > LONGEST_FREE_WORD and word[0] != letters_of(letter)
        ),
        "line_start": lambda text, phrase: _every_line(text, lambda line: line.startswith(letters_of(phrase))),
        "line_end": rhyme,
        "lines": lambda text, count: _counted(len(_lines(text)), count, at_least=True, at_most=True),
        "min_words": lambda text, count: _counted(word_count(text), count, at_least=True, at_most=False),
        "max_words": lambda text, count: _counted(word_count(text), count, at_least=False, at_most=True),
        "exact_words": lambda text, count: _counted(word_count(text), count, at_least=True, at_most=True),
        "longest_word": lambda text, count: no_word(text, lambda word: len(word) > int(count)),
        "ends_with": lambda text, phrase: _reached(letters_of(text).endswith(letters_of(phrase))),
    }


JUDGES, ENGLISH_JUDGES = _judges("fr"), _judges("en")
