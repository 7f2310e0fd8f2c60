"""How much each cell is like each kind of ground, given a few cells whose kind is known.

A cell's colour is its kind's, plus the light, which changes slowly over the photo, plus noise: a Gaussian process.
The surest cells are labelled first and tell the light around them, which is how a shadow gets crossed.
"""

from typing import NamedTuple

import numpy as np

from scoring.photo.geometry import Array
from scoring.photo.looks import Looks
from scoring.rules.masks import CELL_COUNT, SIZE

# The shares of white that glare may have added to a cell.
GLARES = np.array([0, 0.08, 0.16, 0.26, 0.38, 0.5])
# Standard deviations, for each trait: brightness, two hues, grain and glare.
NOISE = np.array([0.1, 0.02, 0.025, 0.2, 0.06])
LIGHT = np.array([0.16, 0.008, 0.012, 0.02, 0.09])
OTHER_PHOTO = np.array([0.25, 0.03, 0.05, 0.05, 0])
KINDS = np.array([2, 1, 1, 1, 0])
# Past this misfit, a cell is like nothing known: something lies on it.
STRANGE = 22.0
TAIL = 8.0
GLARE_COST = 4.0
ROUNDS = (6, 8, 10, 12, 14)

_ROWS, _COLUMNS = np.divmod(np.arange(CELL_COUNT), SIZE)
_APART = (_ROWS[:, None] - _ROWS) ** 2 + (_COLUMNS[:, None] - _COLUMNS) ** 2
_SAME_LIGHT = 0.6 * np.exp(-_APART / 3.5) + 0.4 * np.exp(-_APART / 40)
_FOLDS = _ROWS % 2 * 2 + _COLUMNS % 2
UNKNOWN = -1


class Likeness(NamedTuple):
    """A row for each cell and a column for each kind. Lower is more alike."""

    costs: Array
    """Twice the negative log-likelihood, to compare kinds."""
    misfits: Array
    """The squared distance, in standard deviations."""
    glares: Array


def traits(colours: Array, grain: Array) -> Array:
    """For each of `GLARES`, each look's traits once that glare is taken away."""
    glare = GLARES[:, None, None]
    bare = (colours - 255 * glare) / (1 - glare)
    red, green, blue = np.moveaxis(np.maximum(bare, 0), 2, 0)
    total = red + green + blue + 45
    rough = 3 * (grain[:, 1] - grain[:, 0]) / (1 - glare[..., 0]) / total
    # More glare than there is light cannot be.
    amount = np.where((bare.min(2) < -8), 9, glare[..., 0])
    return np.stack([np.log(total), (red - green) / total, (red + green - 2 * blue) / total / 1.73, rough, amount], 2)


def resemble(one: Array, other: Array, two_photos: bool) -> bool:
    """Whether these traits could be those of one kind, in two lights."""
    variance = 2 * (NOISE**2 + LIGHT**2) + two_photos * OTHER_PHOTO**2
    return bool(((one - other) ** 2 / variance).sum() < STRANGE / 2)


