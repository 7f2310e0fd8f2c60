"""Indoors, where the outside has found a way in."""

from cards.starter.art.backdrops import Place
from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import COPPER, FLAME, LIGHT, SCARF, mix
from cards.starter.art.pen import arch, circle, curve_point, ellipse, polyline, rectangle
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import cloud, houses, ladder, stars, waves


@layout(Place.ROOM | Place.LAND)
def bottle(scene: Scene, subject: str) -> None:
    """A corked flask holds a sea, a moon and the subject."""
    glass = "M275 205V318A165 165 0 1 0 335 318V205z"
    pen = scene.at(0.95)
    pen.fill("M280 212l-5-44h60l-5 44", "#b8703c")
    inside = pen.clipped(glass)
    inside.fill(rectangle(130, 200, 350, 450), "url(#sky)")
    inside.disc(305, 490, 170, "url(#halo)")
    inside.disc(385, 390, 24, LIGHT)
    stars(scene, inside, 16, 210, 430)
    Figure(subject, 298, 568, 205, 185).draw(inside.subject())
    waves(inside, 548, 46, colour=scene.palette.shade, alpha=0.9)
    pen.line(f"{glass}M268 208h74M168 440a144 144 0 0 1 52-82", 4, LIGHT, 0.8)
    scene.witness(92, scene.ground(92) + 14, 112, pose="hold")


@layout(Place.ROOM)
def visitor(scene: Scene, subject: str) -> None:
    """Something huge is outside the window."""
    pen = scene.at(0.9)
    window = arch(285, 500, 290, 390)
    outside = pen.clipped(window)
    outside.fill(rectangle(130, 60, 310, 480), "url(#sky)")
    outside.disc(250, 270, 125, LIGHT, 0.9)
    houses(scene, outside.group(colour=scene.tone(0.4)), 135, 430, lambda x: 505, 24)
    Figure(subject, 0, 0, 470, 520).looking_from(255, 275).draw(outside.subject())
    pen.line(window, 12)
    pen.line("M140 400H430M333 120V500", 4)
    pen.fill(rectangle(122, 498, 326, 14))
    pen.fill("M140 512H430L470 690H60z", LIGHT, 0.14)
    Figure("potted_plant", 392, 500, 58).draw(pen, SCARF)
    x, y = scene.witness(110, 660, 124, pose="hold")
    if scene.has_person:
        scene.at(0.99).glow(x + 2, y - 30, 60)
        Figure("candle", x + 2, y + 3, 40).draw(scene.at(1), LIGHT)


@layout(Place.ROOM | Place.LAND)
def sandglass(scene: Scene, above: str, below: str) -> None:
    """In a giant hourglass, one thing sinks and comes out beneath as another."""
    pen = scene.at(0.95)
    glass = (
        "M175 140C150 300 275 340 280 385C275 430 150 470 175 628H405C430 470 305 430 300 385C305 340 430 300 405 140z"
    )
    pen.glow(290, 385, 300, 0.6)
    inside = pen.clipped(glass)
    inside.fill(glass, LIGHT, 0.8)
    Figure(above, 290, 318, 160, 150).draw(inside.subject(), turn=10)
    inside.fill("M150 285q140 44 280 0V388H150zM150 630V612q140-44 280 0v18z", "#e8a048")
    inside.line("M290 385V480", 3, "#e8a048")
    Figure(below, 290, 598, 135, 120).draw(inside.subject())
    pen.line(glass, 3)
    pen.line("M150 132H430M150 636H430", 20)
    pen.line("M156 132V636M424 132V636", 6)
    scene.witness(88, size=96, pose="point")


@layout(Place.ROOM)
def under_the_bed(scene: Scene, subject: str) -> None:
    """What lives under the bed has stood up, bed and all."""
    scene.halo(265, 450, 240)
    pen = scene.at(0.95)
    lodger = scene.standing(subject, 255, 330, 280).draw(pen.subject())
    bed = pen.moved(280, min(lodger.back(x) for x in (230, 280, 330)) + 4, turn=-5)
    scene.witness(-42, -32, 92, LEFT, "cheer", bed)
    bed.line("M-105 26V-56M105 26V-84M-105-5H105", 8)
    bed.fill(ellipse(74, -34, 26, 12), LIGHT)
    bed.fill(f"M-100-10V-28q60-26 146-6V4{'q-12 12-24 0' * 6}z", SCARF)
    bed.dots([(-105, -62), (105, -90)], 14)


