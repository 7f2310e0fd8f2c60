"""The sky is within reach, and not made of what we thought."""

from itertools import cycle, product
from math import dist, sin

from cards.starter.art.backdrops import Place
from cards.starter.art.figures import LEFT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import COPPER, FLAME, LIGHT, SCARF, mix
from cards.starter.art.pen import Point, circle, curve, polyline
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import cloud, ladder, sparkles, stars

DAYLIGHT = "#b4e0f0"


@layout(Place.LAND)
def moon_ladder(scene: Scene, subject: str, gift: str) -> None:
    """From the top of a ladder, the witness holds out a gift to whoever lives on the moon."""
    scene.sun(325, 180, 122)
    scene.halo(180, 330, 150)
    pen = scene.at(0.95)
    pen.fill("M227 253q80-34 196 0a122 122 0 0 1-196 0", mix(LIGHT, scene.palette.middle, 0.35))
    Figure(subject, 328, 243, 140, 130).draw(pen.subject())
    ladder(pen, (112, 645), (178, 352), 26)
    x, y = scene.witness(176, 352, 82, pose="point")
    Figure(gift, x + 10, y + 4, 46).draw(scene.at(1), SCARF)


@layout(Place.LAND)
def constellation(scene: Scene, subject: str) -> None:
    """The stars draw the subject; one of them has fallen, and the witness holds it by its thread."""
    scene.nightfall(0.1, 0.85)
    pen = scene.at(0.11)
    stars(scene, pen, 20)
    sign = Figure(subject, 265, 235, 390, 340).centred()
    sign.draw(pen.subject(), mix(scene.palette.middle, scene.palette.horizon, 0.45), eye=LIGHT)
    inner = set(sign.inner_points(1))
    chosen = _far_apart([point for point in sign.points if point not in inner], 16)
    pen.line(_shortest_links(chosen), 1.4, LIGHT)
    for x, y in chosen:
        pen.glow(x, y, 22)
    sparkles(pen, chosen, 10, "#ffffff")
    x, y = scene.witness(130, pose="point")
    fallen = scene.at(0.99)
    fallen.line(curve((x + 12, y - 14), (250, 520), max(chosen, key=lambda star: star[1])), 1.2, LIGHT)
    fallen.glow(x + 12, y - 14, 70)
    Figure("star", x + 12, y + 2, 32).draw(fallen, LIGHT)


def _shortest_links(points: list[Point]) -> str:
    linked, left, path = points[:1], points[1:], ""
    while left:
        start, end = min(product(linked, left), key=lambda pair: dist(*pair))
        path += polyline([start, end])
        linked.append(end)
        left.remove(end)
    return path


def _far_apart(points: list[Point], count: int) -> list[Point]:
    chosen, gaps = [points[0]], [dist(point, points[0]) for point in points]
    while len(chosen) < count:
        chosen.append(points[gaps.index(max(gaps))])
        gaps = [min(gap, dist(point, chosen[-1])) for gap, point in zip(gaps, points, strict=True)]
    return chosen


@layout(Place.LAND)
def moon_cart(scene: Scene, subject: str) -> None:
    """The subject hauls the full moon on a cart; its place in the sky is a dotted ring."""
    scene.nightfall(0.1, 0.5)
    scene.at(0.11).dashed(2, 11).line(circle(150, 150, 80), 3, LIGHT)
    scene.halo(140, 560, 170)
    pen = scene.at(0.95)
    pen.glow(345, 462, 240)
    pen.disc(345, 462, 118, LIGHT)
    pen.fill(circle(305, 420, 22) + circle(385, 480, 30) + circle(320, 520, 13) + circle(378, 398, 10), FLAME, 0.4)
    pen.line("M262 578Q250 420 322 347M428 578Q440 420 368 347", 2.4, SCARF)
    pen.line("M236 556l8 26H446l8-26", 9)
    for x in (285, 405):
        pen.line(circle(x, 608, 29) + f"M{x - 29} 608h58M{x} 579v58M{x - 20} 588l40 40m0-40l-40 40", 4)
    hauler = scene.standing(subject, 125, 155, 165)
    pen.line(curve(hauler.centre, (200, 600), (244, 580)), 3, SCARF)
    hauler.draw(pen.subject())
    scene.witness(345, 342, 70, LEFT, "sit")


