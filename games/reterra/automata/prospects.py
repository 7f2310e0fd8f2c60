"""What laying a tile would bring, now and later. A turn offers hundreds of ways, so each is a sum of cached parts."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from cards.buildings.land import Terrain
from cards.buildings.shapes import Shape
from cards.tiles.tile import QUARTERS
from games.reterra.automata import worth
from games.reterra.rules.box import Face
from games.reterra.rules.community import Community, is_free_gear
from games.reterra.rules.geometry import SIDE, Place, Spot, connected, next_to, place_of
from games.reterra.rules.moves import sites_for
from games.reterra.rules.state import ROUNDS, View
from scoring.scorer import SEGMENT_CELLS, SEGMENT_POINTS, SOURCE_POINTS

# What 0, 1, 2, and 3 or more free gears side by side promise, as long as a tile can still come next to them.
GEAR_PROMISE = (0, 1.2, 3.3, 4.6)
FREE_CENTRE_PROMISE = 0.7
SECRET_TILE_PROMISE = 0.6


class Patch(NamedTuple):
    """Connected cells of one terrain, and the places from which a tile could extend them."""

    spots: tuple[Spot, ...]
    exits: frozenset[Place]


class Part(NamedTuple):
    """Connected cells of one terrain on a tile: all of them, or only its gears."""

    gears: bool
    terrain: Terrain
    quarters: tuple[Spot, ...]


class Option(NamedTuple):
    value: float
    tile: int
    place: Place
    turns: int


def hope(view: View) -> float:
    """How much of a promise is likely to be kept: nothing on the last turn."""
    return min(1.0, (ROUNDS - view.round) / 5)


def patches(community: Community, *, gears: bool) -> Iterator[tuple[Terrain, Patch]]:
    """The community's segments, or its groups of free gears."""
    by_terrain: dict[Terrain, list[Spot]] = {}
    for spot, cell in community.cells.items():
        if not gears or is_free_gear(cell):
            by_terrain.setdefault(cell.terrain, []).append(spot)
    exits: dict[Spot, list[Place]] = {}
    for place in community.open_places:
        for spot in _shore(place, QUARTERS)[0]:
            exits.setdefault(spot, []).append(place)
    for terrain, spots in by_terrain.items():
        for part in connected(spots):
            yield terrain, Patch(tuple(part), frozenset(p for spot in part if spot in exits for p in exits[spot]))


def gear_promise(community: Community, hoping: float) -> float:
    groups = patches(community, gears=True)
    return sum(_promise(True, len(patch.spots), hoping if patch.exits else 0) for _terrain, patch in groups)


def options(view: View) -> list[Option]:
    land = _Land(view)
    faces = [
        (tile, turns, _parts(view.box.faces[tile][turns]), _printed_value(view, tile), view.box.tiles[tile].source)
        for tile in view.row + view.hand
        for turns in view.box.distinct_turns[tile]
    ]
    found = []
    for place in view.mine.open_places:
        plain, as_source = land.place_values(place)
        known: dict[Part, tuple[float, float]] = {}
        for tile, turns, parts, value, is_source in faces:
            best_use = 0.0
            for part in parts:
                gain, use = known.get(part) or known.setdefault(part, land.gain(place, part))
                value += gain
                if use > best_use:
                    best_use = use
            found.append(Option(value + best_use + (as_source if is_source else plain), tile, place, turns))
    return found


