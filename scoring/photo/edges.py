"""A picture's edges, and the straight lines that they make."""

import numpy as np
from PIL import Image

from scoring.photo.geometry import Array

# Brightness, then two hues. Hues weigh more: wood grain and shadows have none.
OPPONENTS = np.array([(0.33, 0.34, 0.33), (0.9, -0.9, 0), (0.4, 0.4, -0.8)], dtype=np.float32)
FAINTEST = 12.0
ANGLES = 180
ANGLE_SPREAD = 6
MOST_LINES = 56
MOST_PARALLEL_LINES = 24


def colours_of(image: Image.Image) -> Array:
    """Three planes. The square root keeps the edges that lie in a shadow."""
    return np.tensordot(OPPONENTS, 16 * np.sqrt(np.asarray(image, dtype=np.float32) + 4), axes=(1, 2))


def blurred(planes: Array, times: int = 1) -> Array:
    for _ in range(times):
        wide = np.pad(planes, [(0, 0)] * (planes.ndim - 2) + [(1, 1), (1, 1)], mode="edge")
        wide = wide[..., :-2, :] + 2 * wide[..., 1:-1, :] + wide[..., 2:, :]
        planes = (wide[..., :-2] + 2 * wide[..., 1:-1] + wide[..., 2:]) / 16
    return planes


def edge_field(colours: Array) -> Array:
    """For each pixel, a complex number: how much of an edge it is, from 0 to 1, at twice the angle of its normal.

    Twice the angle makes both sides of a seam agree, and makes a texture cancel itself out along a line.
    """
    down, across = np.gradient(colours, axis=(1, 2))
    xx, yy, xy = blurred(np.stack([(across * across).sum(0), (down * down).sum(0), (across * down).sum(0)]), 2)
    energy = xx + yy
    strength = Image.fromarray(np.sqrt(energy))
    around = np.asarray(strength.reduce(16).resize(strength.size, Image.Resampling.BILINEAR))
    return np.asarray((xx - yy + 2j * xy) / (energy + around**2 + FAINTEST), dtype=np.complex64)


def at(plane: Array, x: Array, y: Array) -> Array:
    """The nearest pixel's value, on the last two axes."""
    height, width = plane.shape[-2:]
    place = np.clip(y, 0, height - 1).astype(np.int32) * width + np.clip(x, 0, width - 1).astype(np.int32)
    return np.asarray(np.take(plane.reshape(*plane.shape[:-2], -1), place, axis=-1))


def strongest_lines(field: Array) -> tuple[Array, Array]:
    """By a Hough transform: each line's normal, as an angle, and its distance from the picture's centre."""
    height, width = field.shape
    reach = int(np.hypot(height, width) / 2) + 2
    y, x = np.nonzero(np.abs(field) > 0.4)
    edges = field[y, x]
    own = np.rint(np.angle(edges) / (2 * np.pi) * ANGLES).astype(np.int32)
    steps = (own[:, None] + np.arange(-ANGLE_SPREAD, ANGLE_SPREAD + 1)) % ANGLES
    angles = np.arange(ANGLES) * np.pi / ANGLES
    distances = (x[:, None] + 0.5 - width / 2) * np.cos(angles)[steps]
    distances += (y[:, None] + 0.5 - height / 2) * np.sin(angles)[steps]
    bins = steps * 2 * reach + (distances + reach).astype(np.int32)
    votes = np.bincount(bins.ravel(), np.repeat(np.abs(edges), steps.shape[1]), ANGLES * 2 * reach)
    votes = blurred(votes.reshape(ANGLES, 2 * reach).astype(float))
    # A line must stand out from those beside it, which the grain of a table does not.
    votes -= 0.35 * (np.roll(votes, 6, axis=1) + np.roll(votes, -6, axis=1))

    found: list[tuple[int, int]] = []
    while len(found) < MOST_LINES:
        step, place = divmod(int(votes.argmax()), 2 * reach)
        if votes[step, place] < 8:
            break
        found.append((step, place))
        for near in range(step - 5, step + 6):
            # Past half a turn, the same line has the opposite distance.
            middle = place if 0 <= near < ANGLES else 2 * reach - 1 - place
            votes[near % ANGLES, max(0, middle - 6) : middle + 7] = 0
        if sum(min(abs(other - step), ANGLES - abs(other - step)) < 20 for other, _ in found) >= MOST_PARALLEL_LINES:
            votes[np.arange(step - 3, step + 4) % ANGLES] = 0
    lines = np.array(found, dtype=int).reshape(-1, 2)
    return angles[lines[:, 0]], lines[:, 1] + 0.5 - reach
