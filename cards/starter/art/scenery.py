"""The pieces that backdrops and layouts share: land, trees, houses, clouds, water, ladders."""

from collections.abc import Iterable
from math import cos, hypot, sin

from cards.starter.art.palettes import FLAME, LIGHT, mix
from cards.starter.art.pen import Pen, Point, circle, polyline, rectangle
from cards.starter.art.scene import Ground, Scene


def stars(scene: Scene, pen: Pen, count: int, top: float = 0, bottom: float = 380, size: float = 2.8) -> None:
    for share in (1, 0.55, 0.4):
        pen.dots(scene.scatter(count, 0, top, 500, bottom), size * share, LIGHT, 0.8)


def sparkles(pen: Pen, points: Iterable[Point], size: float, colour: str = LIGHT) -> None:
    rays = f"q0 {size} {size} {size}q{-size} 0 {-size} {size}q0 {-size} {-size} {-size}q{size} 0 {size} {-size}z"
    pen.fill("".join(f"M{x:.0f} {y - size:.0f}{rays}" for x, y in points), colour)


def sky(scene: Scene) -> None:
    scene.open_sky = True
    if scene.palette.starry:
        stars(scene, scene.at(0), 26)
    wisps = scene.at(0.05)
    for row in range(4):
        wisp = wisps.moved(scene.between(-120, 420), 120 + 85 * row + scene.between(-25, 25), scene.between(0.6, 1.1))
        wisp.fill("M0 0q30-12 60-10q28-24 62-7q30-6 50 8q40 0 70 9z", scene.palette.horizon, 0.26)


def cloud(pen: Pen, x: float, y: float, width: float, colour: str = "") -> None:
    """A round cloud whose flat base is centred on (x, y)."""
    body = pen.moved(x, y, width / 100)
    puffs = "M-50 0q2-7 10-7a9 9 0 0 1 11-10a12 12 0 0 1 18-9a15 15 0 0 1 28 2a10 10 0 0 1 15 8a8 8 0 0 1 10 9q7 1 8 7"
    body.fill(puffs + "q-14 4-30 2q-18 5-38 0q-18 2-32-2z", colour)
    folds = "M-34-1a9 8 0 0 1 16-4a12 11 0 0 1 22-3a9 8 0 0 1 15 2a9 7 0 0 1 15 5q-34 6-68 0"
    body.fill(folds, mix(colour or pen.colour, "#806890", 0.22))


def ridge(scene: Scene, depth: float, y: float, swell: float, span: float, sharp: bool = False) -> Ground:
    """A line of hills, or of peaks, with mist at its foot. Return its height at any x."""
    phase, paces = scene.between(0, 7), (1, 2.3, 5.1) if sharp else (1, 2.3)

    def height(x: float) -> float:
        waves = (sin((x / span + phase) * pace) for pace in paces)
        return y + sum(swell * (abs(wave) * 2 - 1 if sharp else wave) / 2.6**rank for rank, wave in enumerate(waves))

    scene.at(depth).fill(polyline((x, height(x)) for x in range(0, 501, 10)) + "V700H0z")
    if depth < 0.6:
        scene.mist(depth, y - 40, 150, 0.62 - depth)
    return height


def grass(scene: Scene, height: float, blades: int = 44) -> None:
    """Blades on the ground, tall at the card's edges and short in its middle."""
    path = ""
    for _ in range(blades):
        x, lean = scene.between(0, 500), scene.between(-16, 16)
        tall = 9 + height * scene.between(0.4, 1) * (x / 250 - 1) ** 4
        path += f"M{x:.0f} {scene.ground(x) + 5:.0f}q-2 {-tall / 2:.0f} {lean:.0f} {-tall:.0f}"
        path += f"q{2 - lean:.0f} {tall / 2:.0f} {5 - lean:.0f} {tall:.0f}z"
    scene.at(1).fill(path)


def bare_tree(scene: Scene, pen: Pen, x: float, y: float, trunk: float, forks: int = 4) -> list[Point]:
    """Return the tips of its twigs."""
    tips = [(x, y, 0.04)]
    for level in range(forks + 1):
        reach = trunk * 0.66**level
        twigs = [(x, y, reach * sin(a), -reach * cos(a) * scene.between(0.7, 1.2), a) for x, y, a in tips]
        path = "".join(f"M{x:.0f} {y:.0f}q{u / 5:.0f} {v * 0.6:.0f} {u:.0f} {v:.0f}" for x, y, u, v, _ in twigs)
        pen.line(path, reach / 11)
        tips = [(x + u, y + v, a + side * scene.between(0.15, 0.65)) for x, y, u, v, a in twigs for side in (-1, 1)]
    return [(x, y) for x, y, _ in tips[::2]]


