"""One card being drawn. Depth, from 0 (the sky) to 1 (the nearest plane), sets both order and colour."""

from collections.abc import Callable
from math import cos, sin, tau
from random import Random

from cards.starter.art.figures import RIGHT, Figure
from cards.starter.art.palettes import FLAME, LIGHT, Palette
from cards.starter.art.pen import Pen, Point, Showing, polyline, rectangle
from cards.starter.art.people import PEOPLE, draw_person

WIDTH, HEIGHT = 500, 700
WHOLE_CARD = rectangle(0, 0, WIDTH, HEIGHT)
NEAR_ZOOM = 1.14
Ground = Callable[[float], float]


class Scene:
    def __init__(self, palette: Palette, seed: str, witness: str = "", light: str = "disc") -> None:
        self.palette = palette
        self.witness_name = witness
        self.light = light
        self.ground: Ground = lambda x: 630
        self.open_sky = False
        self._random = Random(seed)
        self._definitions: dict[str, str] = {}
        self._planes: list[tuple[float, Pen]] = []

    @property
    def has_person(self) -> bool:
        return self.witness_name in PEOPLE

    def between(self, low: float, high: float) -> float:
        # random() is the one method whose sequence Python promises never to change.
        return low + (high - low) * self._random.random()

    def scatter(self, count: int, left: float, top: float, right: float, bottom: float) -> list[Point]:
        return [(self.between(left, right), self.between(top, bottom)) for _ in range(count)]

    def tone(self, depth: float) -> str:
        return self.palette.tone(depth)

    def at(self, depth: float) -> Pen:
        """A pen in the colour of that depth, drawing over what is already there."""
        pen = Pen(self.tone(depth), self._definitions)
        self._planes.append((depth, pen))
        return pen

    def sun(self, x: float, y: float, radius: float) -> None:
        """The sun or the moon; where there is no sky, only its light."""
        if not self.open_sky:
            self.halo(x, y, radius + 140)
            return
        pen = self.at(0.02)
        pen.disc(x, y, radius * 1.9 + 50, "url(#halo)" if self.palette.starry else "url(#glow)", 0.8)
        for ring, alpha in ((1.6, 0.07), (1.25, 0.1), (1, 0.95)):
            pen.disc(x, y, radius * ring, LIGHT, alpha)

    def backlight(self, x: float, y: float, radius: float) -> None:
        """The bright area behind the subject, in the way that the card asks for."""
        LIGHTS[self.light](self, x, y, radius)

    def haze(self, x: float, y: float, radius: float) -> None:
        self.halo(x, y, radius * 1.3 + 110)

    def rays(self, x: float, y: float, radius: float) -> None:
        self.haze(x, y, radius)
        angles = [step * tau / 32 + self.between(-0.05, 0.05) for step in range(32)]
        tips = [(x + 800 * cos(angle), y + 800 * sin(angle)) for angle in angles]
        wedges = (polyline([(x, y), *tips[step : step + 2]]) for step in range(0, 32, 2))
        self.at(0.03).fill("".join(wedges), LIGHT, 0.11)

    def halo(self, x: float, y: float, radius: float) -> None:
        """Brighten the distance, so that a dark subject stands out."""
        self.at(0.12).disc(x, y, radius, "url(#halo)")

    def mist(self, depth: float, y: float, height: float, alpha: float) -> None:
        self.at(depth).fill(rectangle(0, y, WIDTH, height), "url(#haze)", alpha)

    def nightfall(self, depth: float, alpha: float) -> None:
        """Darken all that is farther than `depth`, so that a pale subject stands out."""
        self.at(depth).fill(WHOLE_CARD, "url(#night)", alpha)

    def standing(self, name: str, x: float, size: float, max_height: float = 0, facing: int = -1) -> Figure:
        """A figure with its feet sunk in the ground."""
        floor = max(self.ground(x + size * side) for side in (-0.25, 0, 0.25))
        return Figure(name, x, floor + 2 + size / 90, size, max_height, facing)

    def witness(
        self, x: float, y: float = 0, size: float = 92, facing: int = RIGHT, pose: str = "stand", pen: Pen | None = None
    ) -> Point:
        """Draw whoever notices, person or animal, on the ground unless `y` is given. Return their hand or head."""
        y = y or self.ground(x) + 2
        if not self.witness_name:
            return x, y
        pen = pen or self.at(1)
        if self.has_person:
            return draw_person(pen, self.witness_name, x, y, size, facing, pose)
        animal = Figure(self.witness_name, x, y + 1, size, size * 0.85, facing).draw(pen)
        return animal.nearest(animal.head[0] + facing * size / 8, animal.head[1] + size / 12)

    def svg(self, mirrored: bool = False, near: bool = False, showing: Showing = "all") -> str:
        planes = "".join(pen.markup(showing) for _, pen in sorted(self._planes, key=lambda plane: plane[0]))
        sky = "" if showing == "subject" else f'<path d="{WHOLE_CARD}" fill="url(#sky)"/>'
        zoom = NEAR_ZOOM if near else 1
        across = -zoom if mirrored else zoom
        view = f"matrix({across} 0 0 {zoom} {WIDTH / 2 * (1 - across):.1f} {HEIGHT * 0.93 * (1 - zoom):.1f})"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" height="{HEIGHT}"'
            f' stroke-linecap="round" stroke-linejoin="round">'
            f"<defs>{self._gradients()}{''.join(self._definitions.values())}</defs>"
            f'<g transform="{view}">{sky}{planes}</g></svg>'
        )

    def _gradients(self) -> str:
        colours = self.palette
        horizon, ink = colours.horizon, colours.ink
        downwards = {
            "sky": ((0, colours.zenith, 1), (0.42, colours.middle, 1), (0.75, horizon, 1), (1, LIGHT, 1)),
            "haze": ((0, horizon, 0), (0.7, horizon, 0.8), (1, horizon, 0)),
            "night": ((0, ink, 1), (0.5, ink, 0.8), (0.85, ink, 0)),
            "water": ((0, horizon, 1), (0.55, colours.middle, 1), (1, colours.shade, 1)),
            "beam": ((0, LIGHT, 0.95), (1, FLAME, 0.62)),
        }
        outwards = {
            "glow": ((0, FLAME, 0.8), (0.4, FLAME, 0.3), (1, FLAME, 0)),
            "halo": ((0, horizon, 0.9), (0.5, horizon, 0.55), (1, horizon, 0)),
            "lamp": ((0, LIGHT, 1), (0.6, "#ffe4a0", 1), (1, "#f8b858", 1)),
        }
        return "".join(
            f'<linearGradient id="{name}" x2="0" y2="1">{_stops(stops)}</linearGradient>'
            for name, stops in downwards.items()
        ) + "".join(f'<radialGradient id="{name}">{_stops(stops)}</radialGradient>' for name, stops in outwards.items())


LIGHTS = {"disc": Scene.sun, "haze": Scene.haze, "rays": Scene.rays}


def _stops(stops: tuple[tuple[float, str, float], ...]) -> str:
    return "".join(f'<stop offset="{at}" stop-color="{colour}" stop-opacity="{alpha}"/>' for at, colour, alpha in stops)
