"""Houses, trees and lamps, planted wherever a board's streets leave room. Pure."""

from collections.abc import Iterator, Sequence
from math import hypot
from random import Random

Box = tuple[float, float, float, float]
Point = tuple[float, float]

ROOFS = ("#b5523b", "#5d6f8c", "#8a4a52", "#c47a3c")
# Each sprite stands on its origin. Classes let a style sheet turn day into night.
SPRITES = {
    "house": '<path class="wall" d="M-10 0v-14h20V0z" fill="#fbf1dc"/><path d="M-12-13l5-9h9v-3h3v3h2l5 9z"/>'
    '<path class="window" d="M-7-10h4v5h-4zM3-10h4V0H3z" fill="#6d5a4a"/>',
    "tall": '<path class="wall" d="M-8 0v-22H8V0z" fill="#f3dcc0"/><path d="M-10-21L0-31l10 10z"/>'
    '<path class="window" d="M-5-18h3v5h-3zM2-18h3v5H2zM-5-9h3v5h-3zM2-9h3v9H2z" fill="#6d5a4a"/>',
    "shop": '<path class="wall" d="M-11 0v-19h22V0z" fill="#f7e6d8"/><path d="M-12-18l3-5H9l3 5zM-12-8l2-5h20l2 5z"/>'
    '<path class="window" d="M-8-7H1v5h-9zM4-7h4v7H4z" fill="#6d5a4a"/>',
    "tree": '<path d="M-1 0v-8h2v8z" fill="#7a5a3c"/><path class="leaves" fill="#7fa565" '
    'd="M-5-6a5 5 0 0 1-2-9a7 7 0 0 1 14 0a5 5 0 0 1-2 9z"/>',
    "poplar": '<path d="M-1 0v-5h2v5z" fill="#7a5a3c"/><path class="leaves" d="M0-3q-10-4 0-19q10 15 0 19" '
    'fill="#5f8d5c"/>',
    "lamp": '<circle class="halo" cy="-16" r="9" fill="none"/><path d="M0 0v-14" stroke="#6d5a4a" stroke-width="1.5"/>'
    '<path class="window" d="M-2-13l-1-5 3-2 3 2-1 5z" fill="#e2b33c"/>',
}
# Half-width and height, largest first so that small things fill what is left.
SIZES = {"tall": (9, 31), "shop": (12, 23), "house": (12, 25), "tree": (9, 21), "poplar": (5, 22), "lamp": (4, 20)}
BATCHES = ((("tall", "shop", "house", "house", "tree"), 0.8), (("tree", "poplar", "poplar", "lamp"), 0.3))
MOST_COLUMNS = 50


def plant(width: int, height: int, road: Sequence[Point], signs: Sequence[Box]) -> Iterator[str]:
    """`road` samples the streets' middles. The same board always gets the same scenery."""
    lot, taken, planted = Random(width * height + len(road)), list(signs), []
    step = max(8, max(width, height) // (2 * MOST_COLUMNS))
    for names, density in BATCHES:
        for y in range(34, height - 2, step):
            nearby = [point for point in road if abs(point[1] - y) < 60]
            for x in range(14, width - 10, step):
                name = lot.choice(names)
                half, tall = SIZES[name]
                box = (x - half, y - tall, x + half, y)
                if lot.random() < density * 0.4 and _is_free(box, nearby, taken):
                    taken.append(box)
                    planted.append((y, f'<use href="#town-{name}" x="{x}" y="{y}" fill="{lot.choice(ROOFS)}"/>'))
    return (sprite for _, sprite in sorted(planted))


def _is_free(box: Box, road: Sequence[Point], taken: Sequence[Box]) -> bool:
    left, top, right, bottom = box
    if any(hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom)) < 19 for x, y in road):
        return False
    return not any(left < r + 1 and right > o - 1 and top < b - 4 and bottom > t + 2 for o, t, r, b in taken)