def pines(pen: Pen, feet: Iterable[Point], height: float) -> None:
    side = ((3, 0), (3, -10), (24, -8), (11, -33), (19, -31), (7, -56), (13, -54), (4, -76), (7, -75), (0, -100))
    outline = polyline([*side, *((-x, y) for x, y in reversed(side))])
    pen.define("pine", outline)
    for rank, (x, y) in enumerate(feet):
        scale = height / 100 * (0.8 + rank * 7 % 5 / 12)
        pen.moved(x, y, scale).stamp("pine")


def frond(pen: Pen, x: float, y: float, length: float, turn: float) -> None:
    """A fern or palm leaf that grows from (x, y), to the right unless turned."""
    leaflets = ""
    for step in range(1, 11):
        along, reach = step * 9.5, 8 + 14 * sin(step / 3.6)
        for side in (-1, 1):
            leaflets += (
                f"M{along - 5:.0f} {along**2 / 500 - 1:.0f}q0 {side * reach * 0.7:.0f} 13 {side * reach + 3:.0f}"
            )
            leaflets += f"q-2 {-side * reach * 0.5:.0f}-6 {-side * reach - 2:.0f}z"
    pen.define("frond", f"{leaflets}M0-1Q50-2 104 21Q50 1 0 2z")
    facing = -1 if abs(turn) > 90 else 1
    pen.moved(x, y, length / 100, turn - 180 * (facing < 0), facing).stamp("frond")


def houses(scene: Scene, pen: Pen, left: float, right: float, base: Ground, size: float, lit: float = 0.4) -> None:
    """A row of gabled houses; `lit` is the share of their windows that shine."""
    walls = windows = ""
    x = left
    while x < right:
        width, height = round(size * scene.between(0.7, 1.1)), size * scene.between(0.7, 1.8)
        y, gable = base(x + width / 2) - height, round(width * scene.between(0.5, 1.1))
        walls += f"M{x:.0f} {y:.0f}h-2l{width / 2 + 2} {-gable}l{width / 2 + 2} {gable}h-2v{height + size / 2:.0f}"
        walls += f"h{-width}zM{x + width * 0.7:.0f} {y:.0f}v{-gable * 0.8:.0f}h{width / 7:.0f}V{y:.0f}z"
        for across, down in ((0.2, 0.1), (0.6, 0.1), (0.2, 0.55), (0.6, 0.55)):
            if scene.between(0, 1) < lit:
                windows += rectangle(x + width * across, y + height * down, width / 6, width / 4)
        x += width - 1
    pen.fill(walls)
    pen.fill(windows, FLAME)


def waves(pen: Pen, y: float, length: int, shift: float = 0, colour: str = "", alpha: float = 1) -> None:
    crest = f"q{length * 0.55:.0f} {length * 0.3:.0f} {length} 0"
    pen.fill(f"M{-shift:.0f} {y:.0f}{crest * (500 // length + 2)}V700H{-shift:.0f}z", colour, alpha)


def ripples(scene: Scene, pen: Pen, top: int, bottom: int, alpha: float = 0.45) -> None:
    dashes = (f"M{scene.between(-30, 480):.0f} {y}h{scene.between(30, 110):.0f}" for y in range(top, bottom, 7))
    pen.line("".join(dashes), 1.4, scene.palette.horizon, alpha)


def ladder(pen: Pen, foot: Point, top: Point, width: float = 24) -> None:
    (x, y), (across, up) = foot, (top[0] - foot[0], top[1] - foot[1])
    rungs = round(hypot(across, up) / (width * 0.7))
    path = "".join(f"M{x + side * width / 2:.0f} {y:.0f}l{across:.0f} {up:.0f}" for side in (-1, 1))
    for rung in range(1, rungs + 1):
        path += f"M{x - width / 2 + across * rung / rungs:.0f} {y + up * rung / rungs:.0f}h{width}"
    pen.line(path, width / 7)


def street_lamp(pen: Pen, x: float, y: float, height: float) -> None:
    pen.glow(x, y - height * 0.9, height * 0.4)
    lamp = pen.moved(x, y, height / 100)
    lamp.fill("M-3.5-83L-6-95H6L3.5-83z", LIGHT)
    lamp.line("M0 0V-83M-3.5-83L-6-95H6L3.5-83zM-5-76H5", 1.3)
    lamp.fill("M-8-95L0-102L8-95zM-4 2L-2-14H2L4 2z")


def smoke(pen: Pen, x: float, y: float, size: float, drift: float = 1) -> None:
    puffs = (
        circle(x + drift * size * step**1.6 * 0.4, y - size * step * 1.1, size * (0.25 + step / 8))
        for step in range(1, 6)
    )
    pen.fill("".join(puffs), mix(LIGHT, pen.colour, 0.3), 0.6)


def birds(scene: Scene, pen: Pen, x: float, y: float, count: int = 4) -> None:
    flock = scene.scatter(count, x - 45, y - 30, x + 45, y + 30)
    pen.line("".join(f"M{u:.0f} {v:.0f}q5-4 8 2q4-6 9-3" for u, v in flock), 1.6)
