"""Proposes a terrain for each cell from a few examples, and says which cells it doubts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scoring.photo import likeness
from scoring.photo.geometry import Array
from scoring.photo.lessons import LANDS, MOST_LOOKS, WHOLE_TILES, Lesson
from scoring.photo.likeness import STRANGE, UNKNOWN
from scoring.photo.looks import Looks
from scoring.rules import masks
from scoring.rules.masks import CELL_COUNT

# A terrain whose cost is within this of the best one's could be the right one.
CLOSE = 4.0
GOOD_FIT = 5.0
# Times the median misfit of a photo's cells.
ODD_FIT = 12
NEIGHBOUR_BONUS = 1.5
HUB_NOISE = np.array([0.14, 0.04, 0.05])
# What most people would paint, for want of any example.
USUAL_COLOURS = {"F": "326440", "D": "dcbe7d", "A": "6e6c70", "H": "8cb455", "E": "468cc3"}
TILES = [masks.indexes(tile) for tile in masks.TILES]


@dataclass(frozen=True)
class Proposal:
    letters: list[str]
    rivals: dict[int, str]
    """For each doubtful cell, the other letters that it could have."""
    lesson: Lesson
    """What to remember for the next photo."""

    def grid(self) -> str:
        return "\n".join(" ".join(self.letters[start : start + 8]) for start in range(0, CELL_COUNT, 8))


def propose(
    looks: Sequence[str],
    examples: Mapping[int, str],
    lesson: Lesson | None = None,
    *,
    buildings: Sequence[Sequence[int]] = (),
    pieces: Collection[int] = (),
) -> Proposal:
    """`examples` gives the letter of some cells, and `lesson` what other photos taught.

    A building's cells take one terrain, and are doubtful unless one of them is given.
    """
    given = dict(examples)
    for group, shared in [*((tile, WHOLE_TILES) for tile in TILES), *((cells, LANDS) for cells in buildings)]:
        if letter := next((examples[cell] for cell in group if examples.get(cell, "?") in shared), None):
            given = dict.fromkeys(group, letter) | given
    hidden = np.isin(range(CELL_COUNT), [cell for cells in buildings for cell in cells])
    # A piece's colour must not pass for a terrain's, unless there is no other example.
    bare = {letter for cell, letter in given.items() if cell not in pieces and not hidden[cell]} | set(lesson or ())
    models = {
        cell: letter for cell, letter in given.items() if not hidden[cell] and not (cell in pieces and letter in bare)
    }
    earlier = [(letter, look) for letter, taught in (lesson or {}).items() for look in taught]
    if guessing := not {*models.values(), *(lesson or ())} & set(LANDS):
        # Only the usual colours are known, so every look is stripped of its grain.
        looks, earlier = [look[:-4] + "0000" for look in looks], [(one, look[:-4] + "0000") for one, look in earlier]
        earlier += [(letter, colour * 3 + "0000") for letter, colour in USUAL_COLOURS.items()]
    models |= {CELL_COUNT + place: letter for place, (letter, _look) in enumerate(earlier)}

    texts = [*looks, *(look for _letter, look in earlier)]
    judge = _Judge(Looks.of(texts), models, hidden)
    letters, rivals = judge.lands(given, buildings)
    for tile in TILES:
        if not any(cell in given or hidden[cell] for cell in tile):
            judge.weigh_tile(tile, letters, rivals)
    for cell in range(CELL_COUNT):
        if cell in given:
            letters[cell], rivals[cell] = given[cell], ""
        elif guessing:
            rivals[cell] = LANDS
    rivals = {cell: others for cell in range(CELL_COUNT) if (others := rivals[cell].replace(letters[cell], ""))}
    sure = [cell for cell in range(CELL_COUNT) if cell not in rivals and cell not in pieces and not hidden[cell]]
    return Proposal(letters, rivals, {} if guessing else judge.lesson(texts, letters, sure))


class _Judge:
    def __init__(self, looks: Looks, models: Mapping[int, str], hidden: Array) -> None:
        self.models = models
        self.traits = likeness.traits(looks.ring, looks.grain)[0]
        self.hubs = (likeness.traits(looks.hub, looks.grain)[0] - self.traits)[:, :3]
        self.kinds, self.kind_letters = self._kinds()
        self.ring, self.rim = likeness.likeness(looks, self.kinds, hidden)
        self.known = [letter for letter in LANDS if letter in self.kind_letters]
        self.costs = self._by_letter(self.ring.costs)
        self.misfits = self._by_letter(self.ring.misfits).min(1)
        self.strange = self.misfits > STRANGE

    def _kinds(self) -> tuple[Array, list[str]]:
        """A terrain may be printed in several ways: an example unlike the others starts a kind of its own."""
        kinds = np.full(len(self.traits), UNKNOWN)
        firsts: list[int] = []
        for place, letter in self.models.items():
            alike = (
                first
                for first in firsts
                if self.models[first] == letter
                and likeness.resemble(
                    self.traits[first], self.traits[place], (first < CELL_COUNT) != (place < CELL_COUNT)
                )
            )
            if (first := next(alike, place)) == place:
                firsts.append(place)
            kinds[place] = firsts.index(first)
        return kinds, [self.models[first] for first in firsts]

    def _lowest(self, values: Array, letter: str) -> Array:
        return np.asarray(values[:, np.equal(self.kind_letters, letter)].min(1))

    def _by_letter(self, values: Array) -> Array:
        return np.stack([self._lowest(values, letter) for letter in self.known], axis=1)

    def lands(self, given: Mapping[int, str], buildings: Sequence[Sequence[int]]) -> tuple[list[str], dict[int, str]]:
        letters = [given.get(cell, self.known[best]) for cell, best in enumerate(self.costs.argmin(1))]
        close = self.costs < self.costs.min(1, keepdims=True) + CLOSE
        # In a photo where most cells fit very well, one that fits less well may be under a piece of a like colour.
        close[self.misfits > max(GOOD_FIT, ODD_FIT * np.median(self.misfits))] = True
        # So may one around which another terrain shows.
        rims = self._by_letter(self.rim.misfits)
        close |= (rims < GOOD_FIT) & (rims[np.arange(CELL_COUNT), self.costs.argmin(1), None] > 2 * GOOD_FIT)
        rivals = {cell: "".join(np.array(self.known)[close[cell]]) for cell in range(CELL_COUNT)}
        covered = [*([int(cell)] for cell in np.flatnonzero(self.strange)), *buildings]
        unseen = {cell for group in covered for cell in group} - set(given)
        # What shows at the edge of a covered cell, or failing that its neighbours.
        rim = np.minimum(np.minimum(self._by_letter(self.rim.misfits), self._by_letter(self.ring.misfits)), STRANGE)
        for group in covered:
            beside = masks.indexes(masks.beside(sum(1 << cell for cell in group)))
            around = [letters[cell] for cell in beside if cell not in unseen]
            costs = rim[list(group)].mean(0) - [NEIGHBOUR_BONUS * around.count(letter) for letter in self.known]
            for cell in group:
                letters[cell], rivals[cell] = self.known[costs.argmin()], LANDS
        return letters, rivals

    def weigh_tile(self, tile: list[int], letters: list[str], rivals: dict[int, str]) -> None:
        """Turns it into a source or a gap, if its four cells together are more like one than like land."""

        def hub_costs(expected: Array) -> Array:
            misfits = (((self.hubs[tile, None] - expected) / HUB_NOISE) ** 2).sum(2).min(1)
            return np.asarray(6 * np.log1p(misfits / 4))

        plain = hub_costs(np.zeros((1, 3)))
        best = (self.costs[tile].min(1) + plain).sum()
        for letter in WHOLE_TILES:
            if letter not in self.kind_letters:
                continue
            hubs = hub_costs(self.hubs[[place for place, model in self.models.items() if model == letter]])
            cost = (self._lowest(self.ring.costs, letter)[tile] + hubs).sum()
            doubtful = abs(cost - best) < 2 * CLOSE
            for cell in tile:
                if cost < best:
                    strange = np.median(self._lowest(self.ring.misfits, letter)[tile]) > STRANGE
                    letters[cell], rivals[cell] = letter, letters[cell] * bool(doubtful or strange)
                elif doubtful:
                    rivals[cell] += letter
            best = min(best, cost)
        watery = all(letters[cell] == "E" or self.strange[cell] for cell in tile)
        if "S" not in self.kind_letters and watery and (self.strange[tile].all() or plain.min() > CLOSE):
            for cell in tile:
                rivals[cell] += "S"

    def lesson(self, texts: Sequence[str], letters: Sequence[str], sure: Sequence[int]) -> Lesson:
        """For each kind its most typical cell in this photo, or else the example that it came from."""
        lesson: Lesson = {}
        likeliest = self.ring.costs.argmin(1)
        for kind, letter in enumerate(self.kind_letters):
            cells = [
                cell for cell in sure if letters[cell] == letter and (likeliest[cell] == kind or letter not in LANDS)
            ]
            cells = cells or [int(np.argmax(self.kinds == kind))]
            offsets = np.abs(self.traits[cells] - np.median(self.traits[cells], axis=0)) / likeness.NOISE
            typical = texts[cells[offsets.sum(1).argmin()]]
            lesson[letter] = list(dict.fromkeys([*lesson.get(letter, ()), typical]))[:MOST_LOOKS]
        return lesson
