"""From a picture to the looks of its 64 cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from scoring.photo import geometry, looks
from scoring.photo.corners import find_corners

STRAIGHT_SIDE = 640
Corners = list[tuple[float, float]]


@dataclass(frozen=True)
class Sight:
    corners: Corners
    straight: Image.Image
    looks: list[str]
    flaws: list[str]
    """Among `unreadable`, `no_corners` and `blurred`."""


def look_at(image: Image.Image, corners: Sequence[tuple[float, float]] | None = None) -> Sight:
    """Corners are found if they are not given; failing that, they are those of the whole picture."""
    found = np.array(corners, dtype=float) if corners else find_corners(image)
    quad = geometry.frame(*image.size) if found is None else found
    straight = geometry.straighten(image, quad, STRAIGHT_SIDE)
    seen = looks.looks_of(straight)
    flaws = {"no_corners": found is None, "blurred": looks.sharpness(straight) < looks.LEAST_SHARPNESS}
    named = ["unreadable"] if looks.is_blank(seen) else [flaw for flaw, present in flaws.items() if present]
    return Sight([(float(x), float(y)) for x, y in quad], straight, seen, named)


def can_be_corners(corners: Sequence[tuple[float, float]], size: tuple[int, int]) -> bool:
    """Clockwise, convex, a pixel a cell at least, with their middle in the picture and none far out of it."""
    quad = np.array(corners, dtype=float)
    inside = (np.abs(quad / size - 0.5) <= 1.5).all() and (np.abs(quad.mean(0) / size - 0.5) < 0.5).all()
    return bool(inside and (geometry.turns(quad) > 64).all() and np.hypot(*geometry.sides(quad).T).min() >= 8)