class _Land:
    def __init__(self, view: View) -> None:
        self.community, self.hope = view.mine, hope(view)
        self.patches: dict[tuple[bool, Terrain], dict[Spot, Patch]] = {}
        self.closed_by: dict[Place, float] = {}
        for gears in (False, True):
            for terrain, patch in patches(view.mine, gears=gears):
                if patch.exits:
                    self.patches.setdefault((gears, terrain), {}).update(dict.fromkeys(patch.spots, patch))
                if len(patch.exits) == 1:
                    (place,), size = patch.exits, len(patch.spots)
                    lost = _promise(gears, size, self.hope) - _promise(gears, size, 0)
                    self.closed_by[place] = self.closed_by.get(place, 0) + lost
        stocked = (number for number in range(len(view.box.cards)) if view.supply(number) > 0)
        buildings = [(worth.anywhere(view, number), view.box.cards[number].shape) for number in stocked]
        self.buildings = sorted(buildings, key=lambda building: -building[0])
        self.sources = {laid.place for laid in view.mine.tiles if view.box.tiles[laid.tile].source}
        self.frames = [(top, left, _centre(top, left)) for top, left in worth.frames(view.mine)]

    def place_values(self, place: Place) -> tuple[float, float]:
        """For an ordinary tile and for a source: the sources that can still be surrounded, less what is walled in."""
        plain = as_source = 0.0
        for top, left, centre in self.frames:
            if top <= place[0] < top + SIDE and left <= place[1] < left + SIDE:
                free = min(2, len(centre - self.community.places) - (place in centre))
                value = SOURCE_POINTS * len(centre & self.sources) + FREE_CENTRE_PROMISE * self.hope * free
                plain, as_source = max(plain, value), max(as_source, value + SOURCE_POINTS * (place in centre))
        lost = self.closed_by.get(place, 0)
        return plain - lost, as_source - lost

    def gain(self, place: Place, part: Part) -> tuple[float, float]:
        """What this part adds if left as it is, and how much more a building or an inhabitant on it would."""
        shore, beyond = _shore(place, part.quarters)
        near = self.patches.get((part.gears, part.terrain), {})
        joined = {near[spot] for spot in shore if spot in near}
        size, before = len(part.quarters), 0.0
        is_open = any(self.community.bounds.can_reach(other) for other in beyond - self.community.places)
        for patch in joined:
            size += len(patch.spots)
            is_open = is_open or len(patch.exits) > 1
            before += _promise(part.gears, len(patch.spots), self.hope if len(patch.exits) > 1 else 0)
        after = _promise(part.gears, size, self.hope if is_open else 0)
        if not part.gears:
            return after - before, 0
        old = frozenset((row - 2 * place[0], column - 2 * place[1]) for patch in joined for row, column in patch.spots)
        fitting = (value for value, shape in self.buildings if shape.size <= size and _fits(shape, old, part.quarters))
        return after - before, max(1.0, next(fitting, 0)) - after


def _promise(gears: bool, size: int, hoping: float) -> float:
    if gears:
        return GEAR_PROMISE[min(size, 3)] * hoping
    return SEGMENT_POINTS * (1 if size >= SEGMENT_CELLS else 0.8 * hoping * (size / SEGMENT_CELLS) ** 2)


def _printed_value(view: View, tile: int) -> float:
    relics = sum(plot.relic is not None for plot in view.box.tiles[tile].plots)
    return relics - SECRET_TILE_PROMISE * hope(view) * (tile in view.hand)


@lru_cache(maxsize=64)
def _centre(top: int, left: int) -> frozenset[Place]:
    return frozenset((top + 1 + row, left + 1 + column) for row, column in QUARTERS)


@lru_cache(maxsize=1024)
def _shore(place: Place, quarters: Iterable[Spot]) -> tuple[frozenset[Spot], frozenset[Place]]:
    """The spots of other tiles that touch these quarters of a place, and the places of those tiles."""
    spots = next_to([(2 * place[0] + row, 2 * place[1] + column) for row, column in quarters])
    outside = frozenset(spot for spot in spots if place_of(spot) != place)
    return outside, frozenset(map(place_of, outside))


@lru_cache(maxsize=2048)
def _parts(face: Face) -> tuple[Part, ...]:
    parts = []
    for gears in (False, True):
        for terrain in Terrain:
            cells = zip(QUARTERS, face, strict=True)
            spots = [spot for spot, cell in cells if cell.terrain is terrain and (cell.gear or not gears)]
            parts += [Part(gears, terrain, tuple(sorted(group))) for group in connected(spots)]
    return tuple(parts)


@lru_cache(maxsize=8192)
def _fits(shape: Shape, old: frozenset[Spot], fresh: tuple[Spot, ...]) -> bool:
    return bool(sites_for(shape, old.union(fresh), fresh))
