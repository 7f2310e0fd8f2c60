"""Games, lessons and performances that go their own way."""

from itertools import pairwise

from cards.starter.art.backdrops import Place
from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import COPPER, FLAME, LIGHT, SCARF, mix
from cards.starter.art.pen import circle, ellipse, polyline, rectangle
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import sparkles


@layout(Place.LAND | Place.ROOM)
def hoop(scene: Scene, before: str, after: str) -> None:
    """One creature leaps into a hoop, and another comes out."""
    scene.backlight(250, 320, 170)
    pen = scene.at(0.95)
    pen.glow(255, 330, 200)
    pen.line("M255 180a44 150 0 0 0 0 300", 10, mix(SCARF, pen.colour, 0.35))
    entering, leaving = pen.clipped(rectangle(255, 0, 245, 700)), pen.clipped(rectangle(0, 0, 255, 700))
    Figure(before, 325, 340, 250, 220).centred().draw(entering.subject(), turn=8)
    Figure(after, 175, 325, 270, 230).centred().draw(leaving.subject(), turn=-4)
    pen.fill(ellipse(258, 330, 16, 140), LIGHT, 0.9)
    pen.line("M255 180a44 150 0 0 1 0 300", 10, SCARF)
    pen.line("M255 480V644M220 646h70", 7)
    sparkles(pen, scene.scatter(12, 170, 150, 320, 500), 7)
    scene.witness(380, size=104, facing=LEFT, pose="cheer")


@layout(Place.LAND)
def chess(scene: Scene, subject: str, rival: str) -> None:
    """The land is a chessboard, a hand comes down from the sky, and the pieces are not all pieces."""
    scene.backlight(250, 370, 135)
    pen = scene.at(1.1)
    pen.fill(rectangle(0, 480, 500, 220), scene.tone(0.1))
    rows = (480, 498, 524, 562, 618, 700)
    squares = ""
    for row, (far, near) in enumerate(pairwise(rows)):
        for column in range(-6 + row % 2, 6, 2):
            corners = ((column, far), (column + 1, far), (column + 1, near), (column, near))
            squares += polyline((250 + file * (y - 380) / 2, y) for file, y in corners)
    pen.fill(squares, scene.tone(0.45))
    for x, y, size in ((60, 512, 74), (445, 506, 66), (150, 492, 50)):
        Figure("pawn", x, y, size).draw(pen, scene.tone(0.72))
    for name, x, y, size, facing in ((subject, 325, 590, 205, LEFT), (rival, 105, 655, 115, RIGHT)):
        piece = pen.subject() if name == subject else pen
        Figure(name, x, y - size * 0.12, size, size * 1.1, facing).draw(piece)
        pen.moved(x, y, size / 100).fill("M-48 4q0-9 6-10v-8h84v8q6 1 6 10z", SCARF if name == rival else "")
    pen.fill("M262 0H378L362 130H286z")
    Figure("hand", 312, 205, 170).centred().draw(pen, turn=180)
    pen.fill(rectangle(278, 108, 92, 22), SCARF)


@layout(Place.LAND)
def carousel(scene: Scene, runaway: str, *mounts: str) -> None:
    """One mount has broken free of the merry-go-round."""
    scene.backlight(150, 215, 105)
    pen = scene.at(0.95)
    pen.glow(320, 510, 230)
    pen.fill(rectangle(180, 420, 280, 200), "url(#lamp)", 0.85)
    pen.fill(f"M165 420Q270 390 320 315Q370 390 475 420v14{'q-15.5 20-31 0' * 10}z", SCARF)
    pen.fill("M320 315Q300 390 262 420h38zM320 315Q340 390 378 420h-38z", LIGHT)
    pen.line("M320 318V285M182 440V620M458 440V620M310 440V620M400 440V620M232 440v40l-8 10M232 620v-36l8-10", 4)
    pen.dots(((x, 424) for x in range(180, 470, 20)), 5, FLAME)
    pen.fill("M170 612H470v14h10v24H160V626h10z")
    for x, name in zip((310, 400), mounts, strict=True):
        Figure(name, x, 480 + x / 7, 80).centred().draw(pen)
    pen.dashed(1, 10).line("M222 530Q90 500 150 300", 3.5, SCARF)
    pen.line("M178 120L132 290", 4)
    Figure(runaway, 152, 210, 185, 160).centred().draw(pen.subject(), turn=16)
    scene.witness(80, pose="cheer")


@layout(Place.LAND)
def paper_plane(scene: Scene, subject: str) -> None:
    """The subject rides a paper plane that has just looped the loop."""
    scene.nightfall(0.1, 0.25)
    scene.halo(280, 220, 220)
    pen = scene.at(0.95)
    x, y = scene.witness(400, facing=LEFT, pose="point")
    trail = f"M{x:.0f} {y:.0f}C250 560 90 540 130 460C170 400 260 480 190 510C90 540 10 400 110 352"
    pen.dashed(7, 11).line(trail, 2.6, SCARF)
    plane = pen.moved(280, 305, turn=-14)
    plane.fill("M195 0L-150-52L-110-4z", mix(LIGHT, scene.palette.shade, 0.25))
    Figure(subject, -30, 4, 175, 180, RIGHT).draw(plane.subject())
    plane.fill("M195 0L-118 62L-110-2z", mix(LIGHT, scene.palette.shade, 0.45))
    plane.fill("M195 0L-175 34L-110-4z", "#ffffff")
    plane.line("M-130 18L90 4M-110 8L60 2", 1.2, scene.palette.shade, 0.6)


@layout(Place.ROOM | Place.LAND)
def lesson(scene: Scene, teacher: str, topic: str, pupil: str) -> None:
    """At a blackboard, the teacher explains something that the pupils will hardly use."""
    scene.halo(250, 520, 270)
    pen = scene.at(0.95)
    board = rectangle(105, 130, 300, 235)
    pen.line("M160 130L140 0M350 130L370 0", 2)
    pen.fill(board, scene.tone(0.9))
    pen.line(board, 9, COPPER)
    Figure(topic, 240, 250, 165, 160).centred().draw(pen, LIGHT, eye=pen.colour)
    pen.line(
        "M130 335q30 14 70 6m-12-9l12 9l-13 7M340 300q40-50 20-120m-10 14l10-14l13 11" + circle(145, 170, 14),
        2.4,
        LIGHT,
        0.8,
    )
    master = scene.standing(teacher, 375, 175, 225).draw(pen.subject())
    pen.line(polyline([master.nearest(300, 500), (285, 340)]), 4, SCARF)
    for x in (78, 160, 240):
        pen.line(f"M{x - 26} 606h52M{x - 18} 606l-4 40M{x + 18} 606l4 40", 6)
        Figure(pupil, x, 605, 70, facing=RIGHT).draw(pen)
