"""Write contact sheets to review cards or shapes by eye: python -m cards.starter.art.tools.sheets --help"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from cards.starter.art.deck import starter_images
from cards.starter.art.figures import Figure
from cards.starter.art.palettes import PALETTES
from cards.starter.art.scene import HEIGHT, WIDTH, Scene
from cards.starter.art.shapes import catalogue
from cards.starter.art.tools.raster import render

SHEET_WIDTH, SHEET_HEIGHT, GAP = 1400, 1460, 14


def shape_picture(name: str) -> str:
    """The shape alone; it should look left."""
    scene = Scene(PALETTES["noon"], name)
    Figure(name, WIDTH / 2, HEIGHT / 2, WIDTH - 30).centred().draw(scene.at(1))
    return scene.svg()


def write_sheets(pictures: Sequence[tuple[str, str]], folder: Path, width: int, grey: bool) -> list[Path]:
    """Lay out labelled SVGs, as many to a sheet as fit."""
    across, down = width + GAP, width * HEIGHT // WIDTH + GAP
    columns, rows = max(1, SHEET_WIDTH // across), max(1, SHEET_HEIGHT // down)
    folder.mkdir(parents=True, exist_ok=True)
    paths: list[Path] = []
    for first in range(0, len(pictures), columns * rows):
        sheet = Image.new("RGB", (columns * across + GAP, rows * down + GAP), "#f4ecdc")
        for rank, (label, svg) in enumerate(pictures[first : first + columns * rows]):
            x, y = GAP + rank % columns * across, GAP + rank // columns * down
            sheet.paste(render(svg, width), (x, y))
            ImageDraw.Draw(sheet).text((x, y - GAP + 1), label[: width // 6], "black")
        paths.append(folder / f"sheet-{len(paths) + 1:02}.png")
        (sheet.convert("L") if grey else sheet).save(paths[-1], compress_level=1)
    return paths


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Write contact sheets of the starter IMAGE cards.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="only these cards, layouts, backdrops or shapes")
    parser.add_argument("--width", type=int, default=330, help="of one card, in pixels")
    parser.add_argument("--grey", action="store_true")
    parser.add_argument("--shapes", action="store_true", help="show the shapes, not the cards")
    options = parser.parse_intermixed_args(arguments)
    names = set(options.names)
    if options.shapes:
        pictures = [(name, shape_picture(name)) for name in catalogue() if not names or name in names]
    else:
        cards = (card for card in starter_images() if not names or names & {card.key, card.layout, card.backdrop})
        pictures = [(card.key, card.svg()) for card in cards]
    if not pictures:
        parser.error(f"nothing is named {' or '.join(options.names)}")
    for path in write_sheets(pictures, options.folder, options.width, options.grey):
        print(path)


if __name__ == "__main__":
    main()
