"""A community as SVG, with the shapes of tiles/sprite.svg and reterra/emblems.svg."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from cards.buildings.card import Card
from cards.buildings.starter_buildings import BUILDINGS
from cards.tiles.drawing import PLOT, TILE, Placed, land, use
from games.reterra.rules.community import Built, Community, Deed, Laid, Put
from games.reterra.rules.geometry import SIDE, Bounds, Spot, spots_of
from scoring.rules.grid import Cell

EMBLEMS = {design.key for design in BUILDINGS}
# A roof and its walls, for each of a game's five cards.
PAINTS = (
    ("#5a74c4", "#2a3a75"),
    ("#cf6a4a", "#74301b"),
    ("#2c8f94", "#144d52"),
    ("#c46a9d", "#6f2a52"),
    ("#b58f3c", "#5f4510"),
)


@dataclass(frozen=True)
class Frame:
    """The square of spots that a picture shows."""

    top: int
    left: int
    side: int

    @classmethod
    def around(cls, community: Community, *, with_room: bool = False) -> "Frame":
        bounds = Bounds.of([*community.places, *(community.open_places if with_room else ())])
        height, width = bounds.bottom - bounds.top + 1, bounds.right - bounds.left + 1
        tiles = max(SIDE, height, width)
        return cls(2 * bounds.top - (tiles - height), 2 * bounds.left - (tiles - width), 2 * tiles)

    @property
    def view_box(self) -> str:
        return f"{PLOT * self.left} {PLOT * self.top} {PLOT * self.side} {PLOT * self.side}"

    def position(self, spot: Spot) -> tuple[int, int]:
        """Row and column, from 1."""
        return spot[0] - self.top + 1, spot[1] - self.left + 1


def picture(community: Community, *, news: Iterable[Deed] = (), with_room: bool = False) -> SafeString:
    """The deeds in `news` are ringed."""
    box = community.box
    room = [_box("room", spots_of(place), inset=3) for place in community.open_places if with_room]
    tiles = land(Placed(laid.tile, box.tiles[laid.tile], laid.place, laid.turns) for laid in community.tiles)
    buildings = [building(box.cards[built.card], built.card, built.spots) for built in community.buildings]
    pieces = [piece for spot, cell in community.cells.items() for piece in _pieces(spot, cell)]
    rings = [_ring(deed) for deed in news if not isinstance(deed, Built)]
    return mark_safe("".join([*room, tiles, *buildings, *pieces, *rings]))


def building(card: Card, position: int, spots: Sequence[Spot]) -> SafeString:
    roof, walls = PAINTS[position % len(PAINTS)]
    wings = _wings(spots)
    blocks: Sequence[Sequence[Spot]] = [spots] if len(wings) == len(spots) else wings
    ridge = "".join("M{} {}L{} {}".format(*_centre(a), *_centre(b)) for a, b in wings)

    def layer(inset: int) -> str:
        return "".join(_box("", block, inset) for block in blocks)

    x, y = _centre(spots[-1])
    if card.key in EMBLEMS:
        emblem = f'<use href="#emblem-{card.key}" x="{x}" y="{y}" class="emblem" stroke="{walls}"/>'
    else:
        emblem = f'<text x="{x}" y="{y + 6}" fill="{walls}" class="initial">{escape(card.name[:1].upper())}</text>'
    return mark_safe(
        f'<g><title>{escape(card.name)}</title><g opacity=".3" transform="translate(1.5 2.5)">{layer(4)}</g>'
        f'<g fill="{walls}">{layer(4)}</g><g fill="{roof}">{layer(6)}</g>'
        f'<path d="{ridge}" class="slates" stroke="{walls}"/><path d="{ridge}" class="ridge"/>'
        f'<circle cx="{x}" cy="{y}" r="12" fill="#fff6e0" stroke="{walls}"/>{emblem}</g>'
    )


def site(spots: Sequence[Spot]) -> SafeString:
    """Where a building could go: a dashed outline, through which the land still shows."""
    corners = {(row + down, column + across) for row, column in spots for down in (0, 1) for across in (0, 1)}
    sides = [
        (a, b)
        for a, b in _wings(sorted(corners))
        if (a in spots) != ((a[0] - (b[1] - a[1]), a[1] - (b[0] - a[0])) in spots)
    ]
    outline = "".join(f"M{PLOT * a[1]} {PLOT * a[0]}L{PLOT * b[1]} {PLOT * b[0]}" for a, b in sides)
    return mark_safe(f'<path class="site-edge" d="{outline}"/><path class="site" d="{outline}"/>')


def badge(card: Card, position: int, spots: Sequence[Spot] = ()) -> SafeString:
    """A building by itself, lying as it would on these spots."""
    spots = spots or card.shape.cells
    top, left, bottom, right = Bounds.of(spots)
    side = PLOT * max(2, bottom - top + 1, right - left + 1)
    x, y = (PLOT * (left + right + 1) - side) // 2, (PLOT * (top + bottom + 1) - side) // 2
    return mark_safe(
        f'<svg class="badge" viewBox="{x} {y} {side} {side}" aria-hidden="true">{building(card, position, spots)}</svg>'
    )


def _wings(spots: Sequence[Spot]) -> list[tuple[Spot, Spot]]:
    return [(a, b) for a in spots for b in spots if (b[0] - a[0], b[1] - a[1]) in ((0, 1), (1, 0))]


def _centre(spot: Spot) -> tuple[int, int]:
    return PLOT * spot[1] + PLOT // 2, PLOT * spot[0] + PLOT // 2


def _box(css: str, spots: Iterable[Spot], inset: int) -> str:
    top, left, bottom, right = Bounds.of(spots)
    size = f'width="{PLOT * (right - left + 1) - 2 * inset}" height="{PLOT * (bottom - top + 1) - 2 * inset}"'
    named = f' class="{css}"' if css else ""
    return f'<rect{named} x="{PLOT * left + inset}" y="{PLOT * top + inset}" {size} rx="5"/>'


def _pieces(spot: Spot, cell: Cell) -> Iterator[str]:
    if cell.junk or cell.token:
        yield use("junk" if cell.junk else "token", spot)
    elif cell.inhabitants and not cell.building:
        yield use("inhabitant", spot)
    elif cell.inhabitants:
        x, y = PLOT * spot[1], PLOT * spot[0]
        yield f'<use href="#inhabitant" transform="translate({x - 2} {y - 3}) scale(.65)"/>'
        if cell.inhabitants > 1:
            yield f'<text x="{x + 26}" y="{y + 14}" class="crowd">{cell.inhabitants}</text>'


def _ring(deed: Laid | Put) -> str:
    if isinstance(deed, Laid):
        x, y = TILE * deed.place[1] + 1, TILE * deed.place[0] + 1
        return f'<rect class="news" x="{x}" y="{y}" width="{TILE - 2}" height="{TILE - 2}" rx="4"/>'
    return '<circle class="news" cx="{}" cy="{}" r="17.5"/>'.format(*_centre(deed.spot))