@layout(Place.LAND)
def backstage(scene: Scene, subject: str) -> None:
    """The witness draws the landscape aside like a curtain, on cogwheels and whoever works them."""
    scene.sun(95, 130, 34)
    opening = "M400 0Q370 350 175 560Q190 610 185 660H500V0z"
    pen = scene.at(0.9)
    behind = pen.clipped(opening)
    behind.disc(390, 480, 520, "url(#lamp)")
    for x, y, size in ((440, 130, 150), (400, 262, 130), (490, 350, 120), (305, 385, 76)):
        Figure("gear", x, y, size).centred().draw(behind, COPPER, x)
        behind.disc(x, y, size / 7, FLAME)
    scene.standing(subject, 362, 190, 200).draw(pen.subject())
    pen.fill("M400 0Q370 350 175 560Q190 610 185 660H150Q170 600 168 556Q290 330 330 0z", scene.tone(0.62))
    pen.line("M376 0Q340 340 172 558M352 0Q316 330 170 556", 2, scene.tone(0.8))
    hand = scene.witness(85, size=100, pose="pull")
    pen.line(polyline([hand, (180, 560)]), 3, SCARF)


@layout(Place.LAND)
def missing_piece(scene: Scene, subject: str) -> None:
    """The sky is a jigsaw. One piece has fallen, and the subject shows through the hole."""
    knob = "h36c10 0-8-20 14-20s4 20 14 20h36"
    seams = scene.at(0.1).faded(0.3)
    for rank in range(4):
        seams.moved(-65, 110 + (rank - 1) * 220, 2.2).line("M0 0" + knob * 3, 0.8, LIGHT)
        seams.moved(155 + (rank - 1) * 220, -110, 2.2, 90).line("M0 0" + knob * 4, 0.8, LIGHT)
    piece = f"M0 0{knob}v36c0 10 20-8 20 14s-20 4-20 14v36h-36c-10 0 8-20-14-20s-4 20-14 20h-36"
    piece += "v-36c0-10 20 8 20-14s-20-4-20-14z"
    pen = scene.at(0.92)
    pen.glow(275, 215, 260, 0.7)
    hole = pen.moved(155, 110, 2.2)
    hole.fill(piece, "url(#lamp)")
    hole.line(piece, 1.6)
    Figure(subject, 292, 284, 160, 160).draw(pen.subject())
    fallen = pen.moved(300, 505, 1.2, 14)
    fallen.fill(piece, mix(scene.palette.zenith, scene.palette.middle, 0.5))
    fallen.line(piece, 2.5)
    cloud(fallen, 60, 56, 66, LIGHT)
    scene.witness(200, size=100, pose="point")


@layout(Place.LAND | Place.ROOM)
def own_weather(scene: Scene, subject: str, sprout: str) -> None:
    """It rains on the subject and nowhere else, and something has begun to grow on it."""
    scene.sun(70, 90, 32)
    scene.halo(290, 470, 260)
    pen = scene.at(0.95)
    soaked = scene.standing(subject, 295, 270, 225)
    cloud(pen, 295, 215, 250, scene.tone(0.75))
    rain = "".join(f"M{x:.0f} {y:.0f}v16" for x, y in scene.scatter(70, 190, 222, 400, 600))
    pen.line(rain, 1.8, scene.tone(0.6), 0.8)
    for x, size in ((245, 54), (308, 78), (370, 48)):
        Figure(sprout, x, soaked.back(x) + size / 12, size).draw(pen, SCARF, (x - 310) / 4)
    soaked.draw(pen.subject())
    scene.witness(92, pose="point")


