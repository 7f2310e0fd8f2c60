"""Tiles as SVG. The shapes are in the template tiles/sprite.svg, which a page includes once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from cards.buildings.land import Terrain
from cards.tiles import wording
from cards.tiles.tile import QUARTERS, Plot, Tile

PLOT = 40
TILE = 2 * PLOT
SCENES = 4
# Nature takes the land back: each terrain spills over those before it.
SPILLING_ORDER = (Terrain.WATER, Terrain.ASPHALT, Terrain.DESERT, Terrain.GRASS, Terrain.FOREST)
EDGE_ANGLES = {(-1, 0): 0, (0, 1): 90, (1, 0): 180, (0, -1): 270}

Point = tuple[int, int]


class Placed(NamedTuple):
    number: int
    tile: Tile
    place: Point = (0, 0)
    turns: int = 0


def use(shape: str, spot: Point, angle: int = 0) -> str:
    x, y = PLOT * spot[1], PLOT * spot[0]
    turning = f' transform="rotate({angle} {x + PLOT // 2} {y + PLOT // 2})"' if angle else ""
    return f'<use href="#{shape}" x="{x}" y="{y}"{turning}/>'


def land(tiles: Iterable[Placed]) -> SafeString:
    """The tiles side by side, with all that is printed on them."""
    plots: dict[Point, Plot] = {}
    ground, seams = [], []
    for number, tile, (row, column), turns in tiles:
        spots = [(2 * row + down, 2 * column + across) for down, across in QUARTERS]
        turned = tile.turned(turns).plots
        plots.update(zip(spots, turned, strict=True))
        if tile.source:
            ground.append(use("source", spots[0]))
        else:
            ground += [use(_scene(turned[at], number + at), spot) for at, spot in enumerate(spots)]
        seams.append(f"M{TILE * column} {TILE * row}h{TILE}v{TILE}h-{TILE}z")
    seam = f'<path d="{"".join(seams)}" fill="none" stroke="#1d2b1e" stroke-opacity=".4"/>'
    marks = [use(f"relic-{p.relic}" if p.relic else "gear", spot) for spot, p in plots.items() if p.relic or p.gear]
    return mark_safe("".join([*ground, *_edges(plots), seam, *marks]))


def picture(number: int, tile: Tile) -> SafeString:
    return format_html(
        '<svg class="tile-picture" viewBox="0 0 {0} {0}" role="img" aria-label="{1}">{2}</svg>',
        TILE,
        wording.describe(tile),
        land([Placed(number, tile)]),
    )


def _scene(plot: Plot, variety: int) -> str:
    """A gear or a relic gets the quietest scene."""
    return f"{plot.terrain}-{0 if plot.gear or plot.relic else variety % SCENES}"


def _edges(plots: dict[Point, Plot]) -> Iterator[str]:
    for rank, terrain in enumerate(SPILLING_ORDER):
        for (row, column), plot in plots.items():
            for (down, across), angle in EDGE_ANGLES.items() if plot.terrain is terrain else ():
                other = plots.get((row + down, column + across))
                if other and other.terrain in SPILLING_ORDER[:rank]:
                    if other.terrain is Terrain.WATER:
                        yield use("shore", (row, column), angle)
                    yield use(f"{terrain}-edge", (row, column), angle)
