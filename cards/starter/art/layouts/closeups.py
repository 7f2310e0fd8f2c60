"""Small things seen from very near, and what the dark keeps."""

from itertools import cycle
from math import cos, sin

from cards.starter.art.backdrops import Place
from cards.starter.art.figures import RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import COPPER, FLAME, LIGHT, SCARF, mix
from cards.starter.art.pen import arch, circle, ellipse, polyline
from cards.starter.art.scene import WHOLE_CARD, Scene
from cards.starter.art.scenery import ladder, pines, stars


@layout(Place.LAND | Place.ROOM)
def in_mind(scene: Scene, subject: str, escaping: str) -> None:
    """A huge head in profile has a lit room inside; its skylight is open, and thoughts are getting out."""
    scene.backlight(250, 340, 200)
    pen = scene.at(1.3)
    pen.fill(
        "M130 700Q190 660 200 600Q196 572 160 574Q112 580 112 545Q118 526 104 516Q98 508 110 502Q94 494 104 484"
        "Q110 474 100 468Q72 462 82 444Q108 410 106 388Q90 350 108 300Q140 205 270 205Q430 210 436 370"
        "Q434 450 380 510Q360 560 384 620Q440 650 470 700z"
    )
    pen.line("M128 398q16 14 36 2M134 404l-4 8M146 407v9M158 404l4 8", 2.6, FLAME)
    pen.fill(arch(292, 450, 200, 205), "url(#lamp)")
    Figure(subject, 276, 451, 135, 150).draw(pen.subject())
    pen.fill("M200 612Q290 640 378 596L392 630Q470 610 500 640V690Q450 650 388 660Q290 682 182 646z", SCARF)
    ladder(pen, (372, 450), (352, 170), 16)
    for x, y, size in ((300, 140, 44), (215, 110, 56), (112, 105, 68)):
        Figure(escaping, x, y, size).centred().draw(pen, SCARF, 12)


@layout(Place.LAND | Place.ROOM)
def magnifier(scene: Scene, subject: str, companion: str) -> None:
    """A magnifying glass shows who lives on a single leaf."""
    scene.halo(260, 300, 320)
    pen = scene.at(0.95)
    pen.line("M420 650Q440 500 380 400", 7)
    for x, y, turn in ((424, 560, -30), (420, 510, -150)):
        pen.moved(x, y, turn=turn).fill("M0 0q34-28 76 0q-40 26-76 0")
    lens = circle(275, 270, 172)
    inside = pen.clipped(lens)
    inside.fill(lens, "url(#lamp)")
    inside.fill("M110 340Q260 310 450 370Q300 470 110 340", scene.tone(0.6))
    inside.line("M120 343Q280 378 450 372M200 358l50-18M260 368l56-18M230 364l40 32M300 372l40 30", 2, scene.tone(0.3))
    Figure(subject, 300, 345, 175, 180).draw(inside.subject())
    Figure(companion, 172, 340, 62, facing=RIGHT).draw(inside, SCARF)
    pen.line("M140 220a145 145 0 0 1 80-84", 7, "#ffffff", 0.8)
    pen.line(lens, 14)
    pen.line(lens, 2, COPPER)
    pen.line(polyline([(196, 428), scene.witness(110, size=108, pose="point")]), 13)


@layout(Place.LAND)
def dandelion(scene: Scene, *passengers: str) -> None:
    """The seeds of a giant dandelion blow away, each with a passenger."""
    scene.nightfall(0.1, 0.3)
    scene.halo(320, 280, 280)
    pen = scene.at(0.95)
    pen.line("M95 650Q70 540 120 430", 7)
    pen.glow(120, 425, 150)
    tuft = "M0 0V-62M-16-74L0-62L16-74M-9-80L0-62L9-80M0-62V-82"
    for turn in range(95, 375, 20):
        pen.moved(120, 425, 1.15, turn).line(tuft, 1.4, LIGHT)
    pen.disc(120, 425, 17)
    for (x, y, size), name in zip(((260, 370, 62), (215, 190, 80), (375, 215, 125), (410, 440, 70)), cycle(passengers)):
        passenger = Figure(name, x, y, size).hanging()
        seed = pen.moved(x, passenger.back(x) + 3, 0.5 + size / 100, 12)
        seed.line("M0 0V-62", 1.2)
        seed.line("".join(f"M0-62l{32 * sin(ray / 4):.0f} {-26 * cos(ray / 4):.0f}" for ray in range(-6, 7)), 1, LIGHT)
        passenger.draw(pen.subject(), turn=6)
    scene.witness(215, facing=RIGHT, pose="cheer")


