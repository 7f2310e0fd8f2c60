"""One pass over a grid, which gathers as masks all that scoring asks about."""

from collections import Counter
from functools import lru_cache

from cards.buildings.card import Card
from cards.buildings.land import Relic, Terrain
from cards.buildings.rules import LargestSegment
from cards.buildings.shapes import Shape
from scoring.rules import masks
from scoring.rules.grid import Grid


class Survey:
    """Keep one for an opponent whose grid does not change, rather than reading that grid again."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.terrains = terrains = dict.fromkeys(Terrain, 0)
        self.relics: dict[Relic, int] = {}
        self.buildings: dict[int, int] = {}
        self.tokens = self.buried = self.inhabited = self.junk = 0
        sources = 0
        bit = 1
        for cell in grid.cells:
            if cell is not None:
                terrain, source, _gear, relic, token, inhabitants, junk, building = cell
                terrains[terrain] |= bit
                if source:
                    sources |= bit
                if building:
                    self.buildings[building] = self.buildings.get(building, 0) | bit
                if inhabitants:
                    self.inhabited |= bit
                if junk:
                    self.junk |= bit
                if token:
                    if junk:
                        self.buried |= bit
                    else:
                        self.tokens |= bit
                if relic:
                    if token or inhabitants or junk or building:
                        self.buried |= bit
                    else:
                        self.relics[relic] = self.relics.get(relic, 0) | bit
            bit <<= 1
        self.gaps = masks.ALL ^ sum(terrains.values())
        self.sources = [tile for tile in masks.TILES if sources & tile == tile] if sources else []
        self.visible_relics = sum(self.relics.values()) | self.tokens
        self.segments = [(terrain, group) for terrain, mask in terrains.items() for group in masks.groups(mask)]
        self.copies = Counter(card.key for card in grid.buildings.values() if isinstance(card, Card))

    def inhabitants_in(self, mask: int) -> int:
        cells = (self.grid.cells[index] for index in masks.indexes(mask & self.inhabited))
        return sum(cell.inhabitants for cell in cells if cell)

    def largest_segments(self, terrain: Terrain | None) -> tuple[int, int]:
        """The size of the largest segment, and the cells of all those of that size."""
        candidates = [group for kind, group in self.segments if terrain in (None, kind)]
        size = max((group.bit_count() for group in candidates), default=0)
        return size, sum(group for group in candidates if group.bit_count() == size)

    def figure(self, card: Card) -> int:
        rule = card.rule
        return self.largest_segments(rule.terrain)[0] if isinstance(rule, LargestSegment) else self.copies[card.key]

    def may_hide(self, card: Card) -> bool:
        values = self.grid.buildings
        return any(isinstance(values[n], int) and fits(cells, card) for n, cells in self.buildings.items())


def fits(cells: int, card: Card) -> bool:
    return card.any_shape or _has_shape(cells, card.shape)


@lru_cache(maxsize=4096)
def _has_shape(cells: int, shape: Shape) -> bool:
    return shape.matches(divmod(index, masks.SIZE) for index in masks.indexes(cells))
