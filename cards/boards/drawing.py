"""A board as an illustrated town, in SVG. Pure."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from math import atan2, degrees

from cards.boards import scenery
from cards.boards.scenery import Box, Point
from cards.boards.signs import Sign, page_sign, street_signs, text_width
from cards.boards.town import Square, SquareKind, Town

RING = 'stroke="#fffaf0" stroke-width="2"'
SQUARES = {
    SquareKind.PLAIN: '<circle class="plain" r="12" fill="#fffaf0" stroke="#c9b48f" stroke-width="2"/>',
    SquareKind.ROUNDABOUT: '<circle class="plain" r="17" fill="#fffaf0" stroke="#c9b48f" stroke-width="2"/>'
    '<circle r="10" fill="#8db36f"/><circle r="5" fill="#9fd0e4" stroke="#fffaf0" stroke-width="1.5"/>',
    SquareKind.IMAGE: f'<circle r="15" fill="#23678e" {RING}/>'
    '<path d="M-9 6l6-9 4 5 3-3 5 7z" fill="#fff"/><circle cx="4" cy="-6" r="2.3" fill="#fff"/>',
    SquareKind.DEFI: f'<circle r="15" fill="#b03a2e" {RING}/><path d="M0 10L-6 0q3-3 3-8h6q0 5 3 8z" fill="#fff"/>'
    '<path d="M0 9V1" stroke="#b03a2e" stroke-width="1.3"/><circle r="1.8" fill="#b03a2e"/>',
    SquareKind.SURPRISE: f'<circle r="17" fill="#f2bd2c" {RING}/>'
    '<path d="M0-11l3.2 7 7.6.9-5.6 5.2L6.7 9.6 0 5.9l-6.7 3.7 1.5-7.5-5.6-5.2 7.6-.9z" fill="#5a3a08"/>',
    SquareKind.START: '<g transform="rotate(-6)"><path d="M-25-29h38l12 12v46h-50z" fill="#fff" stroke="#c9b48f" '
    'stroke-width="2"/><path d="M13-29v12h12z" fill="#eadcc0"/></g>',
    SquareKind.BAR: '<circle class="halo" cy="-22" r="74" fill="none"/><ellipse cy="6" rx="58" ry="18" class="road" '
    'fill="#fdf6e6"/><path d="M-50 2v-62h100V2z" fill="#7d2a26"/><path d="M-56-58l12-22h62v-9h9v9h17l12 22z" '
    'fill="#4c5b75"/><path d="M-43-30h26v22h-26zM17-30h26v22H17zM-10 2v-24a10 10 0 0 1 20 '
    "0V2zM-28-74h9v10h-9zM-5-74h9v10h-9z"
    'M19-74h9v10h-9z" fill="#ffd77a"/><path d="M-30-30v22M30-30v22M-43-19h26M17-19h26" '
    'stroke="#7d2a26" stroke-width="1.5"/>'
    '<path d="M-54-32h108" stroke="#fff6dc" stroke-width="9"/><path d="M-54-32h108" stroke="#c9402f" stroke-width="9" '
    'stroke-dasharray="9.82"/>',
}


@lru_cache(maxsize=32)
def town_svg(town: Town, standalone: bool = False) -> str:
    """For a page, where the style sheet may recolour it; or, `standalone`, as a file of its own."""
    links = [(square, town.square[following]) for square in town.squares for following in square.next]
    roads = "".join(f"M{start.x} {start.y}L{end.x} {end.y}" for start, end in links)
    signs = list(_signs(town))
    symbols: dict[str, str] = {
        **scenery.SPRITES,
        **{kind.value: drawing for kind, drawing in SQUARES.items()},
        "arrow": '<path d="M-2-4l4 4-4 4" fill="none" stroke="#a8916a" stroke-width="2"/>',
    }
    size = f' width="{town.width}" height="{town.height}"' if standalone else ' aria-hidden="true"'
    bar = town.square[town.bar]
    taken = [box for box, _ in signs] + [(bar.x - 58, bar.y - 90, bar.x + 58, bar.y + 28)]
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="town" viewBox="0 0 {town.width} {town.height}"{size}>',
            "<defs>",
            *(f'<g id="town-{name}">{drawing}</g>' for name, drawing in symbols.items()),
            f'</defs><rect class="ground" width="{town.width}" height="{town.height}" fill="#dfe3b8"/>',
            '<g fill="none" stroke-linecap="round">',
            f'<path class="kerb" d="{roads}" stroke="#c9b48f" stroke-width="39"/>',
            f'<path class="paving" d="{roads}" stroke="#fdf6e6" stroke-width="35"/></g>',
            *scenery.plant(town.width, town.height, list(_road_points(town, links)), taken),
            *(_arrow(start, end) for start, end in links),
            *(f'<use href="#town-{square.kind}" x="{square.x}" y="{square.y}"/>' for square in town.squares),
            '<g font-family="Alegreya Sans" font-weight="700" font-size="13.5" text-anchor="middle" fill="#fff">',
            *(sign for _, sign in signs),
            f'<text x="{bar.x}" y="{bar.y - 43}" fill="#ffe9b0" font-size="12.5">Bar des Écrivains</text></g></svg>',
        ]
    )


def square_icon(kind: SquareKind) -> str:
    """A square by itself, for a legend or a button, on a page that also shows the town."""
    box = {SquareKind.BAR: "-60 -95 120 120", SquareKind.START: "-34 -34 68 68"}.get(kind, "-19 -19 38 38")
    return f'<svg class="square-icon" viewBox="{box}" aria-hidden="true"><use href="#town-{kind}"/></svg>'


def _road_points(town: Town, links: list[tuple[Square, Square]]) -> Iterator[Point]:
    for start, end in links:
        for share in (0, 0.25, 0.5, 0.75, 1):
            yield start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
    page = town.square[town.start]
    yield from ((page.x + dx, page.y + dy) for dx in (-14, 14) for dy in (-16, 16))


def _arrow(start: Square, end: Square) -> str:
    angle = degrees(atan2(end.y - start.y, end.x - start.x))
    share = {SquareKind.START: 0.6}.get(start.kind, 0.3 if end.kind == SquareKind.BAR else 0.5)
    x, y = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
    return f'<use href="#town-arrow" transform="translate({x:.0f} {y:.0f})rotate({angle:.0f})"/>'


def _signs(town: Town) -> Iterator[tuple[Box, str]]:
    placed = street_signs(town)
    streets = [(placed[street.key], "#4a3f55" if street.impasse else "#23406b") for street in town.streets]
    for sign, colour in (*streets, (page_sign(town), "#7d2a26")):
        left, top, right, bottom = sign.box
        plate = f'<rect x="{left:g}" y="{top:g}" width="{sign.width}" height="{sign.height}" rx="4" fill="{colour}"/>'
        yield (left, top - 3, right, bottom + 5), plate + "".join(_lettering(sign))


def _lettering(sign: Sign) -> Iterator[str]:
    """The stated length holds a name inside its sign in whatever font the device has."""
    for number, line in enumerate(sign.lines):
        baseline = sign.y + sign.size * (number - (len(sign.lines) - 1) / 2 + 1 / 3)
        length = f'textLength="{text_width(line, sign.size):.1f}" lengthAdjust="spacingAndGlyphs"'
        yield f'<text x="{sign.x}" y="{baseline:.1f}" font-size="{sign.size:g}" {length}>{escape(line)}</text>'
