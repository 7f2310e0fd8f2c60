"""Joins a draft with what a colleague has saved since it was opened, square by square and street by street."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from cards.boards.town import Square, Street, Town
from cards.boards.wording import SQUARE_NAMES
from cards.decks.editions import digest_of
from cards.toolkit.edits import Clash, merge
from cards.workshop.board_editor.draft import read_town, square_names

Part = tuple[str, str]
NAME, SIZE = ("board", "name"), ("board", "size")


@dataclass(frozen=True)
class Version:
    name: str
    town: Town

    def write(self) -> str:
        return json.dumps([self.name, self.town.as_json()], separators=(",", ":"))

    @classmethod
    def read(cls, text: str) -> "Version | None":
        try:
            name, layout = json.loads(text)
            town = read_town(json.dumps(layout))
        except (ValueError, TypeError, RecursionError):
            return None
        return cls(str(name), town) if town else None

    def parts(self) -> dict[Part, Any]:
        return {
            NAME: self.name,
            SIZE: (self.town.width, self.town.height),
            **{("name", street.key): street.name for street in self.town.streets},
            **{("sign", street.key): (street.x, street.y, street.impasse) for street in self.town.streets},
            **{("square", square.id): square for square in self.town.squares},
        }


def join(base: Version, mine: Version, theirs: Version, posted: Mapping[str, Any]) -> tuple[Version, list[Clash]]:
    """Both edits, and a question for each part that both changed. Theirs stands unless `posted` chooses mine."""
    mine = replace(mine, town=_with_ids_of_its_own(mine.town, base.town, theirs.town))
    my_parts, their_parts = mine.parts(), theirs.parts()
    merged = merge(base.parts(), my_parts, their_parts)
    parts, clashes = dict(merged.values), []
    for part in merged.clashes:
        told = [_told(part, side) for side in (mine, theirs)]
        clashes.append(Clash("-".join(part), _label(part, base, mine), told[0], told[1], repr(their_parts.get(part))))
        if clashes[-1].choice(posted) == "mine":
            parts[part] = my_parts.get(part)
    kept = {part: value for part, value in parts.items() if value is not None}
    return Version(kept[NAME], _town_from(kept, mine.town, theirs.town)), clashes


def _with_ids_of_its_own(mine: Town, base: Town, theirs: Town) -> Town:
    """Two people who each add a square are given the same id for it."""
    ids = {
        square.id: f"case-{digest_of(repr(square))[:10]}"
        for square in mine.squares
        if square.id not in base.square and theirs.square.get(square.id, square) != square
    }
    squares = (replace(s, id=ids.get(s.id, s.id), next=tuple(ids.get(n, n) for n in s.next)) for s in mine.squares)
    return replace(mine, squares=tuple(squares))


def _town_from(parts: Mapping[Part, Any], mine: Town, theirs: Town) -> Town:
    """A link to a square that is gone is dropped. A street stays while it has a name or a square."""
    order = list(mine.square)
    for before, square in zip([None, *theirs.square], theirs.square, strict=False):
        if square not in order:
            order.insert(order.index(before) + 1 if before else 0, square)
    kept: list[Square] = [parts["square", square] for square in order if ("square", square) in parts]
    squares = tuple(replace(s, next=tuple(each for each in s.next if ("square", each) in parts)) for s in kept)
    streets = tuple(
        Street(key, parts.get(("name", key), old.name), *parts.get(("sign", key), (old.x, old.y, old.impasse)))
        for key, old in (theirs.street | mine.street).items()
        if ("name", key) in parts or any(square.street == key for square in squares)
    )
    width, height = parts[SIZE]
    return Town(width, height, streets, squares)


def _label(part: Part, base: Version, mine: Version) -> str:
    sort, key = part
    if sort == "board":
        return _("Nom du plateau") if part == NAME else _("Taille du plateau")
    if sort == "square":
        return (square_names(mine.town) | square_names(base.town))[key]
    name = (mine.town.street | base.town.street)[key].name
    return (_("Nom de la rue « %(name)s »") if sort == "name" else _("Plaque de la rue « %(name)s »")) % {"name": name}


def _told(part: Part, version: Version) -> str:
    value = version.parts().get(part)
    if value is None:
        return _("Retirée du plateau")
    if part == SIZE:
        return "{} × {}".format(*value)
    if part[0] == "sign":
        return f"({value[0]}, {value[1]})" + (f" · {_('impasse')}" if value[2] else "")
    if not isinstance(value, Square):
        return str(value)
    names = square_names(version.town)
    exits = [_("mène à « %(square)s »") % {"square": names[following]} for following in value.next]
    return " · ".join([str(SQUARE_NAMES[value.kind]), names[value.id], f"({value.x}, {value.y})", *exits])
