"""Cutting texts and queries into words. Pure.

The database only ever sees folded words, so both engines agree and no query holds an operator.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from cards.toolkit.text import fold

WORD = regex.compile(r"[\p{L}\p{N}--ʼ][\p{L}\p{N}\p{M}--ʼ]*|\p{Extended_Pictographic}", regex.V1)
LONGEST_WORD = 40
SHORTEST_PREFIX = 3
MOST_TERMS = 12
LONGEST_QUERY = 200


def words_in(text: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in WORD.findall(fold(text))]


def index_text(*texts: str) -> str:
    return " ".join(dict.fromkeys(word for text in texts for word in words_in(text)))


@dataclass(frozen=True)
class Term:
    word: str

    @property
    def is_prefix(self) -> bool:
        """« écrivain » also finds « écrivains », but « la » does not find « lapin »."""
        return len(self.word) >= SHORTEST_PREFIX

    def matches(self, word: str) -> bool:
        return word.startswith(self.word) if self.is_prefix else word == self.word


@dataclass(frozen=True)
class Query:
    terms: tuple[Term, ...] = ()

    @classmethod
    def parse(cls, typed: str) -> "Query":
        """An elided article is no word to look for: « l’écrivain » finds « un écrivain »."""
        words = list(dict.fromkeys(words_in(typed[:LONGEST_QUERY])))
        telling = [word for word in words if len(word) > 1 or not word.isalpha()]
        return cls(tuple(Term(word) for word in (telling or words)[:MOST_TERMS]))

    def finds(self, *texts: str) -> bool:
        words = index_text(*texts).split()
        return bool(self.terms) and all(any(term.matches(word) for word in words) for term in self.terms)

    def pieces(self, text: str) -> Iterator[tuple[str, bool]]:
        """The whole text in pieces, each with whether it is a word that the query found."""
        position = 0
        for found in WORD.finditer(text) if self.terms else ():
            if any(term.matches(word) for word in words_in(found[0]) for term in self.terms):
                yield text[position : found.start()], False
                yield found[0], True
                position = found.end()
        yield text[position:], False
