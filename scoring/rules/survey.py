"""One pass over a grid, which gathers as masks all that scoring asks about."""

from collections import Counter

from cards.buildings.card import Card
from cards.buildings.land import Relic, Terrain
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