@layout(Place.ROOM)
def drawers(scene: Scene, subject: str, scenery: str) -> None:
    """A chest of drawers opens on a landscape, with the subject on top."""
    scene.halo(270, 270, 200)
    pen = scene.at(0.92)
    Figure(subject, 280, 392, 200, 230).draw(pen.subject())
    pen.fill("M165 372H395V628h-12l-5 22h-14l-4-22H200l-4 22h-14l-5-22H165z")
    for x, y in ((280, 372), (205, 470), (345, 560)):
        if x != 280:
            pen.glow(x, y - 10, 110)
            for offset, size in ((-62, 62), (0, 44), (60, 56)):
                outside = abs(x + offset - 280) > 115
                Figure(scenery, x + offset, y + 6, size).draw(pen, "" if outside else FLAME)
        pen.fill(rectangle(x - 105, y, 210, 50), mix(SCARF, pen.colour, 0.3))
        pen.dots([(x - 50, y + 25), (x + 50, y + 25)], 10, FLAME)
    scene.witness(70, 668, 104, pose="point")


@layout(Place.ROOM)
def flooded(scene: Scene, raft: str, swimmer: str) -> None:
    """The room is under water; the witness floats on the furniture, above a swimmer."""
    scene.halo(220, 270, 170)
    pen = scene.at(0.95)
    afloat = Figure(raft, 225, 392, 210, 120, RIGHT)
    x, y = scene.witness(215, afloat.back(215) + 4, 92, pose="hold", pen=pen)
    pen.line(polyline([(x - 14, y - 26), (x + 78, 410)]), 4)
    afloat.draw(pen)
    waves(pen, 368, 62, colour="#58b8c8", alpha=0.5)
    pen.line(f"M0 368{'q34 19 62 0' * 9}", 2.5, LIGHT, 0.9)
    Figure(swimmer, 275, 520, 290, 180).centred().draw(pen.subject(), turn=6)
    pen.line("".join(circle(x, y, scene.between(3, 7)) for x, y in scene.scatter(12, 60, 400, 440, 640)), 1.4, LIGHT)
    pen.line("M500 250H420q-26 0-26 30M430 250v-20m-14 0h28", 12, COPPER)
    pen.line("M394 288V376", 7, LIGHT, 0.8)


@layout(Place.ROOM)
def ceiling(scene: Scene, subject: str, furniture: str) -> None:
    """The subject has walked up the wall and now lives on the ceiling."""
    scene.halo(260, 220, 240)
    pen = scene.at(0.95)
    pen.fill(rectangle(0, 0, 500, 70))
    above = pen.moved(500, 68, turn=180)
    Figure(subject, 190, 0, 235, 270, RIGHT).draw(above.subject())
    Figure(furniture, 375, 0, 100, 130).draw(above, SCARF)
    trail = (curve_point((330, 640), (490, 560), (425, 250), step / 9) for step in range(10))
    pen.fill("".join(ellipse(x + rank % 2 * 16, y, 5, 9) for rank, (x, y) in enumerate(trail)), alpha=0.55)
    ladder(pen, (210, 650), (228, 500), 26)
    scene.witness(226, 500, 96, pose="point")


@layout(Place.ROOM)
def trapdoor(scene: Scene, subject: str, light: str) -> None:
    """Under a trapdoor there is the open sky, and the subject is coming up from it."""
    pen = scene.at(0.92)
    pen.fill("M175 590L70 0H500L405 590z", LIGHT, 0.2)
    scene.halo(290, 440, 230)
    hole = "M180 575H400L445 680H135z"
    pen.fill("M180 575L160 450H420L400 575z", scene.tone(0.42))
    pen.line("M180 575L160 450H420L400 575M235 575L225 450M290 575V450M345 575L355 450", 3, scene.tone(0.6))
    below = pen.clipped(hole)
    below.fill(hole, "#78c0e8")
    cloud(below, 190, 672, 110, LIGHT)
    cloud(below, 400, 640, 90, LIGHT)
    pen.line(hole, 6)
    Figure(subject, 275, 460, 290).centred().draw(pen.subject(), turn=32)
    for x, y, size in ((140, 300, 40), (420, 250, 46), (215, 170, 34)):
        Figure(light, x, y, size).centred().draw(pen, SCARF, scene.between(-20, 20))
    scene.witness(85, 652, 104, pose="cheer")
