"""Finds a community on a table: of the quads that the picture's lines make, the one most like a grid of 8×8 cells.

Nothing here knows the colour of a tile or of a table.
"""

from itertools import product

import numpy as np
from PIL import Image

from scoring.photo import edges, geometry
from scoring.photo.geometry import Array
from scoring.rules.masks import SIZE

WORKING_SIDE = 440
# Of the picture's short side.
SHORTEST_SIDE = 0.22
OUTLINES = 900
FINALISTS = 6
SETTLED = 2
CONVINCING = 0.4
FRAME_BONUS = 0.28
RIVAL = 0.6

# In cells. Each line of the grid and each line between two is read at two places for each cell.
_ALONG = np.arange(-0.75, SIZE + 1, 0.5)
_ACROSS = np.arange(0, SIZE + 0.1, 0.5)
_LINES = np.meshgrid(_ALONG / SIZE, _ACROSS / SIZE)
_QUARTERS = np.meshgrid(_ALONG[1:-1] / SIZE, _ALONG[1:-1] / SIZE)
_NUDGES = np.array(
    [np.zeros((4, 2))]
    + [
        np.outer(np.isin(range(4), moved), direction)
        for moved in ([0], [1], [2], [3], [0, 1], [1, 2], [2, 3], [3, 0])
        for direction in ((1, 0), (-1, 0), (0, 1), (0, -1))
    ]
)
# For the borders that made no line: where a grid starts and ends, if a quad is off by some cells or holds only some.
_SPANS = [(shift / SIZE, 1 + shift / SIZE) for shift in (0, -1, 1, -2, 2)] + [
    span for held in (4, 5, 6, 7) for span in ((0, SIZE / held), (1 - SIZE / held, 1))
]
_RESIZINGS = np.array(
    [
        [(left, top), (right, top), (right, bottom), (left, bottom)]
        for (left, right), (top, bottom) in product(_SPANS, repeat=2)
    ]
)


def find_corners(image: Image.Image) -> Array | None:
    """In the image's pixels; None if nothing looks like a community."""
    scale = WORKING_SIDE / max(image.size)
    size = (max(16, round(image.width * scale)), max(16, round(image.height * scale)))
    scene = Scene(image.resize(size, Image.Resampling.BILINEAR))
    quad, merit = scene.best_quad()
    return geometry.upright(quad * np.divide(image.size, size)) if merit >= CONVINCING else None


