"""A small SVG writer. A pen is a group: what it draws, and the pens made from it, keep their order."""

import re
from collections.abc import Iterable
from typing import Literal

Point = tuple[float, float]
Showing = Literal["all", "subject", "surroundings"]

EXTRA_DECIMALS = re.compile(r"(\.\d)\d{4,}(?![\de])")


def polyline(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def circle(x: float, y: float, radius: float) -> str:
    return ellipse(x, y, radius, radius)


def ellipse(x: float, y: float, across: float, down: float) -> str:
    arc = f"a{across:.1f} {down:.1f} 0 1 0"
    return f"M{x - across:.1f} {y:.1f}{arc} {2 * round(across, 1):.1f} 0{arc} {-2 * round(across, 1):.1f} 0z"


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"


def arch(x: float, floor: float, width: float, height: float) -> str:
    """A round-topped opening, centred on `x`."""
    half = width / 2
    return f"M{x - half:.1f} {floor:.1f}v{half - height:.1f}a{half:.1f} {half:.1f} 0 0 1 {width:.1f} 0V{floor:.1f}z"


def curve_point(start: Point, control: Point, end: Point, share: float) -> Point:
    """The point at `share` of the way along a quadratic curve."""
    a, b, c = (1 - share) ** 2, 2 * share * (1 - share), share**2
    return a * start[0] + b * control[0] + c * end[0], a * start[1] + b * control[1] + c * end[1]


def curve(start: Point, control: Point, end: Point) -> str:
    return "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*start, *control, *end)


def opacity(alpha: float, attribute: str = "opacity") -> str:
    return f' {attribute}="{alpha:.2f}"' if alpha < 1 else ""


class Pen:
    def __init__(self, colour: str, definitions: dict[str, str], attributes: str = "") -> None:
        self.colour = colour
        self.definitions = definitions
        self.attributes = attributes
        self.is_subject = False
        self.parts: list[str | Pen] = []

    def add(self, markup: str) -> None:
        self.parts.append(markup)

    def fill(self, path: str, colour: str = "", alpha: float = 1) -> None:
        self._path(path, self._fill(colour, alpha))

    def cut(self, path: str, colour: str = "", alpha: float = 1) -> None:
        """Fill an outline and leave open the outlines inside it."""
        self._path(path, f'{self._fill(colour, alpha)} fill-rule="evenodd"')

    def line(self, path: str, width: float, colour: str = "", alpha: float = 1) -> None:
        stroke = f'stroke="{colour or self.colour}" stroke-width="{width:.1f}"'
        self._path(path, f'fill="none" {stroke}' + opacity(alpha, "stroke-opacity"))

    def dots(self, points: Iterable[Point], size: float, colour: str = "", alpha: float = 1) -> None:
        self.line("".join(f"M{x:.0f} {y:.0f}h.1" for x, y in points), size, colour, alpha)

    def disc(self, x: float, y: float, radius: float, colour: str = "", alpha: float = 1) -> None:
        self.add(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {self._fill(colour, alpha)}/>')

    def glow(self, x: float, y: float, radius: float, alpha: float = 1) -> None:
        self.disc(x, y, radius, "url(#glow)", alpha)

    def group(self, attributes: str = "", colour: str = "") -> "Pen":
        pen = Pen(colour or self.colour, self.definitions, attributes)
        self.parts.append(pen)
        return pen

    def faded(self, alpha: float) -> "Pen":
        return self.group(opacity(alpha))

    def moved(self, x: float, y: float, scale: float = 1, turn: float = 0, facing: int = 1) -> "Pen":
        rotation = f" rotate({turn:.1f})" if turn else ""
        return self.group(f' transform="translate({x:.1f} {y:.1f}){rotation} scale({scale * facing:.3f} {scale:.3f})"')

    def dashed(self, dash: int, gap: int) -> "Pen":
        return self.group(f' stroke-dasharray="{dash} {gap}"')

    def define(self, name: str, path: str) -> None:
        """Keep an outline once, to `stamp` it many times."""
        self.definitions.setdefault(name, f'<path id="{name}" d="{path}"/>')

    def stamp(self, name: str) -> None:
        self.add(f'<use href="#{name}" fill="{self.colour}"/>')

    def clipped(self, path: str) -> "Pen":
        name = f"clip{len(self.definitions)}"
        outline = EXTRA_DECIMALS.sub(r"\1", path)
        self.definitions[name] = f'<clipPath id="{name}"><path d="{outline}"/></clipPath>'
        return self.group(f' clip-path="url(#{name})"')

    def subject(self) -> "Pen":
        """A pen for what the card is about, so that its contrast can be measured."""
        pen = self.group()
        pen.is_subject = True
        return pen

    def markup(self, showing: Showing = "all") -> str:
        if self.is_subject:
            if showing == "surroundings":
                return ""
            showing = "all"
        drawn = "".join(
            part.markup(showing) if isinstance(part, Pen) else "" if showing == "subject" else part
            for part in self.parts
        )
        return f"<g{self.attributes}>{drawn}</g>" if drawn and self.attributes else drawn

    def _fill(self, colour: str, alpha: float) -> str:
        return f'fill="{colour or self.colour}"' + opacity(alpha, "fill-opacity")

    def _path(self, path: str, paint: str) -> None:
        if path:
            outline = EXTRA_DECIMALS.sub(r"\1", path)
            self.add(f'<path d="{outline}" {paint}/>')
