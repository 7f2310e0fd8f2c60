"""Something is hidden, shut in or seen through."""

from itertools import pairwise
from math import cos, dist, sin, tau

from cards.starter.art.backdrops import Place
from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import COPPER, FLAME, LIGHT, SCARF, mix
from cards.starter.art.pen import arch, circle, curve, ellipse, polyline, rectangle
from cards.starter.art.scene import WHOLE_CARD, Scene
from cards.starter.art.scenery import bare_tree, sparkles


@layout(Place.LAND)
def buried(scene: Scene, subject: str, comfort: str) -> None:
    """A cut through the earth: the witness digs, just above a lit chamber and its tenant."""
    scene.backlight(250, 190, 80)
    pen = scene.at(1.3)
    pen.fill("M0 270Q120 240 250 250T500 262V700H0z", scene.tone(0.84))
    pen.line("M0 270Q120 240 250 250T500 262", 14)
    pen.line("M0 330q130-26 260 0t240-6M0 665q130 20 260 0t240 8", 12, scene.tone(0.77))
    pen.dots(scene.scatter(40, 0, 290, 500, 700), 7, scene.tone(0.7))
    bare_tree(scene, pen, 410, 262, 74)
    bare_tree(scene, pen.moved(410, 262, turn=180), 0, 0, 46, 3)
    pen.fill("M235 242h46q4 60-8 104q-14 10-28 0q-12-50-10-104", scene.tone(0.3))
    pen.fill("M60 610Q30 420 200 384Q420 350 452 520Q460 620 400 626H100z", "url(#lamp)")
    Figure(subject, 285, 628, 270, 215).draw(pen.subject())
    Figure(comfort, 112, 622, 66).draw(pen, SCARF)
    x, y = scene.witness(190, 244, 84, pose="hold", pen=pen)
    Figure("spade", x + 14, y + 40, 52, facing=RIGHT).draw(pen)


@layout(Place.LAND | Place.ROOM)
def cage(scene: Scene, subject: str, key_holder: str) -> None:
    """The subject stays in a hanging cage whose door is open; someone small has the key."""
    scene.backlight(270, 320, 150)
    pen = scene.at(0.95)
    Figure(subject, 270, 468, 200, 225).draw(pen.subject())
    bars = (f"M{270 + gap} 470V260Q{270 + gap} 140 270 132" for gap in (-130, -92, -48, 0, 48, 92, 130))
    pen.line("".join(bars) + "M140 260H400", 2.6, scene.tone(0.7))
    pen.line("M270 0V96" + circle(270, 114, 16), 4)
    pen.fill("M126 466H414v12q-144 40-288 0z")
    pen.line("M140 462L62 490V346L140 318M88 480V337M114 471V328", 3.4, SCARF)
    thief = scene.standing(key_holder, 375, 92, 80, RIGHT).draw(scene.at(1))
    x, y = thief.nearest(440, thief.head[1] + 6)
    scene.at(0.99).glow(x + 10, y + 8, 50)
    Figure("key", x + 10, y + 8, 44).centred().draw(scene.at(1), SCARF)
    scene.witness(130, pose="point")


@layout(Place.LAND | Place.ROOM)
def thaw(scene: Scene, subject: str, warmth: str) -> None:
    """The subject is caught in a block of ice, and the witness brings a very small source of heat."""
    scene.halo(310, 430, 280)
    pen = scene.at(0.95)
    block = "M165 645L150 330L215 262L400 250L462 320L455 645z"
    pen.fill(block, "#d8f0f8", 0.92)
    Figure(subject, 308, 470, 255, 290).centred().draw(pen.subject(), mix(pen.colour, "#3878a8", 0.35), -7)
    pen.fill("M150 330L215 262L400 250L462 320L390 342L225 348zM390 342L462 320L455 645H400z", "#ffffff", 0.35)
    pen.line(block + "M150 330L225 348L390 342L462 320M180 440l50-56M184 476l26-30M350 620l40-44", 2.5, "#ffffff", 0.9)
    pen.fill("M152 332l6 44l8-40l6 26l8-22z", "#ffffff")
    scene.at(1).fill(ellipse(190, 648, 80, 7), "#d8f0f8", 0.7)
    x, y = scene.witness(82, size=98, pose="hold")
    scene.at(0.99).glow(x + 14, y - 16, 80)
    Figure(warmth, x + 14, y + 4, 44, facing=RIGHT).draw(scene.at(1), SCARF)


@layout(Place.LAND | Place.ROOM)
def keyhole(scene: Scene, subject: str, worn: str) -> None:
    """Seen through a keyhole, the subject is trying something on."""
    scene.halo(250, 330, 260)
    pen = scene.at(0.95)
    pen.fill("M130 650V560h20V500h24V452H326v48h24v60h20v90z", scene.tone(0.62))
    spied = Figure(subject, 250, 454, 220, 215).draw(pen.subject())
    x = spied.head[0] + 8
    Figure(worn, x, spied.back(x) + 9, 58).draw(pen, SCARF, -10)
    scene.witness(250, size=72, pose="cheer")
    hole = "M158 440A178 178 0 1 1 342 440L400 662H100z"
    door = scene.at(1.3)
    door.cut(WHOLE_CARD + hole)
    door.line(hole, 7, COPPER)
    door.line("M60 22H440q38 0 38 38V644q0 38-38 38H60q-38 0-38-38V60q0-38 38-38", 2.5, COPPER, 0.7)
    for x, y in ((58, 58), (442, 58), (58, 644), (442, 644)):
        door.disc(x, y, 11, COPPER)
        door.line(f"M{x - 8} {y - 5}l16 10", 2.5)


