"""Someone or something is the wrong size."""

from dataclasses import replace
from math import dist

from cards.starter.art.backdrops import Place
from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import FLAME, LIGHT, SCARF
from cards.starter.art.pen import Point, arch, circle, curve, polyline, rectangle
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import bare_tree, birds, cloud, houses, ladder, smoke, waves


@layout(Place.LAND)
def keeper(scene: Scene, subject: str, thing: str) -> None:
    """A giant stands in the mist, under shining things that hang from threads."""
    scene.halo(280, 400, 320)
    Figure(subject, 295, 644, 370, 380).draw(scene.at(0.86).subject())
    scene.mist(0.86, 520, 170, 0.45)
    scene.witness(88, size=80, pose="point")
    pen = scene.at(0.9)
    for x, y in ((75, 250), (170, 150), (270, 105), (360, 170), (440, 235)):
        pen.glow(x, y, 66)
        pen.line(f"M{x} 0V{y}", 1)
        Figure(thing, x, y, 58).centred().draw(pen, turn=scene.between(-20, 20))


@layout(Place.LAND)
def carrier(scene: Scene, subject: str, flown: str) -> None:
    """A giant carries a town on its back, and the town flies things on strings."""
    scene.backlight(345, 335, 115)
    giant = scene.standing(subject, 290, 350, 300)
    houses(scene, scene.at(0.7), 275, 345, lambda x: giant.back(x) - 24, 38, 0.5)
    pen = scene.at(0.95)
    houses(scene, pen, 245, 375, lambda x: giant.back(x) + 6, 30, 0.6)
    giant.draw(pen.subject())
    for x, y, size in ((110, 200, 66), (220, 115, 54), (365, 90, 44)):
        toy = Figure(flown, x, y, size).centred()
        scene.at(0.6).line(curve(toy.nearest(x, y), (x, 280), (305, giant.back(305))), 0.9, scene.tone(0.8))
        toy.draw(pen, SCARF)
    scene.witness(68, size=76, pose="point")


@layout(Place.LAND)
def dwelling(scene: Scene, subject: str) -> None:
    """A giant object has a door, lit windows and a smoking chimney; the witness has come to call."""
    scene.backlight(300, 370, 150)
    pen = scene.at(0.92)
    home = Figure(subject, 300, 650, 340, 370)
    flue = home.back(335)
    smoke(pen, 335, flue - 40, 22, -1)
    pen.fill(f"M326 {flue + 20:.0f}v-58h-4v-8h26v8h-4v58z")
    home.draw(pen.subject(), eye="")
    inner = home.inner_points(3)
    door_x = min(inner, key=lambda point: dist(point, (270, 700)))[0]
    windows: list[Point] = []
    for point in sorted(inner, key=lambda point: point[1]):
        if all(dist(point, other) > 66 for other in [*windows, (door_x, 600)]) and point[1] < 600:
            windows.append(point)
    for x, y in windows[:8]:
        pen.fill(arch(x, y + 15, 22, 30), FLAME)
        pen.line(f"M{x:.0f} {y - 15:.0f}v30m-11-14h22", 2)
    pen.glow(door_x, 615, 70)
    pen.fill(arch(door_x, 645, 38, 70), SCARF)
    pen.disc(door_x + 11, 612, 2.6, FLAME)
    scene.witness(85, size=84, pose="walk")


@layout(Place.LAND)
def looming(scene: Scene, subject: str, lure: str) -> None:
    """A colossus rises behind the horizon; the witness holds up something tiny."""
    scene.halo(250, 260, 380)
    colossus = Figure(subject, 0, 110, 640, 680).hanging()
    above_horizon = scene.at(0.125).clipped(rectangle(0, 0, 500, 540))
    replace(colossus, x=55 + colossus.width / 2).draw(above_horizon.subject(), scene.tone(0.86))
    scene.mist(0.125, 400, 200, 1)
    birds(scene, scene.at(0.7), 90, 90, 5)
    x, y = scene.witness(130, size=96, pose="point")
    scene.at(0.99).glow(x + 8, y - 16, 70)
    Figure(lure, x + 8, y + 3, 42).draw(scene.at(1), SCARF)


@layout(Place.LAND)
def stilts(scene: Scene, subject: str) -> None:
    """The subject strides above the clouds on endless thin legs."""
    scene.backlight(270, 165, 118)
    pen = scene.at(0.95)
    body = Figure(subject, 270, 250, 210, 175)
    for across, knee, foot in ((-0.3, -50, -20), (-0.15, -6, 20), (0.18, -12, -6), (0.33, 16, 50)):
        x, y = body.nearest(270 + across * body.width, 260)
        pen.line(polyline([(x, y - 4), (x + knee, 430)]), 7)
        pen.line(polyline([(x + knee, 430), (x + foot, 634)]), 4.5)
        pen.disc(x + knee, 430, 6)
        pen.fill(f"M{x + foot + 7:.0f} {scene.ground(x + foot) + 2:.0f}v-28h-13v16q-16 2-16 12z", SCARF)
    body.draw(pen.subject())
    cloud(pen, 140, 350, 170, LIGHT)
    cloud(scene.at(0.5), 400, 330, 150, LIGHT)
    scene.witness(80, size=76, pose="point")


