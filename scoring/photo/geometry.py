"""Perspective. A quad is four corners (x, y), clockwise from the top left; most functions take many at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]


def homographies(quads: Array) -> Array:
    """For each quad, the 3×3 matrix that lays the unit square on it."""
    first, second, third, fourth = (quads[:, corner] for corner in range(4))
    skew, one, other = first - second + third - fourth, second - third, fourth - third
    area = cross(one, other)
    g, h = cross(skew, other) / area, cross(one, skew) / area
    top = np.stack([second - first + g[:, None] * second, fourth - first + h[:, None] * fourth, first], axis=2)
    return np.concatenate([top, np.stack([g, h, np.ones_like(g)], axis=1)[:, None]], axis=1)


def project(quads: Array, across: Array, down: Array) -> tuple[Array, Array]:
    """Where points of the unit square fall in each quad: x and y, each of shape (quads, *across.shape)."""
    points = np.stack([across.ravel(), down.ravel(), np.ones(across.size)]).astype(np.float32)
    x, y, depth = np.moveaxis(homographies(quads).astype(np.float32) @ points, 1, 0)
    depth = np.maximum(depth, 1e-3)
    return (x / depth).reshape(-1, *across.shape), (y / depth).reshape(-1, *across.shape)


def cross(one: Array, other: Array) -> Array:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])


def sides(quads: Array) -> Array:
    return np.asarray(np.roll(quads, -1, axis=-2) - quads)


def turns(quads: Array) -> Array:
    """At each corner; all four are positive when the quad is convex and clockwise."""
    edges = sides(quads)
    return cross(edges, np.roll(edges, -1, axis=-2))


def upright(quad: Array) -> Array:
    """The same quad, starting from the corner that makes its top and bottom the most level."""
    edges = sides(quad)
    directions = edges / np.linalg.norm(edges, axis=1, keepdims=True)
    return np.roll(quad, -int(np.argmax(directions[:, 0] - np.roll(directions[:, 0], 2))), axis=0)


def frame(width: float, height: float) -> Array:
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], dtype=float)


def straighten(image: Image.Image, quad: Array, side: int) -> Image.Image:
    matrix = homographies(quad[None])[0] / (side, side, 1)
    return image.transform(
        (side, side), Image.Transform.PERSPECTIVE, matrix.ravel()[:8].tolist(), Image.Resampling.BILINEAR
    )