def likeness(looks: Looks, kinds: Array, hidden: Array) -> tuple[Likeness, Likeness]:
    """By each cell's ring, then by its rim.

    `looks` holds the photo's 64 cells, then examples from another photo. `kinds` numbers the examples among them,
    and is UNKNOWN elsewhere. `hidden` cells are under a building, and tell nothing.
    """
    ring = traits(looks.ring, looks.grain)
    rim = traits(looks.rim, looks.grain)
    labels, glares, cells = kinds.copy(), _glares_on_examples(ring, kinds), np.arange(CELL_COUNT)
    count, free = kinds.max() + 1, (kinds[:CELL_COUNT] == UNKNOWN) & ~hidden

    def expected(labels: Array) -> tuple[Array, Array]:
        return _expected(ring[glares, np.arange(len(kinds))], labels, count)

    def label(chosen: Array, found: Likeness) -> None:
        best = found.costs.argmin(1)
        labels[chosen] = np.where(found.misfits[cells, best] < STRANGE, best, UNKNOWN)[chosen]
        glares[chosen] = found.glares[cells, best][chosen]

    for size in ROUNDS:
        found = _compared(ring, *expected(labels))
        costs = np.sort(np.pad(found.costs, ((0, 0), (0, 1)), constant_values=np.inf), axis=1)
        doubt = found.misfits[cells, found.costs.argmin(1)] / 2 - np.minimum(costs[:, 1] - costs[:, 0], 12)
        waiting = np.flatnonzero(free & (labels[:CELL_COUNT] == UNKNOWN))
        label(waiting[np.argsort(doubt[waiting])[:size]], found)

    # Each cell is judged again by the others alone, so that an early mistake does not vouch for itself.
    means, variances = np.empty((2, CELL_COUNT, count, len(NOISE)))
    for fold in range(4):
        judged = fold == _FOLDS
        labels[np.flatnonzero(judged & free)] = UNKNOWN
        mean, variance = expected(labels)
        means[judged], variances[judged] = mean[judged], variance[judged]
        label(np.flatnonzero(judged & free), _compared(ring, mean, variance))
    # The grain was measured on the ring.
    return _compared(ring, means, variances), _compared(rim, means, variances * (1, 1, 1, 100, 1))


def _glares_on_examples(seen: Array, kinds: Array) -> Array:
    """An example may lie under glare: it is given the amount with which the examples best explain the other cells."""
    examples = np.flatnonzero(kinds != UNKNOWN)
    offsets = seen[:, examples, None, :-1] - seen[0, :CELL_COUNT, :-1]
    costs = np.log1p((offsets**2 / (2 * (NOISE**2 + LIGHT**2))[:-1]).sum(3) / TAIL)
    glares = np.zeros(len(kinds), dtype=int)
    for place, cell in enumerate(examples[examples < CELL_COUNT]):
        others = np.delete(costs[glares[examples], np.arange(len(examples))], place, axis=0).min(0, initial=np.inf)
        glares[cell] = (np.minimum(costs[:, place], others).sum(1) + GLARE_COST * seen[:, cell, -1]).argmin()
    return glares


def _expected(seen: Array, labels: Array, count: int) -> tuple[Array, Array]:
    """The mean and variance of each trait, for each cell if it were of each kind."""
    known = np.flatnonzero(labels != UNKNOWN)
    here = known < CELL_COUNT
    noise, light, other, kinds = (deviation[:, None, None] ** 2 for deviation in (NOISE, LIGHT, OTHER_PHOTO, KINDS))
    same_light = _SAME_LIGHT[:, known % CELL_COUNT] * here
    of_kind = np.arange(count)[:, None] == labels[known]
    inverse = np.linalg.inv(
        kinds * (labels[known, None] == labels[known])
        + light * same_light[known % CELL_COUNT] * here[:, None]
        + other * np.outer(~here, ~here)
        + np.eye(len(known)) * (noise + (light + other) * ~here / 6)
    )
    centre = seen[known].mean(0) * (KINDS > 0)
    weights = inverse @ (seen[known] - centre).T[..., None]
    by_light, by_kind = light * same_light, kinds * of_kind
    mean = centre[:, None, None] + by_light @ weights + (by_kind @ weights).swapaxes(1, 2)
    explained = (
        (by_light @ inverse * by_light).sum(2)[:, :, None]
        + (by_kind @ inverse * by_kind).sum(2)[:, None]
        + 2 * by_light @ inverse @ by_kind.swapaxes(1, 2)
    )
    return np.moveaxis(mean, 0, 2), np.moveaxis(noise + light + kinds - explained, 0, 2)


def _compared(seen: Array, mean: Array, variance: Array) -> Likeness:
    misfits = ((seen[:, :CELL_COUNT, None] - mean) ** 2 / variance).sum(3)
    misfit = misfits.min(0)
    return Likeness(
        (TAIL + 4) * np.log1p(misfit / TAIL) + np.log(variance / NOISE**2).sum(2), misfit, misfits.argmin(0)
    )
