"""Finds the French messages of the source, and keeps one English catalogue for each part of the site."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from django.utils.translation.template import templatize

from config.translations.compiling import LOCALE, read_catalogue

ROOT = LOCALE.parent.parent
GAMES = sorted(path.parent.name for path in ROOT.glob("games/*/game.py"))
BADGES = ("badges", "veillees")
LAYERS = ("forms", "models", "selectors", "services/events", "views/events")
# The first prefix that matches a file names its catalogue. A game has its own, which a later line may widen.
CATALOGUES = {
    **{game: (f"games/{game}/", f"templates/{game}/") for game in GAMES},
    "buildings": ("cards/buildings/", "templates/buildings/"),
    "scoring": ("scoring/", "templates/scoring/"),
    "reterra": ("cards/tiles/", "games/reterra/", "templates/tiles/", "templates/reterra/"),
    "workshop": ("cards/workshop/", "cards/decks/constraint", "templates/workshop/"),
    "demots": ("games/demots/", "templates/demots/", "cards/decks/effect", "cards/boards/"),
    "writing": ("games/writing/", "templates/writing/"),
    "livre_dor": ("games/livre_dor/", "templates/livre_dor/"),
    "fixtures": (
        *(f"games/clubs/{layer}/{part}" for layer in LAYERS for part in ("fixtures", "calendars", "matchdays")),
        *(f"templates/clubs/events/{name}" for name in ("_match", "_move_matchday", "_unplayed", "subscribe")),
        *("games/clubs/fixture_", "templates/clubs/badges/_matches"),
    ),
    "events": (
        *(f"games/clubs/{layer}/event" for layer in ("forms", "models", "selectors", "services", "views")),
        *("games/clubs/api/", "games/clubs/forms/table_results", "templates/clubs/events/"),
    ),
    "badges": (
        *(f"games/clubs/{layer}/{part}" for layer in ("forms", "models", "services", "views") for part in BADGES),
        *(f"templates/clubs/{part}/" for part in BADGES),
        "games/clubs/badge_",
    ),
    "imports": (
        *(f"games/clubs/{layer}import" for layer in ("", "forms/", "management/", "models/", "services/", "views/")),
        "templates/clubs/import",
    ),
    "clubs": ("games/clubs/", "templates/clubs/"),
    "notices": ("games/notices/", "games/accounts/", "templates/notices/", "templates/accounts/"),
    "help": ("templates/help/",),
    "hosting": ("config/", "templates/hosting/"),
    "site": ("games/", "templates/games/", "templates/site/", "templates/base.html", "cards/toolkit/"),
    "cards": ("",),
}
CALL = re.compile(r"""\b(?:_|n?p?gettext)\((?:u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?:, )?)+(?:count)?\)""")
FUNCTION = re.compile(r"_|(?P<plural>n)?(?P<context>p)?gettext(?:_lazy|_noop)?")


class Phrase(NamedTuple):
    id: str | tuple[str, ...]
    context: str | None


def phrases_in_code(code: str) -> Iterator[Phrase]:
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        function = FUNCTION.fullmatch(getattr(call.func, "id", getattr(call.func, "attr", "")))
        words = [arg.value for arg in call.args if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]
        if function and words:
            context = words.pop(0) if function["context"] else None
            yield Phrase(tuple(words[:2]) if function["plural"] else words[0], context)


def phrases_in(path: Path) -> Iterator[Phrase]:
    source = path.read_text("utf-8")
    return phrases_in_code(source if path.suffix == ".py" else "\n".join(CALL.findall(templatize(source))))


def phrases_by_catalogue() -> dict[str, list[Phrase]]:
    code = [path for package in ("config", "cards", "scoring", "games") for path in (ROOT / package).rglob("*.py")]
    templates = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    found: dict[str, dict[Phrase, None]] = defaultdict(dict)
    for path in sorted(code) + sorted(templates):
        relative = path.relative_to(ROOT).as_posix()
        if "/migrations/" not in relative:
            name = next(name for name, prefixes in CATALOGUES.items() if relative.startswith(prefixes))
            found[name].update(dict.fromkeys(phrases_in(path)))
    return {name: list(phrases) for name, phrases in found.items()}


def translations_in(path: Path) -> dict[Phrase, str | tuple[str, ...]]:
    known: dict[Phrase, str | tuple[str, ...]] = {}
    for message in read_catalogue(path):
        if message.id and message.string and all(message.string):
            french = message.id if isinstance(message.id, str) else tuple(message.id)
            english = message.string if isinstance(message.string, str) else tuple(message.string)
            known[Phrase(french, message.context)] = english
    return known


def update_catalogue(name: str) -> int:
    """Rewrite one catalogue from the source, and return how many of its messages await translation."""
    target = LOCALE / "en" / f"{name}.po"
    known: dict[Phrase, str | tuple[str, ...]] = {}
    for path in sorted(LOCALE.glob("en/*.po"), key=target.__eq__):
        known |= translations_in(path)
    phrases = phrases_by_catalogue().get(name, [])
    catalogue = Catalog(locale="en", fuzzy=False)
    for phrase in phrases:
        catalogue.add(phrase.id, known.get(phrase), context=phrase.context).flags.clear()
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as output:
        write_po(output, catalogue, width=0, omit_header=True)
    return sum(phrase not in known for phrase in phrases)
