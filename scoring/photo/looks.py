"""What each cell of a straightened photo looks like, in eleven bytes, and whether that photo can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from scoring.photo.geometry import Array
from scoring.rules.masks import CELL_COUNT, SIZE

CELL = 40
SIDE = SIZE * CELL
# Of a change in colour, the share that happens from one pixel to the next.
LEAST_SHARPNESS = 0.15
LEAST_CONTRAST = 12

_FROM_CORNER = np.stack(np.meshgrid(*[(np.arange(CELL) + 0.5) / CELL] * 2))
_INSET = np.minimum(_FROM_CORNER, 1 - _FROM_CORNER).min(0)
# Pictures and pieces are in the middle of a cell, and its very edge may be a gap or a neighbour.
_RING = (_INSET > 0.06) & (_INSET < 0.22)
_RIM = (_INSET > 0.02) & (_INSET < 0.08)
_HUB = ((_FROM_CORNER > 0.08) & (_FROM_CORNER < 0.34)).all(0)


class Looks(NamedTuple):
    """A row for each cell, from 0 to 255."""

    ring: Array
    """Its colour."""
    rim: Array
    """The colour that shows around a building."""
    hub: Array
    """The colour towards the middle of its tile, where a source has its picture."""
    grain: Array
    """How bright its darkest and its lightest parts are."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Looks":
        values = np.frombuffer(bytes.fromhex("".join(texts)), dtype=np.uint8).reshape(-1, 11)
        return cls(*np.split(values.astype(float), [3, 6, 9], axis=1))

    def texts(self) -> list[str]:
        return [row.tobytes().hex() for row in np.hstack(self).round().clip(0, 255).astype(np.uint8)]


def looks_of(straight: Image.Image) -> list[str]:
    cells = np.array(straight.resize((SIDE, SIDE))).reshape(SIZE, CELL, SIZE, CELL, 3).swapaxes(1, 2)
    # Flipped so that every cell starts at the middle of its tile.
    cells[::2] = cells[::2, :, ::-1]
    cells[:, ::2] = cells[:, ::2, :, ::-1]
    cells = cells.reshape(CELL_COUNT, CELL, CELL, 3)
    ring, rim, hub = (np.median(cells[:, part], axis=1) for part in (_RING, _RIM, _HUB))
    return Looks(ring, rim, hub, np.percentile(cells[:, _RING].mean(2), (20, 80), axis=1).T).texts()


def is_blank(looks: Sequence[str]) -> bool:
    """A wall, or a photo taken in the dark."""
    low, high = np.percentile(Looks.of(looks).ring, (8, 92), axis=0)
    return bool((high - low).max() < LEAST_CONTRAST)


def sharpness(straight: Image.Image) -> float:
    """In the worse direction, since a shaken camera blurs only one."""
    pixels = np.asarray(straight.resize((SIDE, SIDE)), dtype=np.int16)
    shares = []
    for lines in (pixels[::2], pixels.swapaxes(0, 1)[::2]):
        near, far = (np.percentile(np.abs(lines[:, by:] - lines[:, :-by]).max(2), 98) for by in (1, CELL // 4))
        shares.append(near / max(far, 1))
    return float(min(shares))