@layout(Place.LAND)
def neighbours(scene: Scene, *tenants: str) -> None:
    """A tall house shows a different tenant at each lit window; the witness is at the door."""
    scene.sun(70, 110, 30)
    scene.halo(80, 560, 150)
    pen = scene.at(0.9)
    pen.fill("M135 645L142 165H120L290 40L372 100V58h30v64l58 43H438L445 645z")
    pen.disc(290, 118, 17, FLAME)
    windows = ((218, 320), (362, 320), (218, 480), (362, 480))
    for (x, y), name in zip(windows, tenants, strict=True):
        pen.fill(arch(x, y, 116, 136), "url(#lamp)")
        Figure(name, x, y + 1, 96, 104, RIGHT if x < 290 else LEFT).draw(pen.subject())
        pen.line(f"M{x - 64} {y + 3}h128", 6, scene.tone(0.62))
    pen.fill(arch(215, 636, 60, 108), SCARF)
    pen.disc(198, 590, 3.5, FLAME)
    pen.fill(arch(362, 600, 70, 76), scene.tone(0.76))
    pen.dots([(352, 572), (372, 572)], 7, FLAME)
    scene.witness(88, size=88, pose="point")


@layout(Place.LAND | Place.ROOM)
def swallowed(scene: Scene, subject: str, furniture: str) -> None:
    """The witness is living comfortably in the subject's belly."""
    scene.backlight(250, 380, 190)
    pen = scene.at(0.95)
    host = scene.standing(subject, 250, 450, 440).draw(pen.subject())
    margin = max(margin for margin in range(3, 11) if host.inner_points(margin))
    x, y = max(host.inner_points(margin), key=lambda point: dist(point, host.head))
    radius = min(margin * host.cell, 88)
    chamber = arch(x, y + radius * 0.7, radius * 2, radius * 1.6)
    pen.line(chamber, 16)
    pen.fill(chamber, "url(#lamp)")
    room = pen.moved(x, y + radius * 0.7, radius / 80)
    room.line("M0-128v22", 1.5)
    room.fill("M-13-96a13 12 0 0 1 26 0z", SCARF)
    Figure(furniture, 34, 1, 70, 76).draw(room)
    scene.witness(-44, 1, 68, pose="hold", pen=room)


@layout(Place.LAND | Place.ROOM)
def web(scene: Scene, subject: str, *others: str) -> None:
    """A spider's web across the sky has caught far more than flies."""
    scene.backlight(255, 270, 130)
    pen = scene.at(0.92)
    angles = [step * tau / 11 + 0.2 for step in range(12)]
    silk = "".join(polyline([(255, 270), (255 + 460 * cos(a), 270 + 460 * sin(a))]) for a in angles[:-1])
    for radius in range(50, 260, 34):
        knots = [(255 + radius * cos(a), 270 + radius * sin(a)) for a in angles]
        for start, end in pairwise(knots):
            silk += curve(start, (255 + (start[0] + end[0] - 510) * 0.45, 270 + (start[1] + end[1] - 540) * 0.45), end)
    pen.line(silk, 1.1, scene.tone(0.72))
    Figure(subject, 255, 270, 175).centred().draw(pen.subject(), turn=24)
    for (x, y), name in zip(((125, 190), (395, 225), (135, 400)), others, strict=False):
        Figure(name, x, y, 72).centred().draw(pen, SCARF, scene.between(-40, 40))
    pen.line("M370 400V510", 1.2)
    Figure("spider", 370, 520, 70).centred().draw(pen)
    scene.witness(255, size=88, pose="point")


@layout(Place.LAND | Place.ROOM)
def parcel(scene: Scene, subject: str) -> None:
    """A crate far too small for the subject has just been delivered."""
    scene.backlight(300, 330, 150)
    pen = scene.at(0.95)
    Figure(subject, 305, 585, 300, 400).draw(pen.subject())
    pen.fill("M205 520H405V648H205zM205 522L150 478l8-10l58 46zM405 522l58-40l-7-11l-60 43z", COPPER)
    pen.line("M305 524V646M208 585H402", 13, SCARF)
    pen.line("M305 585q-50-46-46-8q2 14 46 8q50-46 46-8q-2 14-46 8", 6, mix(SCARF, pen.colour, 0.3))
    pen.dots([(x, 542) for x in (226, 246, 266)], 8)
    pen.moved(372, 618, turn=-10).fill(rectangle(-20, -13, 40, 26), LIGHT)
    sparkles(pen, scene.scatter(9, 130, 170, 470, 440), 6, FLAME)
    x, y = scene.witness(88, size=96, pose="hold")
    Figure("letter", x + 10, y + 6, 30).draw(scene.at(1), LIGHT, -15)