class Scene:
    def __init__(self, image: Image.Image) -> None:
        self.width, self.height = image.size
        self.colours = edges.blurred(edges.colours_of(image))
        self.field = edges.edge_field(self.colours)
        self.colours = edges.blurred(self.colours, 2)

    def best_quad(self) -> tuple[Array, float]:
        whole = geometry.frame(self.width, self.height)
        quads = np.concatenate([whole[None], self._outlines()])
        quads = np.array([self._resized(quad) for quad in self._best_few(quads, FINALISTS)])
        finalists = [self._settled(quad) for quad in self._best_few(quads, SETTLED)]
        quad, merit = self._aimed_at(finalists)
        # A photo that is cropped to the community has no border to show.
        cropped = float(self.merits(whole[None])[0]) + FRAME_BONUS
        return (whole, cropped) if self._plausible(whole[None])[0] and cropped > merit else (quad, merit)

    def _aimed_at(self, finalists: list[tuple[Array, float]]) -> tuple[Array, float]:
        """The best one, unless it is a neighbour's community, beside a good one in the middle of the picture."""
        best, most = max(finalists, key=lambda finalist: finalist[1])
        middle = np.array([self.width, self.height]) / 2
        for quad, merit in finalists:
            is_apart = np.linalg.norm(quad.mean(0) - best.mean(0)) > SIZE / 2 * (_cell_side(quad) + _cell_side(best))
            holds_middle = (geometry.cross(geometry.sides(quad), middle - quad) > 0).all()
            if is_apart and holds_middle and merit >= max(CONVINCING, RIVAL * most):
                return quad, merit
        return best, most

    def merits(self, quads: Array) -> Array:
        """Edges on the grid's lines and not between them, a border all round, and cells of one colour each."""
        along, across = _LINES
        lines = np.stack([self._support(quads, along, across), self._support(quads, across, along)], axis=1)
        inside = lines[..., 2:-2].mean(-1)
        between = np.maximum(inside[..., 1::2].mean(-1), 0)
        seams = inside[..., 4:-1:4].mean(-1) - between
        middles = inside[..., 2::4].mean(-1) - between
        borders = (inside[..., [0, -1]] - between[..., None]).reshape(-1, 4)
        # The lines of a checked cloth go on past any quad.
        beyond = np.maximum(lines[:, :, ::2][..., [0, -1]].mean(2) - lines[:, :, 1::2][..., [0, -1]].mean(2), 0)
        grid = 0.6 * seams + 0.4 * middles
        return np.asarray(
            0.5 * (grid.mean(1) + grid.min(1))
            + 0.25 * (borders.mean(1) + borders.min(1))
            - 0.6 * beyond.mean((1, 2))
            + self._patchwork(quads)
        )

    def _support(self, quads: Array, across: Array, down: Array) -> Array:
        """How much of an edge runs along each row of these points; nothing outside the picture."""
        x, y = geometry.project(quads, across, down)
        direction = (x[..., -1] - x[..., 0]) + 1j * (y[..., -1] - y[..., 0])
        normal = -(np.conj(direction / (np.abs(direction) + 1e-6)) ** 2)
        agreement = (edges.at(self.field, x, y) * normal[..., None]).real
        return np.asarray(agreement * ((x > 0) & (y > 0) & (x < self.width) & (y < self.height)))

    def _patchwork(self, quads: Array) -> Array:
        """How much more colour changes from a cell to the next than inside a cell."""
        quarters = edges.at(self.colours, *geometry.project(quads, *_QUARTERS))
        contrasts = []
        for planes in (quarters[:, :, 1:-1], quarters.swapaxes(2, 3)[:, :, 1:-1]):
            change = (np.diff(planes) ** 2).sum(0)
            change = change / (change + 900)
            contrasts.append(change[..., 2:-2:2].mean((1, 2)) - change[..., 1::2].mean((1, 2)))
        return np.asarray((np.mean(contrasts, axis=0) + np.min(contrasts, axis=0)) / 2)

    def _outlines(self) -> Array:
        """The quads of four lines whose sides are best drawn. The picture's own sides count as lines."""
        angles, distances = edges.strongest_lines(self.field)
        angles = np.append(angles, (0, 0, np.pi / 2, np.pi / 2))
        distances = np.append(distances, np.array([-self.width, self.width, -self.height, self.height]) / 2)
        normals = np.stack([np.cos(angles), np.sin(angles)], axis=1)
        directions = normals[:, ::-1] * (-1, 1)
        feet = normals * distances[:, None] + (self.width / 2, self.height / 2)

        reach = int(np.hypot(self.width, self.height) / 2) + 1
        x, y = np.moveaxis(feet[:, None] + np.arange(-reach, reach)[:, None] * directions[:, None], 2, 0)
        support = (edges.at(self.field, x, y) * np.exp(-2j * angles)[:, None]).real
        support *= (x > 0) & (y > 0) & (x < self.width) & (y < self.height)
        support[-4:] = 0.35

        # `place[i, j]` is where line j crosses line i, along line i; `drawn[i, j]` is line i's support up to there.
        sine = directions @ normals.T
        place = (distances - (normals @ normals.T) * distances[:, None]) / np.where(np.abs(sine) < 1e-3, 1e-3, sine)
        crossings = feet[:, None] + place[..., None] * directions[:, None]
        drawn = np.take_along_axis(support.cumsum(1), np.clip(place + reach, 0, 2 * reach - 1).astype(int), 1)
        meet = (np.abs(sine) > 0.65) & self._within(crossings)

        one, other = np.nonzero(np.triu(np.abs(sine) < 0.8, 1))
        crossed = meet[one] & meet[other]
        crossed &= np.abs(place.T[one] - place.T[other]) > SHORTEST_SIDE * min(self.width, self.height)
        fits = crossed[:, one] & crossed[:, other]
        first, second = np.nonzero(np.triu(fits & fits.T))
        ring = np.stack([one[first], one[second], other[first], other[second]], axis=1)
        before, after = np.roll(ring, 1, axis=1), np.roll(ring, -1, axis=1)
        lengths = place[ring, after] - place[ring, before]
        shares = (drawn[ring, after] - drawn[ring, before]) / lengths
        worth = (shares.mean(1) + shares.min(1)) * np.abs(lengths).min(1) ** 0.5

        best = np.argsort(-worth)[: 6 * OUTLINES]
        quads = crossings[ring[best], before[best]]
        quads = np.where(geometry.turns(quads)[:, :1, None] < 0, quads[:, ::-1], quads)
        return np.asarray(quads[self._plausible(quads)][:OUTLINES])

    def _within(self, points: Array) -> Array:
        """A corner may be a little out of the picture."""
        middle = np.array([self.width, self.height]) / 2
        return np.asarray((np.abs(points - middle) < 1.16 * middle).all(-1))

    def _plausible(self, quads: Array) -> Array:
        """Whether a square could look like this."""
        lengths = np.linalg.norm(geometry.sides(quads), axis=2)
        return np.asarray(
            (geometry.turns(quads) > 0).all(1) & (lengths.max(1) < 2.6 * lengths.min(1)) & self._within(quads).all(1)
        )

    def _best_of(self, quads: Array) -> tuple[Array, float]:
        """The first one is always allowed."""
        allowed = self._plausible(quads)
        allowed[0] = True
        merits = self.merits(quads[allowed])
        return quads[allowed][merits.argmax()], float(merits.max())

    def _best_few(self, quads: Array, count: int) -> list[Array]:
        """No two of which are nearly the same."""
        kept: list[Array] = []
        quads = quads[np.argsort(-self.merits(quads))]
        while len(quads) and len(kept) < count:
            kept.append(quads[0])
            apart = np.linalg.norm(quads[:, :, None] - quads[0], axis=3).min(2).max(1)
            quads = quads[apart > 0.6 * _cell_side(quads[0])]
        return kept

    def _resized(self, quad: Array) -> Array:
        resized = np.stack(geometry.project(quad[None], _RESIZINGS[..., 0], _RESIZINGS[..., 1]), axis=-1)[0]
        return self._best_of(resized.astype(float))[0]

    def _settled(self, quad: Array) -> tuple[Array, float]:
        cell, merit = _cell_side(quad), -np.inf
        for step in (0.2, 0.1, 0.05):
            for _ in range(5):
                quad, reached = self._best_of(quad + _NUDGES * step * cell)
                if reached <= merit + 1e-4:
                    break
                merit = reached
        return quad, merit


def _cell_side(quad: Array) -> float:
    return float(np.linalg.norm(geometry.sides(quad), axis=1).mean() / SIZE)
