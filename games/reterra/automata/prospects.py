"""What laying a tile would bring, now and later. A turn offers hundreds of ways, so each is a sum of cached parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from cards.buildings.land import Terrain
from cards.buildings.shapes import Shape
from cards.tiles.tile import QUARTERS, Tile
from games.reterra.automata import worth
from games.reterra.rules.community import Community, is_free_gear
from games.reterra.rules.geometry import (
    SIDE,
    SIDES,
    Place,
    Spot,
    central_places,
    connected,
    next_to,
    place_of,
    spots_of,
)
from games.reterra.rules.moves import sites_for
from games.reterra.rules.state import ROUNDS, View
from scoring.rules.scorer import SEGMENT_CELLS, SEGMENT_POINTS, SOURCE_POINTS

# What 0, 1, 2, and 3 or more free gears side by side promise, as long as a tile can still come next to them.
GEAR_PROMISE = (0, 1.2, 3.3, 5.2)
FREE_CENTRE_PROMISE = 0.7
SECRET_TILE_PROMISE = 0.6

Gain = tuple[float, float]
"""What a part adds if left as it is, and how much more a building or an inhabitant on it would."""


@dataclass(eq=False, slots=True)
class Patch:
    """A segment or a group of free gears, and the places from which a tile could extend it."""

    gears: bool
    terrain: Terrain
    spots: list[Spot]
    exits: set[Place]


@dataclass(eq=False, slots=True)
class Part:
    """The same on a tile that is not laid yet. `shore` and `sides` are the spots and places that it would touch."""

    gears: bool
    terrain: Terrain
    quarters: tuple[Spot, ...]
    shore: frozenset[Spot]
    sides: frozenset[Place]


class Option(NamedTuple):
    value: float
    tile: int
    place: Place
    turns: int


def hope(view: View) -> float:
    """How much of a promise is likely to be kept: nothing on the last turn."""
    return min(1.0, (ROUNDS - view.round) / 5)


def gear_promise(community: Community, hoping: float) -> float:
    return sum(_promise(True, len(patch.spots), hoping) for patch in _open_patches(community, gears=True))


def options(view: View) -> Iterator[Option]:
    land = _Land(view)
    faces = []
    for number in view.row + view.hand:
        tile = view.box.tiles[number]
        printed = sum(plot.relic is not None for plot in tile.plots)
        value = printed - SECRET_TILE_PROMISE * land.hope * (number in view.hand)
        faces += [(number, turns, parts, value, tile.source) for turns, parts in enumerate(_parts_by_turns(tile))]
    offered = {part for face in faces for part in face[2]}
    for place in view.mine.open_places:
        plain, as_source = land.place_values(place)
        gains = land.gains(place, offered)
        for number, turns, parts, value, is_source in faces:
            best_use = 0.0
            for part in parts:
                gain, use = gains[part]
                value += gain
                if use > best_use:
                    best_use = use
            yield Option(value + best_use + (as_source if is_source else plain), number, place, turns)


class _Land:
    def __init__(self, view: View) -> None:
        self.community, self.hope = view.mine, hope(view)
        self.patches = [patch for gears in (False, True) for patch in _open_patches(view.mine, gears=gears)]
        stocked = (number for number in range(len(view.box.cards)) if view.supply(number) > 0)
        buildings = [(worth.anywhere(view, number), view.box.cards[number].shape) for number in stocked]
        self.buildings = sorted(buildings, key=lambda building: -building[0])
        self.alone: dict[tuple[Part, bool], Gain] = {}
        self.frames = []
        for top, left in view.mine.final_corners:
            centre = central_places((top, left))
            self.frames.append((top, left, centre - view.mine.places, len(centre & view.mine.sources)))

    def place_values(self, place: Place) -> tuple[float, float]:
        """For an ordinary tile and for a source: the sources that can still be surrounded, less what is walled in."""
        plain = as_source = 0.0
        for top, left, free_centre, sources in self.frames:
            if top <= place[0] < top + SIDE and left <= place[1] < left + SIDE:
                is_central = place in free_centre
                value = SOURCE_POINTS * sources + FREE_CENTRE_PROMISE * self.hope * min(
                    2, len(free_centre) - is_central
                )
                plain, as_source = max(plain, value), max(as_source, value + SOURCE_POINTS * is_central)
        walled_in = [(patch.gears, len(patch.spots)) for patch in self.patches if patch.exits == {place}]
        lost = sum(_promise(gears, size, self.hope) - _promise(gears, size, 0) for gears, size in walled_in)
        return plain - lost, as_source - lost

    def gains(self, place: Place, parts: set[Part]) -> dict[Part, Gain]:
        row, column = place
        beyond = {side: (row + side[0], column + side[1]) for side in SIDES}
        can_reach, taken = self.community.bounds.can_reach, self.community.places
        free_sides = {side for side, other in beyond.items() if other not in taken and can_reach(other)}
        near = [
            (patch, frozenset((down - 2 * row, across - 2 * column) for down, across in patch.spots))
            for patch in self.patches
            if place in patch.exits
        ]
        gains = {}
        for part in parts:
            is_open = not part.sides.isdisjoint(free_sides)
            joined = [
                (patch, spots)
                for patch, spots in near
                if patch.terrain is part.terrain and patch.gears is part.gears and not part.shore.isdisjoint(spots)
            ]
            if joined:
                gains[part] = self._gain(part, is_open, joined)
            else:
                key = (part, is_open)
                gains[part] = self.alone.get(key) or self.alone.setdefault(key, self._gain(part, is_open, []))
        return gains

    def _gain(self, part: Part, is_open: bool, joined: list[tuple[Patch, frozenset[Spot]]]) -> Gain:
        size, before = len(part.quarters), 0.0
        for patch, spots in joined:
            stays_open = len(patch.exits) > 1
            size, is_open = size + len(spots), is_open or stays_open
            before += _promise(part.gears, len(spots), self.hope * stays_open)
        after = _promise(part.gears, size, self.hope * is_open)
        if not part.gears:
            return after - before, 0
        old = frozenset(spot for _patch, spots in joined for spot in spots)
        fitting = (value for value, shape in self.buildings if shape.size <= size and _fits(shape, old, part.quarters))
        return after - before, max(1.0, next(fitting, 0)) - after


def _promise(gears: bool, size: int, hoping: float) -> float:
    if gears:
        return GEAR_PROMISE[min(size, 3)] * hoping
    return SEGMENT_POINTS * (1 if size >= SEGMENT_CELLS else 0.8 * hoping * (size / SEGMENT_CELLS) ** 2)


def _open_patches(community: Community, *, gears: bool) -> Iterator[Patch]:
    by_terrain: dict[Terrain, list[Spot]] = {}
    for spot, cell in community.cells.items():
        if not gears or is_free_gear(cell):
            by_terrain.setdefault(cell.terrain, []).append(spot)
    shores = [(place, _shore(place)) for place in community.open_places]
    for terrain, spots in by_terrain.items():
        for group in connected(spots):
            if exits := {place for place, shore in shores if not shore.isdisjoint(group)}:
                yield Patch(gears, terrain, group, exits)


@cache
def _shore(place: Place) -> frozenset[Spot]:
    return frozenset(next_to(spots_of(place)))


@cache
def _part(gears: bool, terrain: Terrain, quarters: tuple[Spot, ...]) -> Part:
    shore = frozenset(next_to(quarters)).difference(QUARTERS)
    return Part(gears, terrain, quarters, shore, frozenset(map(place_of, shore)))


@lru_cache(maxsize=1024)
def _parts_by_turns(tile: Tile) -> list[list[Part]]:
    """Turns that look the same are listed once."""
    found = []
    for plots in dict.fromkeys(tile.turned(turns).plots for turns in range(4)):
        parts = []
        for gears in (False, True):
            kept = {at: plot.terrain for at, plot in zip(QUARTERS, plots, strict=True) if plot.gear or not gears}
            for terrain in Terrain:
                spots = (at for at in kept if kept[at] is terrain)
                parts += [_part(gears, terrain, tuple(sorted(group))) for group in connected(spots)]
        found.append(parts)
    return found


@lru_cache(maxsize=8192)
def _fits(shape: Shape, old: frozenset[Spot], fresh: tuple[Spot, ...]) -> bool:
    return bool(sites_for(shape, old.union(fresh), fresh))