@layout(Place.LAND)
def light_switch(scene: Scene, subject: str) -> None:
    """The sun is a bulb on a wire, and its cord hangs just above the subject."""
    scene.nightfall(0.1, 0.45)
    scene.halo(300, 520, 220)
    pen = scene.at(0.95)
    pen.glow(230, 225, 290)
    pen.fill("M200 118Q200 140 178 160a88 88 0 1 0 104 0Q260 140 260 118z", LIGHT)
    pen.line("M220 120L208 215q8 22 15 0q7 22 14 0q7 22 15 0L240 120", 2.4, COPPER)
    pen.line("M230 0V70M202 92h56M200 104h60M202 116h56", 7)
    pen.fill("M206 112V78q24-22 48 0v34z")
    tempted = scene.standing(subject, 335, 220, 230, LEFT).draw(pen.subject())
    end = tempted.top - 26
    pen.line(f"M258 92q72-6 72 60V{end:.0f}", 2, SCARF)
    pen.line(circle(330, end + 9, 9), 4, SCARF)
    scene.witness(110, pose="cheer")


@layout(Place.LAND)
def small_world(scene: Scene, subject: str, *neighbours: str) -> None:
    """A planet no bigger than a garden is moored to the ground, with the subject on top and neighbours all round."""
    scene.backlight(265, 270, 190)
    pen = scene.at(0.95)
    for turn, name in zip((75, 145, 215, 290), neighbours, strict=False):
        Figure(name, 0, -84, 78).draw(pen.moved(265, 305, turn=turn))
    Figure(subject, 265, 226, 135, 135).draw(pen.subject())
    pen.disc(265, 305, 90)
    pen.fill(circle(235, 285, 18) + circle(298, 330, 24) + circle(245, 350, 9) + circle(295, 262, 8), scene.tone(0.8))
    pen.line(curve(scene.witness(120, pose="pull"), (260, 560), (265, 392)), 2, SCARF)


@layout(Place.LAND)
def sky_painter(scene: Scene, subject: str) -> None:
    """On a ladder, the witness paints daylight over the night, and has just uncovered the subject."""
    scene.nightfall(0.1, 0.8)
    pen = scene.at(0.92)
    stars(scene, scene.at(0.11), 20)
    strokes = "M215 120L430 85L195 185L445 150L180 250L450 215L205 315L435 282L250 366"
    pen.line(strokes, 62, DAYLIGHT)
    pen.line("M290 370v56M330 350v46M395 320v78M430 300v36", 6, DAYLIGHT)
    pen.line("M228 128L400 98M205 196L300 182M196 262L250 252M370 312L270 358", 2, "#ffffff", 0.6)
    pen.glow(405, 125, 70)
    pen.disc(405, 125, 28, FLAME)
    cloud(pen, 235, 325, 84, "#ffffff")
    Figure(subject, 318, 225, 200).centred().draw(pen.subject())
    scene.halo(110, 390, 150)
    ladder(pen, (70, 645), (116, 420), 26)
    ladder(pen, (160, 645), (120, 420), 8)
    x, y = scene.witness(116, 420, 90, pose="point")
    brush = scene.at(1).moved(x, y, turn=-48)
    brush.line("M-8 0H44", 4)
    brush.fill("M44-9h22v18H44z", SCARF)
    scene.standing("bucket", 235, 56).draw(scene.at(1))


@layout(Place.LAND | Place.ROOM)
def gale(scene: Scene, source: str, *things: str) -> None:
    """A whirlwind comes out of something small, and spins things up into the air."""
    scene.halo(270, 300, 300)
    pen = scene.at(0.92)
    for ring in range(11):
        x, y, radius = 320 - 55 * sin(ring / 3.2), 540 - ring * 43, 14 + ring**1.5 * 6
        pen.line(
            f"M{x + radius * 0.5:.0f} {y - radius / 6:.0f}a{radius:.0f} {radius / 5:.0f} 0 1 1 {-radius * 0.8:.0f} -2",
            2 + ring / 3,
            LIGHT,
            0.85,
        )
    spun = ((275, 215, 130), (130, 160, 76), (400, 140, 70), (340, 345, 66), (205, 350, 62), (285, 455, 44))
    for rank, ((x, y, size), name) in enumerate(zip(spun, cycle(things))):
        Figure(name, x, y, size).centred().draw(pen if rank else pen.subject(), turn=(-22, 30, 40)[rank % 3])
    scene.standing(source, 322, 105, 92).draw(scene.at(1), SCARF)
    scene.witness(150, size=100, pose="pull")