@layout(Place.LAND | Place.ROOM)
def clockwork(scene: Scene, subject: str) -> None:
    """The subject has cogs inside and a key in its back, which the witness climbs up to turn."""
    scene.backlight(255, 370, 160)
    pen = scene.at(0.92)
    toy = scene.standing(subject, 230, 330, 300)
    back = toy.back(275)
    key = pen.moved(275, back + 8, turn=10)
    key.line("M0 0V-66M-14-24h28", 10, SCARF)
    key.line(circle(-26, -78, 22) + circle(26, -78, 22), 11, SCARF)
    toy.draw(pen.subject())
    x, y = min(toy.inner_points(4), key=lambda point: dist(point, (255, back + 70)))
    for across, down, size in ((-14, -4, 50), (24, 14, 36)):
        Figure("gear", x + across, y + down, size).centred().draw(pen, FLAME, across)
        pen.disc(x + across, y + down, size / 7)
    ladder(pen, (440, 650), (362, back), 22)
    scene.witness(362, back, 76, LEFT, "point")


@layout(Place.LAND)
def bridge(scene: Scene, span: str, walker: str) -> None:
    """A giant object lies across a ravine, and serves as a bridge."""
    scene.backlight(250, 270, 125)
    for y, length, depth in ((590, 36, 0.3), (630, 48, 0.42), (668, 60, 0.56)):
        waves(scene.at(1), y, length, colour=scene.tone(depth))
    pen = scene.at(1.1)
    pen.fill("M0 398H112l-8 40l14 36l-22 50l10 60l-26 50l6 66H0zM500 398H388l10 46l-16 40l24 56l-6 50l24 60l-4 50H500z")
    bare_tree(scene, pen, 478, 402, 56)
    deck = Figure(span, 255, 402, 370, 200)
    deck = replace(deck, y=804 - max(deck.belly(105), deck.belly(395)))
    deck.draw(pen.subject())
    Figure(walker, 270, deck.back(270) + 3, 96, 100, RIGHT).draw(pen)
    scene.witness(36, 399, 76, pose="point", pen=pen)
    birds(scene, pen, 250, 500)


@layout(Place.LAND | Place.ROOM)
def seesaw(scene: Scene, lifted: str, weight: str) -> None:
    """On a seesaw, something tiny outweighs a giant."""
    scene.backlight(320, 330, 140)
    pen = scene.at(0.95)
    pen.fill("M195 650L235 535L275 650z")
    plank = pen.moved(235, 535, turn=-27)
    plank.line("M-205 0H235", 10)
    Figure(lifted, 150, -3, 220, 230).draw(plank.subject())
    plank.glow(-170, -28, 80)
    Figure(weight, -170, -4, 54, facing=RIGHT).draw(plank, SCARF)
    pen.disc(235, 535, 5, FLAME)
    scene.witness(400, facing=LEFT, pose="cheer")


@layout(Place.LAND)
def passer_by(scene: Scene, dropped: str) -> None:
    """Only the legs of a giant are in sight, and what fell from a pocket; the witness calls out."""
    scene.halo(230, 470, 260)
    for depth, x, turn in ((0.7, 405, -5), (0.92, 290, 5)):
        leg = scene.at(depth).moved(x, 640, 0.82, turn)
        leg.fill("M-64-800H66L40-150H-44z")
        leg.fill(rectangle(-36, -152, 68, 66), SCARF)
        leg.line("M-35-134h66M-35-112h66", 7, LIGHT)
        leg.fill("M-40-92H38q6 34 50 42q52 6 52 50H4l-4-12l-6 12h-40z")
        leg.line("M20-76l16-6M28-62l16-8M40-52l14-8", 3, FLAME)
    cloud(scene.at(0.93), 290, 190, 230, LIGHT)
    cloud(scene.at(0.93), 410, 130, 170, LIGHT)
    scene.standing(dropped, 178, 120, 160).draw(scene.at(0.95).subject(), turn=-8)
    scene.witness(78, size=74, pose="cheer")


@layout(Place.LAND)
def tethered(scene: Scene, subject: str, guard: str) -> None:
    """A giant hovers, pegged down by red ropes that tiny guards watch over; the witness cuts one."""
    scene.backlight(260, 270, 165)
    pen = scene.at(0.95)
    captive = Figure(subject, 260, 275, 340, 290).centred()
    for peg in (195, 270, 360, 450):
        x = 150 + peg * 0.42
        pen.line(polyline([(peg, scene.ground(peg) - 10), captive.nearest(x, 300)]), 1.8, SCARF)
        pen.line(f"M{peg} {scene.ground(peg) - 14:.0f}v20", 5)
    start = captive.nearest(170, 300)
    pen.line(f"M{start[0]:.0f} {start[1]:.0f}q-70 40-60 100t-40 70", 1.8, SCARF)
    captive.draw(pen.subject(), turn=5)
    for x in (232, 315, 402):
        scene.standing(guard, x, 46).draw(scene.at(1))
    x, y = scene.witness(80, pose="point")
    Figure("scissors", x + 10, y + 6, 38, facing=RIGHT).draw(scene.at(1))


@layout(Place.LAND | Place.ROOM)
def supper(scene: Scene, guest: str, dish: str) -> None:
    """The witness is at table with a huge guest, under a lamp that hangs from nowhere."""
    scene.halo(290, 450, 280)
    pen = scene.at(0.95)
    pen.fill("M178 262L60 640H380L222 262z", LIGHT, 0.22)
    pen.glow(200, 262, 110)
    pen.disc(200, 262, 13, LIGHT)
    pen.line("M200 0V230", 2)
    pen.fill("M162 262a38 36 0 0 1 76 0z", SCARF)
    scene.standing(guest, 375, 250, 350).draw(pen.subject())
    pen.line("M195 560V642M170 644h50M76 644V520M76 590h44V644", 6)
    pen.fill(f"M138 552H252l8 36{'q-13 10-26 0' * 5}z", SCARF)
    Figure(dish, 198, 553, 68).draw(pen)
    scene.witness(94, 586, 96 if scene.has_person else 70, pose="sit")