@layout(Place.LAND | Place.ROOM)
def in_the_dark(scene: Scene, subject: str) -> None:
    """A lantern makes one pool of light, on the subject; all around, eyes are open."""
    pen = scene.at(1.3)
    pen.fill(WHOLE_CARD, alpha=0.86)
    for radius, alpha in ((250, 0.08), (222, 0.16)):
        pen.disc(255, 470, radius, FLAME, alpha)
    pen.disc(255, 470, 196, "url(#lamp)")
    for x, y, size in ((75, 90, 1.3), (215, 160, 0.8), (385, 95, 1.9), (440, 235, 0.9), (60, 245, 0.7), (255, 55, 0.6)):
        eyes = pen.moved(x, y, size, scene.between(-16, 16))
        eyes.fill("M-26 0q10-13 20 0q-10 10-20 0M6 0q10-13 20 0q-10 10-20 0", FLAME)
        eyes.line("M-16-4v6M16-4v6", 3.4)
    pen.fill("M0 606Q250 584 500 606V700H0z")
    Figure(subject, 312, 599, 195, 240).draw(pen.subject())
    hand_x, hand_y = scene.witness(140, 599, 104, pose="point" if scene.has_person else "stand", pen=pen)
    Figure("lantern", hand_x + 3, hand_y - 4, 46).hanging().draw(pen, SCARF)


@layout(Place.LAND)
def night_umbrella(scene: Scene, subject: str) -> None:
    """It is broad day, except under a great umbrella, where the subject has the night to itself."""
    scene.sun(75, 85, 38)
    pen = scene.at(0.95)
    shade = "M120 250H460L490 660H90z"
    night = pen.clipped(shade)
    night.fill(shade, "#1c2458")
    stars(scene, night, 30, 250, 620)
    night.disc(275, 530, 130, LIGHT, 0.12)
    night.disc(275, 530, 108, LIGHT)
    scene.standing(subject, 275, 175, 175).draw(pen.subject())
    pen.line("M290 105V250M290 250L420 600q8 30-18 32", 5, COPPER)
    pen.fill(f"M115 256a175 135 0 0 1 350 0{'q-35-26-70 0' * 5}", SCARF)
    pen.line(
        "M290 122Q200 160 185 254M290 122Q260 170 255 254M290 122Q320 170 325 254M290 122Q380 160 395 254",
        1.6,
        alpha=0.4,
    )
    scene.witness(52, size=84, pose="point")


@layout(Place.LAND)
def tracks(scene: Scene, subject: str) -> None:
    """Huge footprints cross the plain and end at someone very small."""
    scene.backlight(320, 235, 85)
    pen = scene.at(0.9)
    pen.fill("M0 330Q200 285 330 296T500 310V700H0z", mix(scene.palette.horizon, scene.palette.shade, 0.14))
    pen.fill("M0 470Q250 400 500 450V700H0z", scene.palette.shade, 0.12)
    pines(pen.group(colour=scene.tone(0.5)), [(30, 330), (62, 322), (92, 318), (470, 312)], 70)
    toes = ((-62, -20), (-24, -38), (24, -38), (62, -20))
    paw = "M-58 30Q-50-8 0-10Q50-8 58 30Q50 54 0 44Q-50 54-58 30z"
    paw += "".join(f"{ellipse(x, y, 18, 14)}M{x - 5} {y - 17}l{5 + x / 8} -18L{x + 5} {y - 17}z" for x, y in toes)
    for x, y, scale in ((300, 570, 1.5), (185, 462, 0.95), (310, 400, 0.62), (258, 352, 0.38), (322, 322, 0.22)):
        pen.moved(x, y, scale * 0.9, 4).fill(paw, scene.tone(0.6))
    Figure(subject, 320, 299, 92, facing=RIGHT).draw(pen.subject())
    scene.witness(105, size=112, pose="point")
