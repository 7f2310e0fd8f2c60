"""On the water, and under it."""

from math import cos, sin

from cards.starter.art.backdrops import Place
from cards.starter.art.backdrops.water import WATERLINE
from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import FLAME, LIGHT, SCARF
from cards.starter.art.pen import Pen, Point, circle, curve, curve_point, ellipse, polyline, rectangle
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import bare_tree, birds, ripples, stars, waves


def _rowing_boat(scene: Scene, pen: Pen, x: float, y: float, pose: str = "sit") -> Point:
    hand = scene.witness(x - 8, y - 12, 74, pose=pose, pen=pen)
    pen.moved(x, y).fill("M-58-22q58 14 120-6q-10 32-40 34h-50q-24-4-30-28")
    return hand


def _underwater(scene: Scene, surface: float) -> None:
    """Cut the water open below `surface`, lit from beneath."""
    deep = scene.at(0.87)
    waves(deep, surface, 50, colour=scene.tone(0.46))
    deep.disc(250, surface + 200, 300, "url(#halo)")
    for x in range(60, 460, 90):
        deep.fill(f"M{x} {surface + 8}h26L{x * 1.5 - 80} 700h-70z", LIGHT, 0.1)
    bubbles = (circle(x, y, scene.between(2, 5)) for x, y in scene.scatter(12, 20, surface + 30, 480, 640))
    deep.line("".join(bubbles), 1.2, LIGHT, 0.7)


@layout(Place.WATER)
def reflection(scene: Scene, subject: str, reflected: str) -> None:
    """The water reflects something other than what stands on the islet."""
    scene.sun(scene.between(130, 370), 170, 44)
    scene.halo(235, 330, 150)
    pen = scene.at(1)
    pen.fill("M100 392q60-22 150-20t150 20q-150 12-300 0")
    bare_tree(scene, pen, 360, 390, 80)
    Figure(subject, 235, 377, 115).draw(pen.subject())
    Figure(reflected, 0, 0, 250).draw(scene.at(0.8).moved(250, 392, turn=180, facing=LEFT), scene.tone(0.72))
    ripples(scene, scene.at(0.8), 400, 640, 0.5)


@layout(Place.WATER)
def depths(scene: Scene, subject: str) -> None:
    """The witness fishes from a small boat, unaware of what lies just below."""
    scene.sun(170, 190, 70)
    _underwater(scene, 270)
    pen = scene.at(0.95)
    below = Figure(subject, 270, 490, 390, 290).centred().draw(scene.at(0.88).subject())
    x, y = _rowing_boat(scene, pen, 165, 276)
    hook = below.back(290) - 34
    pen.line(curve((x, y), (240, 170), (290, 185)), 2.2)
    pen.line(f"M290 185V{hook:.0f}q0 14-8 12t-4-10", 1.2)
    pen.disc(290, 274, 6, SCARF)


@layout(Place.WATER)
def voyage(scene: Scene, hull: str) -> None:
    """The witness has put to sea in something that is not a boat."""
    scene.backlight(270, 300, 140)
    pen = scene.at(0.88)
    vessel = Figure(hull, 250, 585, 300, 210, RIGHT)
    deck = vessel.back(275)
    pen.line(f"M275 {deck + 20:.0f}V150", 5)
    pen.fill(f"M283 170Q400 270 395 {deck - 40:.0f}Q340 {deck - 56:.0f} 283 {deck - 30:.0f}Q310 270 283 170", SCARF)
    pen.fill("M275 150l-46 10l46 12z")
    pen.moved(335, deck - 100, turn=12).fill(rectangle(-12, -12, 24, 26), FLAME)
    scene.witness(195, vessel.back(195) + 1, 88, pose="point", pen=pen)
    vessel.draw(pen.subject())
    waves(pen, 556, 56, 10, scene.tone(0.5))
    waves(pen, 598, 74, 40, scene.tone(0.66))
    birds(scene, pen, 100, 190)


@layout(Place.WATER)
def searchlight(scene: Scene, subject: str) -> None:
    """A lighthouse's beam finds the subject crossing the night sky."""
    scene.nightfall(0.86, 0.8)
    pen = scene.at(0.95)
    stars(scene, pen, 14)
    pen.fill("M92 318L400-40H500V400z", LIGHT, 0.3)
    pen.fill("M92 318L470-20H500V345z", "url(#beam)")
    pen.glow(92, 318, 110)
    Figure(subject, 372, 210, 195, 170).centred().draw(pen.subject(), turn=-10)
    Figure("lighthouse", 92, 540, 280).draw(pen)
    pen.fill("M0 700V545l40-14H150l40 14h50l20 50l50 40l10 65z")
    scene.witness(205, 546, 72, pose="point")


