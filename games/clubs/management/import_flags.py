"""The flags of `league import`: each one is a choice that the preview offers."""

from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.text import clean_line
from games.clubs.imports.choices import key_for, topic_of
from games.clubs.imports.drafts import Scoring
from games.clubs.imports.history import History
from games.clubs.imports.tables.headings import Role
from games.clubs.imports.tables.layouts import column_key, position_key
from games.clubs.rules.names import name_key
from games.clubs.services import importing
from games.clubs.services.import_summary import Summary

TEXTS = {
    "game": ("NAME", "the game of a table that names none"),
    "date": ("DAY", "the day of a table that has none"),
    "year": ("YEAR", "for dates that have none: 2025, or 2025-2026 for a school year"),
}
ANSWERS = {
    "dates": ("day-first month-first", "how to read 03/04/2025"),
    "numbers": ("scores ranks", "what stands under the players' names"),
    "together": ("tie team", "several names at one place"),
    "commas": ("one two", "whether « Roy, Zoé » is one person or two"),
    "outcome": ("everyone first", "whose result a row's only result is"),
    "blank-rows": ("split ignore", "whether a blank row parts two plays"),
    "repeats": ("new-play", "a name that comes back on one day, at one game, starts another play"),
    "won-low": ("all some", "whether a remark that the lowest score wins holds for every game"),
    "missing": ("keep move drop", "plays of an earlier import that this file lacks; drop also moves"),
}
SCORINGS = {"lowest-wins": Scoring.LOW, "highest-wins": Scoring.HIGH, "cooperative": Scoring.COOPERATIVE}
Choice = tuple[str, str, str]


def add_flags(parser: ArgumentParser) -> None:
    for name, (metavar, says) in TEXTS.items():
        parser.add_argument(f"--{name}", metavar=metavar, help=says)
    for name, (options, says) in ANSWERS.items():
        parser.add_argument(f"--{name}", choices=options.split(), help=says)
    for name, metavar, says in (
        ("column", "HEADING=ROLE", f"a column, by its heading or its number; the roles are {', '.join(Role)}"),
        ("sheet", "NAME[=GAME]", "read only the sheets so named"),
        ("same", "NAME=OTHER", "a player or a game of the file is this other one"),
        *((name, "GAME", "how this game is won") for name in SCORINGS),
    ):
        parser.add_argument(f"--{name}", action="append", default=[], metavar=metavar, help=f"{says}; repeatable")


def given_by(options: dict[str, Any]) -> dict[str, str]:
    plain = {name: clean_line(options.get(name.replace("-", "_")) or "") for name in (*TEXTS, *ANSWERS)}
    given = {name: value for name, value in plain.items() if value} | {k: v for _typed, k, v in _named(options)}
    return given | ({"sheet": "skip"} if options["sheet"] else {})


def require_known(options: dict[str, Any], history: History, summary: Summary) -> None:
    """A flag that names nothing in the file is a slip, which must not pass for a choice."""
    settings, used = summary.choices.settings, set()
    names = {
        name_key(n.text) for play in history.plays for n in (play.title, *(name for name, _end in play.seats)) if n
    }
    known = names & (summary.choices.players | summary.choices.titles.keys())
    for typed, key, value in _named(options):
        topic = topic_of(key)
        if topic in {"player", "title"}:
            is_used = (key in settings and settings[key].value == value) or name_key(
                typed.partition(" ")[2].partition("=")[0]
            ) in known
        elif topic == "sheet":
            is_used = key in settings or any(key_for("sheet", each.sheet) == key for each in history.excerpts)
        else:
            is_used = key in settings or (topic == "role" and len(key) < 9)
        if is_used or (topic in {"player", "title", "scoring"} and not history.is_settled):
            used.add(typed)
    if unused := [typed for typed, _key, _value in _named(options) if typed not in used]:
        raise Refusal(_("%(flag)s ne désigne rien dans ce fichier.") % {"flag": unused[0]})


def hints(summary: Summary) -> Iterator[str]:
    """The flags for what the preview would offer."""
    for key, setting in summary.choices.settings.items():
        if topic_of(key) in {"player", "title"} and setting.value == setting.default:
            other = list(setting.options.values())[1]
            hint = _("« %(name)s » ressemble à « %(other)s ». Pour n’en faire qu’un : %(flag)s")
            yield hint % {"name": setting.label, "other": other, "flag": f'--same "{setting.label}={other}"'}
        elif key == "missing" and key not in summary.choices.given:
            yield _("Pour décider des parties absentes de ce fichier : %(flag)s") % {"flag": "--missing keep|move|drop"}


def require_settled(summary: Summary) -> None:
    """Names the flag that settles each question, and the one that gives a column its role."""
    roles = {fault.code.removeprefix("missing_") for fault in summary.faults if fault.code.startswith("missing_")}
    roles |= {Role.IGNORED} if any(fault.code == "repeated_column" for fault in summary.faults) else set()
    hint = _("Pour donner son rôle à une colonne, par son titre ou son numéro : %(flag)s")
    more = [Fault("hint", hint % {"flag": f"--column HEADING={role}"}) for role in sorted(roles)]
    importing.require_settled(replace(summary, faults=[*summary.faults, *more]))


def _named(options: dict[str, Any]) -> Iterator[Choice]:
    """Each flag as it was typed, with a setting's key and value."""
    for typed in map(clean_line, options["column"]):
        heading, _sign, role = (part.strip() for part in typed.rpartition("="))
        if not heading or role not in set(Role):
            reason = _("Écrivez --column TITRE=RÔLE. Les rôles : %(roles)s.")
            raise Refusal(reason % {"roles": ", ".join(Role)})
        is_number = heading.isascii() and heading.isdigit() and len(heading) < 4
        yield f"--column {typed}", position_key(int(heading)) if is_number else column_key(heading), role
    for typed in map(clean_line, options["sheet"]):
        name, _sign, game = typed.partition("=")
        yield f"--sheet {typed}", key_for("sheet", name), "read"
        if game.strip():
            yield f"--sheet {typed}", key_for("game", name), game.strip()
    for typed in map(clean_line, options["same"]):
        name, _sign, other = typed.partition("=")
        yield from ((f"--same {typed}", key_for(topic, name), name_key(other)) for topic in ("player", "title"))
    for flag, scoring in SCORINGS.items():
        for game in map(clean_line, options[flag.replace("-", "_")]):
            yield f"--{flag} {game}", key_for("scoring", game), scoring
