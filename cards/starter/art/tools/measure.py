"""Measure every shape and rewrite `data/measures.json`: python -m cards.starter.art.tools.measure"""

import json
from pathlib import Path

from PIL import Image

from cards.starter.art.shapes import DATA, GRID, catalogue, drawing
from cards.starter.art.tools.raster import render

MARGIN, SIDE, PIXELS_PER_UNIT = 20, 140, 3


def measure_shape(name: str) -> dict[str, str]:
    """The shape's box, and its mask as one hexadecimal number a row, lowest bit leftmost."""
    frame = f'viewBox="{-MARGIN} {-MARGIN} {SIDE} {SIDE}" stroke-linecap="round" stroke-linejoin="round"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{drawing(name)}</svg>'
    ink = render(svg, SIDE * PIXELS_PER_UNIT).getchannel("A")
    bounds = ink.getbbox()
    if bounds is None:
        raise ValueError(f"The shape {name!r} draws nothing.")
    left, top, right, bottom = bounds
    longer = max(right - left, bottom - top)
    cells = ink.crop((left, top, left + longer, top + longer)).resize((GRID, GRID), Image.Resampling.BOX).tobytes()
    rows = (sum(1 << x for x in range(GRID) if cells[y * GRID + x] > 127) for y in range(GRID))
    origin = MARGIN * PIXELS_PER_UNIT
    box = (left - origin, top - origin, right - left, bottom - top)
    return {
        "box": " ".join(f"{pixels / PIXELS_PER_UNIT:.1f}" for pixels in box),
        "mask": " ".join(f"{row:x}" for row in rows),
    }


def main() -> None:
    measures = {name: measure_shape(name) for name in sorted(catalogue())}
    Path(str(DATA / "measures.json")).write_text(json.dumps(measures, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
