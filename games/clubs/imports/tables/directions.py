"""Of which games a title or a footnote says that the lowest score wins."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from cards.toolkit.text import fold
from games.clubs.imports.choices import Choices
from games.clubs.imports.tables.cells import says_lowest_wins

MOST_REMARKS = 50
SENTENCE_END = re.compile(r"[.;|\n](?:\s|$)")
EXCEPT = re.compile(r"(?i)\b(?:sauf|excepté|hormis|mais|except|but)\b")
ABOUT_A_GAME = re.compile(r"\b(?i:au|à|pour|at|in|for) (?:l[ea] )?[A-ZÀ-Ý0-9]")


def named_as_won_low(remarks: Iterable[str], titles: set[str]) -> set[str]:
    return {title for text in _telling(remarks) for clause, _but in _clauses(text) for title in _named(clause, titles)}


def won_low(remarks: Iterable[str], titles: set[str], choices: Choices, *, lists_games: bool) -> set[str]:
    """Those that a remark names, or else all but its exceptions."""
    found: set[str] = set()
    for text in _telling(remarks):
        for clause, exceptions in _clauses(text):
            if named := _named(clause, titles):
                found |= named
            elif not lists_games or _holds_for_all(text, clause, len(titles), choices):
                found |= titles - _named(exceptions, titles)
    return found


def _telling(remarks: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(text[:300] for text in remarks if says_lowest_wins(text)))[:MOST_REMARKS]


def _clauses(text: str) -> list[tuple[str, str]]:
    """Each part that says so, with what follows its « sauf »."""
    found = []
    for sentence in SENTENCE_END.split(text):
        parts = EXCEPT.split(sentence)
        found += [(part, " ".join(parts[at + 1 :])) for at, part in enumerate(parts) if says_lowest_wins(part)]
    # « Skyjo. Le plus petit score gagne. »
    is_one_rule = len(re.findall(r"gagne|emporte|\bwins?\b", fold(text))) < 2 and not EXCEPT.search(text)
    return [(text, "")] if is_one_rule or not found else found


def _named(text: str, titles: set[str]) -> set[str]:
    said = _words(text)
    return {title for title in titles if (own := _words(title)).strip() and own in said}


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", fold(text)), ""])


def _holds_for_all(text: str, clause: str, games: int, choices: Choices) -> bool:
    """Asked when it seems to speak of a game that the table lacks."""
    is_unclear = bool(ABOUT_A_GAME.search(clause))
    if games < 2 and not is_unclear:
        return bool(games)
    label = _("Le fichier dit « %(text)s ». Est-ce vrai de tous ses jeux ?") % {"text": text[:100]}
    options = {"all": _("Oui, de tous"), "some": _("Non : je choisis jeu par jeu")}
    default = "some" if any(key.startswith("scoring:") for key in choices.given) else "" if is_unclear else "all"
    return choices.pick("won-low", label, options, default) == "all"
