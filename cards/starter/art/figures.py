"""A shape placed on a card. It knows its own outline, so that strings, roofs and riders can touch it."""

from dataclasses import dataclass, replace
from functools import cached_property

from cards.starter.art.palettes import FLAME, SCARF
from cards.starter.art.pen import Pen, Point
from cards.starter.art.shapes import GRID, catalogue, drawing, measure

LEFT, RIGHT = -1, 1
OUTLINE = 1.7


@dataclass(frozen=True)
class Figure:
    """The shape `name` standing on (x, y), as large as fits `size` across and `max_height` (or `size`) up."""

    name: str
    x: float
    y: float
    size: float
    max_height: float = 0
    facing: int = LEFT

    @cached_property
    def scale(self) -> float:
        box = measure(self.name)
        return min(self.size / box.width, (self.max_height or self.size) / box.height)

    @property
    def width(self) -> float:
        return measure(self.name).width * self.scale

    @property
    def height(self) -> float:
        return measure(self.name).height * self.scale

    @property
    def top(self) -> float:
        return self.y - self.height

    @property
    def centre(self) -> Point:
        return self.x, self.y - self.height / 2

    @property
    def cell(self) -> float:
        return max(self.width, self.height) / GRID

    @property
    def head(self) -> Point:
        """Its eye if it has one, or else its middle."""
        eyes = catalogue()[self.name].eyes
        return self._locate(eyes[0][0] * GRID / 100, eyes[0][1] * GRID / 100) if eyes else self.centre

    @cached_property
    def points(self) -> list[Point]:
        """The middle of each inked cell."""
        return self.inner_points(0)

    def inner_points(self, margin: int) -> list[Point]:
        """The inked cells that have `margin` cells of ink on every side."""
        cells = measure(self.name).cells
        around = [(u, v) for u in {-margin, 0, margin} for v in {-margin, 0, margin}]
        inner = (cell for cell in sorted(cells) if all((cell[0] + u, cell[1] + v) in cells for u, v in around))
        return [self._locate(x + 0.5, y + 0.5) for x, y in inner]

    def back(self, x: float) -> float:
        """The height of its upper outline at `x`, or at the nearest place where it has ink."""
        return min(self.points, key=lambda point: (round(abs(point[0] - x), 1), point[1]))[1]

    def belly(self, x: float) -> float:
        return min(self.points, key=lambda point: (round(abs(point[0] - x), 1), -point[1]))[1]

    def nearest(self, x: float, y: float) -> Point:
        return min(self.points, key=lambda point: (point[0] - x) ** 2 + (point[1] - y) ** 2)

    def centred(self) -> "Figure":
        """The same figure with its middle, not its feet, on (x, y)."""
        return replace(self, y=self.y + self.height / 2)

    def looking_from(self, x: float, y: float) -> "Figure":
        """The same figure, moved so that its head is on (x, y)."""
        return replace(self, x=self.x + x - self.head[0], y=self.y + y - self.head[1])

    def hanging(self) -> "Figure":
        """The same figure with its top on (x, y)."""
        return replace(self, y=self.y + self.height)

    def draw(self, pen: Pen, colour: str = "", turn: float = 0, eye: str = FLAME, outlined: bool = False) -> "Figure":
        """Draw it, turned about its middle. Red is always outlined: in grey print it would melt into the sky."""
        box = measure(self.name)
        pen.definitions.setdefault(self.name, f'<g id="{self.name}">{drawing(self.name)}</g>')
        placed = pen.moved(*self.centre, self.scale, turn, self._flip)
        corner = f'x="{-box.left - box.width / 2:.1f}" y="{-box.top - box.height / 2:.1f}"'
        if outlined or colour == SCARF:
            reach = OUTLINE / self.scale
            for across, down in ((reach, 0), (-reach, 0), (0, reach), (0, -reach)):
                placed.moved(across, down).add(f'<use href="#{self.name}" {corner} color="{pen.colour}"/>')
        placed.add(f'<use href="#{self.name}" {corner} color="{colour or pen.colour}"/>')
        unit = box.longer_side / 100
        radius = min(2 * unit, max(1.3 * unit, 1.7 / self.scale))
        for x, y in catalogue()[self.name].eyes if eye else ():
            placed.disc(x * unit - box.width / 2, y * unit - box.height / 2, radius, eye)
        return self

    @property
    def _flip(self) -> int:
        return self.facing * catalogue()[self.name].facing

    def _locate(self, column: float, row: float) -> Point:
        return self.x + self._flip * (column * self.cell - self.width / 2), self.top + row * self.cell