@layout(Place.WATER)
def plug(scene: Scene, subject: str) -> None:
    """The subject has pulled out the plug, and the water is swirling away with a boat."""
    scene.backlight(150, 270, 110)
    pen = scene.at(0.9)
    for ring in range(6):
        pen.fill(ellipse(320, 520 + ring * 5, 170 - ring * 27, 68 - ring * 10.5), scene.tone(0.25 + ring * 0.15))
    swirl = (
        (320 + (20 + step * 2.2) * cos(step / 4), 542 - step * 0.3 + (7 + step * 0.9) * sin(step / 4))
        for step in range(72)
    )
    pen.line(polyline(swirl), 2, LIGHT, 0.8)
    pen.fill("M0 700V400H190l-14 40l-50 20l-16 70l-50 40l-20 130z")
    puller = Figure(subject, 105, 402, 160, 170, RIGHT).draw(pen.subject())
    start = puller.nearest(200, puller.head[1] + 14)
    chain = (curve_point(start, (300, 190), (335, 342), step / 20) for step in range(21))
    pen.line("".join(circle(x, y, 5) for x, y in chain), 2.4)
    stopper = pen.moved(332, 385, turn=12)
    stopper.line(circle(0, -26, 12), 4)
    stopper.fill("M-62-12q62-14 124 0v12h-8l-8 26q-46 12-92 0l-8-26h-8z", SCARF)
    pen.dots(scene.scatter(8, 290, 425, 370, 480), 4, LIGHT)
    _rowing_boat(scene, pen.moved(405, 505, 0.8, -16), 0, 0, "cheer")


@layout(Place.WATER)
def false_island(scene: Scene, subject: str, landmark: str) -> None:
    """The witness has settled on an island, which is the top of something under water."""
    scene.backlight(265, 230, 100)
    _underwater(scene, 345)
    pen = scene.at(0.95)
    sunken = Figure(subject, 255, 305, 420, 340).hanging()
    summit = min(sunken.inner_points(2), key=lambda point: point[1] + abs(point[0] - 265) / 3)[0]
    Figure(landmark, summit + 22, sunken.back(summit + 22) + 6, 105, 135).draw(pen)
    sunken.draw(pen.subject())
    scene.witness(summit - 48, sunken.back(summit - 48) + 2, 62, LEFT, "point")
    waves(pen, 345, 50, colour=scene.tone(0.4), alpha=0.22)


@layout(Place.WATER)
def big_catch(scene: Scene, subject: str) -> None:
    """From a jetty, the witness reels in something that is no fish."""
    scene.backlight(330, 300, 130)
    pen = scene.at(0.95)
    pen.line("M0 470H170", 11)
    pen.line("M30 470V620M95 470V600M158 456V585M30 540L95 480M95 540L158 480", 7)
    catch = Figure(subject, 335, 440, 205, 235)
    hand = scene.witness(95, 465, 100, pose="pull")
    pen.line(curve(hand, (200, 40), (335, 120)), 3.2)
    pen.line(f"M335 120V{catch.back(335):.0f}", 1.6, SCARF)
    catch.draw(pen.subject())
    pen.line("".join(f"M{x:.0f} {y:.0f}v9" for x, y in scene.scatter(16, 265, 440, 405, 520)), 2.6, LIGHT)
    pen.line("".join(ellipse(335, 540, radius, radius / 5) for radius in (36, 72, 112)), 2.2, LIGHT, 0.8)
    Figure("bucket", 34, 466, 40).draw(pen)


@layout(Place.WATER)
def stepping_stones(scene: Scene, stone: str, goal: str) -> None:
    """The witness crosses the water on a line of odd stepping stones, towards something on the horizon."""
    scene.backlight(345, 290, 105)
    pen = scene.at(0.9)
    pen.fill(f"M255 {WATERLINE + 6}q90-26 180 0z")
    Figure(goal, 345, WATERLINE - 3, 150, 175).draw(pen.subject())
    for x, y, size in ((300, 412, 34), (350, 446, 48), (285, 492, 70), (345, 570, 92), (170, 612, 150)):
        pen.line(ellipse(x, y - 2, size * 0.7, size / 9), 1.6, LIGHT, 0.7)
        step = Figure(stone, x, y, size, size * 0.8, RIGHT).draw(pen)
    scene.witness(165, step.back(165) + 3, 100, pose="walk")


@layout(Place.WATER)
def great_wave(scene: Scene, subject: str) -> None:
    """A wave has stopped short to set the subject down before the witness."""
    scene.backlight(250, 190, 120)
    pen = scene.at(0.88)
    pen.fill(
        "M500 700V400Q440 262 290 272Q190 284 185 372Q215 330 262 346Q330 380 300 490Q260 600 100 640V700z",
        scene.tone(0.62),
    )
    pen.line(
        "M470 440Q420 310 310 304M440 520Q420 370 330 335M390 560Q390 440 350 390M250 620Q340 560 345 470",
        3,
        scene.tone(0.3),
    )
    Figure(subject, 275, 280, 175, 170).draw(pen.subject(), turn=-10)
    for step in range(15):
        x, y = curve_point((430, 322), (200, 205), (184, 378), step / 14)
        pen.disc(x, y + 6, scene.between(7, 15), LIGHT)
    pen.dots(scene.scatter(12, 140, 320, 200, 440), 5, LIGHT)
    scene.at(1).fill("M0 700V565l50-12l90 6l30 50l40 90z")
    scene.witness(100, 558, 96, pose="point")
