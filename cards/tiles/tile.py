"""A land tile: 2×2 plots, written as in the score sheet's notation, such as "F+ F / E E*b". Pure."""

from dataclasses import dataclass
from typing import NamedTuple

from cards.buildings.land import Relic, Terrain

SOURCE_TEXT = "S S / S S"
LETTERS = {Terrain.FOREST: "F", Terrain.DESERT: "D", Terrain.ASPHALT: "A", Terrain.GRASS: "H", Terrain.WATER: "E"}
GEAR_MARK = "+"
RELIC_MARKS = {Relic.WINDOW: "*f", Relic.CHRONICLES: "*c", Relic.GADGET: "*b", Relic.TUBE: "*t"}
QUARTERS = ((0, 0), (0, 1), (1, 0), (1, 1))
"""Where each plot of a tile lies, as (row, column)."""


class Plot(NamedTuple):
    terrain: Terrain
    gear: bool = False
    relic: Relic | None = None

    def __str__(self) -> str:
        return LETTERS[self.terrain] + (RELIC_MARKS[self.relic] if self.relic else GEAR_MARK * self.gear)


PLOTS = {
    str(plot): plot
    for terrain in Terrain
    for plot in (Plot(terrain), Plot(terrain, gear=True), *(Plot(terrain, relic=relic) for relic in RELIC_MARKS))
}


@dataclass(frozen=True)
class Tile:
    """`plots` are in reading order. An energy source is four plots of bare water."""

    plots: tuple[Plot, ...]
    source: bool = False
    start: bool = False

    @classmethod
    def from_text(cls, text: str, *, start: bool = False) -> "Tile":
        words = text.replace("/", " ").split()
        if words == ["S"] * len(QUARTERS):
            return cls((Plot(Terrain.WATER),) * len(QUARTERS), source=True, start=start)
        if len(words) != len(QUARTERS) or not all(word in PLOTS for word in words):
            raise ValueError(f"Not a tile: {text!r}")
        return cls(tuple(PLOTS[word] for word in words), start=start)

    def __str__(self) -> str:
        return SOURCE_TEXT if self.source else "{} {} / {} {}".format(*self.plots)

    def turned(self, turns: int = 1) -> "Tile":
        """By quarter turns, clockwise."""
        plots = self.plots
        for _ in range(turns % 4):
            plots = (plots[2], plots[0], plots[3], plots[1])
        return Tile(plots, self.source, self.start)
