"""Shadows, mirrors and pictures tell another story."""

from cards.starter.art.backdrops import Place
from cards.starter.art.backdrops.indoors import SKIRTING
from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import COPPER, FLAME, LIGHT, SCARF
from cards.starter.art.pen import curve_point, ellipse, polyline, rectangle
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import cloud


@layout(Place.ROOM)
def shadow(scene: Scene, subject: str, shade: str) -> None:
    """By candlelight, the subject casts the shadow of something else."""
    wall = scene.at(0.5)
    cast = Figure(shade, 275, SKIRTING + 4, 370, 450).draw(wall, scene.tone(0.72))
    foot = cast.nearest(275, 620)[0]
    wall.fill(f"M165 664L{foot - 14:.0f} {SKIRTING}h34L245 664z", scene.tone(0.66), 0.7)
    pen = scene.at(1)
    pen.glow(85, 570, 190)
    pen.fill(ellipse(160, 655, 130, 36), FLAME, 0.5)
    Figure("candle", 85, 668, 120).draw(pen, LIGHT)
    Figure(subject, 185, 670, 105, 96).draw(pen.subject())


@layout(Place.ROOM | Place.LAND)
def mirror(scene: Scene, subject: str, reflected: str) -> None:
    """A tall mirror shows the subject something else."""
    scene.halo(130, 560, 150)
    pen = scene.at(0.95)
    glass = ellipse(325, 385, 118, 205)
    pen.glow(325, 385, 270, 0.7)
    inside = pen.clipped(glass)
    inside.fill(glass, "url(#lamp)")
    inside.fill("M200 545q120-30 250 0v60H200z", COPPER)
    Figure(reflected, 325, 536, 195, 280).draw(inside.subject(), scene.tone(0.85))
    inside.line("M235 310l90-100M240 345l50-56", 7, "#ffffff", 0.5)
    pen.line(glass, 13)
    pen.line(glass, 2, COPPER)
    pen.line("M198 385h-6V644m-18 2h36M452 385h6V644m-18 2h36M192 615H458M300 176q25-44 50 0", 8)
    scene.standing(subject, 112, 125, 135, RIGHT).draw(pen)


@layout(Place.ROOM)
def leaking_picture(scene: Scene, subject: str, painted: str) -> None:
    """The sea pours out of a painting, and takes the subject with it."""
    pen = scene.at(0.9).moved(270, 250, turn=-7)
    canvas = rectangle(-140, -110, 280, 220)
    pen.line("M-90-110L0-165L90-110", 2)
    pen.fill(canvas, "url(#lamp)")
    pen.disc(-60, -40, 30, "#ffffff", 0.8)
    Figure(painted, 55, 44, 115, 125).draw(pen)
    sea = "#5cb0c0"
    pen.fill(f"M-140 30{'q20 14 40 0' * 7}V110H-140z", sea)
    pen.line(canvas, 18)
    pen.line(canvas, 3, COPPER)
    flood = scene.at(0.92)
    flood.fill(
        "M150 335H265Q250 480 275 590Q440 590 470 635Q400 690 200 680Q40 670 50 630Q70 596 150 592Q130 460 150 335", sea
    )
    flood.line(
        "M172 345q-12 110 0 230M205 380q-6 80 2 170M240 345q-8 110 8 230M110 630q60 20 120 8M290 650q70 6 120-12",
        2.5,
        LIGHT,
        0.8,
    )
    flood.dots(scene.scatter(16, 130, 578, 290, 608), 11, LIGHT)
    Figure(subject, 222, 470, 150, 140).centred().draw(flood.subject(), turn=-28)
    scene.witness(400, 640, 104, LEFT, "cheer")


@layout(Place.ROOM | Place.LAND)
def pop_up(scene: Scene, subject: str, setting: str) -> None:
    """The story stands up out of a giant open book."""
    scene.backlight(280, 370, 150)
    pen = scene.at(0.95)
    pen.glow(280, 520, 240)
    Figure(setting, 370, 566, 160, 300).draw(pen, scene.tone(0.55))
    pen.fill("M100 618H460v26H300q-20 12-40 0H100z", SCARF)
    pen.fill("M280 600Q210 530 128 566L108 626Q210 606 280 636Q350 606 452 626L432 566Q350 530 280 600", LIGHT)
    pen.line(
        "M280 602v32M120 612q90-26 156 14M440 612q-90-26-156 14M126 598q84-30 150 18M434 598q-84-30-150 18", 1.3, COPPER
    )
    Figure(subject, 232, 570, 215, 280).draw(pen.subject())
    for x, y, turn in ((150, 210, -20), (250, 150, 15), (365, 190, 35), (320, 90, -10)):
        pen.moved(x, y, turn=turn).fill("M0 0q-14-18-34-12l4 20q18-6 30 4q12-10 30-4l4-20q-20-6-34 12", LIGHT)
    scene.witness(62, size=88, pose="point")


@layout(Place.ROOM | Place.LAND)
def puppeteer(scene: Scene, master: str) -> None:
    """The witness is a marionette, worked from a cloud by an unlikely master; one string has snapped."""
    scene.backlight(290, 170, 115)
    scene.halo(220, 520, 170)
    pen = scene.at(0.95)
    holder = Figure(master, 315, 262, 185, 185).draw(pen.subject())
    cloud(pen, 335, 312, 220, LIGHT)
    pen.line(polyline([holder.nearest(215, 215), (200, 262)]), 3)
    pen.line("M140 272L262 252M182 236l36 52", 7, SCARF)
    x, y = scene.witness(200, 612, 150, pose="cheer")
    pen.line(polyline([(258, 253), (x, y)]) + polyline([(200, 262), (203, y + 10)]), 1.3)
    pen.line("M144 272q-6 70-22 100t6 44M164 470q-14-20-4-36", 1.3)


@layout(Place.LAND)
def cloud_gazing(scene: Scene, subject: str, dream: str) -> None:
    """The subject looks up at a cloud that has the very shape of its dream."""
    scene.nightfall(0.1, 0.5)
    pen = scene.at(0.9)
    vision = Figure(dream, 275, 215, 320, 270).centred()
    vision.draw(pen, LIGHT, eye=scene.palette.middle)
    for x, y, width in ((170, vision.y + 18, 190), (370, vision.y + 12, 200), (275, vision.y + 30, 230)):
        cloud(pen, x, y, width, LIGHT)
    scene.halo(160, 560, 190)
    dreamer = scene.standing(subject, 160, 150, 140, RIGHT).draw(pen.subject())
    start = (dreamer.head[0] + 14, dreamer.top - 14)
    for share, radius in ((0, 5), (0.35, 8), (0.75, 13)):
        pen.disc(*curve_point(start, (270, 470), (275, vision.y + 40), share), radius, LIGHT)
    scene.witness(390, facing=LEFT, pose="point")


@layout(Place.LAND | Place.ROOM)
def disguise(scene: Scene, subject: str, crowd: str) -> None:
    """The subject joins a crowd of others, holding up their picture as a mask."""
    scene.backlight(280, 400, 150)
    pen = scene.at(0.95)
    impostor = scene.standing(subject, 335, 280, 400).draw(pen.subject())
    x, y = impostor.head[0] - 62, impostor.head[1] - 20
    pen.line(polyline([(x, y), impostor.nearest(x + 60, y + 120)]), 4)
    pen.disc(x, y, 54, SCARF)
    pen.disc(x, y, 48, LIGHT)
    Figure(crowd, x, y, 68).centred().draw(pen)
    for x, size in ((58, 66), (122, 54), (178, 46)):
        scene.standing(crowd, x, size, facing=RIGHT).draw(scene.at(1))
