"""A grid as SVG, out of the symbols of `scoring/_symbols.html`. The editor's `draw.js` draws the same picture."""

from collections.abc import Iterator

from django.utils.safestring import SafeString, mark_safe

from cards.buildings.card import Card
from cards.buildings.wording import signed
from scoring.rules import masks
from scoring.rules.grid import Cell, Grid
from scoring.rules.score import Score

ROOFS = {"violet": "#dcc6f5", "orange": "#ffcf99", "": "#fff7e6"}
INK = "#2c1d16"


def _corner(index: int) -> tuple[int, int]:
    return index % 8 * 10, index // 8 * 10


def _use(symbol: str, index: int) -> str:
    x, y = _corner(index)
    return f'<use href="#rt-{symbol}" x="{x}" y="{y}"/>'


def _text(words: object, index: int, *, dx: float, dy: float, size: float) -> str:
    x, y = _corner(index)
    style = f'font-size="{size}" font-family="Alegreya Sans" font-weight="700" text-anchor="middle" fill="{INK}"'
    return f'<text x="{x + dx}" y="{y + dy}" {style}>{words}</text>'


def _building(number: int, cells: list[int], value: Card | int, points: int | None) -> Iterator[str]:
    path = ""
    for index in cells:
        x, y = _corner(index)
        right, below = index % 8 < 7 and index + 1 in cells, index + 8 in cells
        start = f"M{x + 5} {y + 5}"
        path += f"{start}h{10 if right else 0.01}" + (f"{start}v10" if below else "")
        path += f"{start}h10v10h-10z" if right and below and index + 9 in cells else ""
    roof = ROOFS[value.colour if isinstance(value, Card) else ""]
    for colour, width in ((INK, 8.2), (roof, 7)):
        yield f'<path d="{path}" fill="{colour}" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>'
    yield _text(f"n°{number}", cells[0], dx=5, dy=7.4, size=3.2)
    if points is not None:
        yield _text(signed(points), cells[-1], dx=5, dy=7.6, size=6)


def _pieces(cell: Cell, index: int) -> Iterator[str]:
    if cell.token:
        yield _use("token", index)
    if cell.junk:
        yield _use("junk", index)
    if cell.inhabitants:
        yield _use("lodger" if cell.building else "inhabitant", index)
    if cell.inhabitants > 1:
        yield _use("badge", index) + _text(cell.inhabitants, index, dx=3.4, dy=2.9, size=2.8)


def drawing(grid: Grid, score: Score | None = None) -> SafeString:
    """The inside of an `<svg viewBox="0 0 80 80">`. It holds no text that a user typed."""
    cells = list(enumerate(grid.cells))
    parts = [_use(cell.terrain if cell else "gap", index) for index, cell in cells]
    corners = (masks.indexes(tile)[0] for tile in masks.TILES)
    parts += [_use("source", index) for index in corners if (cell := grid.cells[index]) and cell.source]
    parts.append(_use("tiles", 0))
    for index, cell in cells:
        if cell and (cell.relic or cell.gear):
            parts.append(_use(f"relic-{cell.relic}" if cell.relic else "gear", index))
    points = {item.building: item.points for item in score.items} if score else {}
    for number, value in grid.buildings.items():
        covered = [index for index, cell in cells if cell and cell.building == number]
        parts += _building(number, covered, value, points.get(number)) if covered else ()
    parts += [part for index, cell in cells if cell for part in _pieces(cell, index)]
    return mark_safe("".join(parts))
