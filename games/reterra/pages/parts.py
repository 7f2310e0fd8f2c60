"""The pieces that the table, the shared screen and the review all show."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from cards.buildings.card import Card
from cards.buildings.wording import signed
from cards.tiles import wording as tile_wording
from cards.tiles.drawing import Placed, land
from games.models import Seat
from games.reterra import wording
from games.reterra.pages import drawing
from games.reterra.pages.drawing import Frame
from games.reterra.rules.box import Box
from games.reterra.rules.community import Community, Deed, Laid
from games.reterra.rules.state import View
from scoring import notation
from scoring.presentation.wording import line_names
from scoring.rules.score import Line, Score


@dataclass(frozen=True)
class Board:
    seat: Seat
    community: Community
    score: Score
    frame: Frame
    news: Sequence[Deed] = ()
    with_room: bool = False

    @property
    def picture(self) -> SafeString:
        return drawing.picture(self.community, news=self.news, with_room=self.with_room)

    @property
    def label(self) -> str:
        return _("Communauté de %(name)s") % {"name": self.seat}

    @property
    def notation(self) -> str:
        return notation.to_text(self.community.grid)

    @property
    def lines(self) -> list[tuple[str, str]]:
        return [(name, signed(self.score.lines[line])) for line, name in line_names().items()]


@dataclass(frozen=True)
class Offer:
    """A tile off the board."""

    box: Box
    number: int

    @property
    def picture(self) -> SafeString:
        return land([Placed(self.number, self.box.tiles[self.number])])

    @property
    def label(self) -> str:
        return tile_wording.describe(self.box.tiles[self.number])


def offers(box: Box, tiles: Iterable[int]) -> list[Offer]:
    return [Offer(box, number) for number in tiles]


def gain(points: int) -> str:
    return f"+{points}" if points >= 0 else signed(points)


def changes(before: Score, after: Score) -> list[tuple[str, str]]:
    names = line_names()
    differences = {line: after.lines[line] - before.lines[line] for line in Line}
    return [(names[line], gain(points)) for line, points in differences.items() if points]


def shown_cards(cards: Iterable[Card]) -> list[dict[str, Any]]:
    return [{"card": card, "badge": drawing.badge(card, position)} for position, card in enumerate(cards)]


def stock(view: View) -> list[dict[str, Any]]:
    return [shown | {"left": view.supply(position)} for position, shown in enumerate(shown_cards(view.box.cards))]


def told_turn(view: View, turn: int, seats: Mapping[int, Seat]) -> dict[str, Any]:
    seat, past = seats[view.player_of(turn)], view.past[turn]
    laid = next(deed for _seat, deed in view.deeds_of(turn) if isinstance(deed, Laid))
    replaced = f"{wording.tell_replacement(seat)} " if past.replaced else ""
    return {
        "seat": seat,
        "tile": Offer(view.box, laid.tile),
        "text": replaced + wording.tell_turn(view, turn, seats),
        "stood_in": past.stood_in,
    }
