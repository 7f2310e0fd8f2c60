"""Something grows, hatches or is made where it should not."""

from itertools import cycle
from math import sin

from cards.starter.art.backdrops import Place
from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import COPPER, FLAME, LIGHT, SCARF, mix
from cards.starter.art.pen import curve, curve_point, polyline, rectangle
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import sparkles, stars


@layout(Place.LAND | Place.ROOM)
def orchard(scene: Scene, fruit: str, windfall: str) -> None:
    """A tree bears things; what has fallen from it is something else."""
    scene.backlight(275, 300, 175)
    pen = scene.at(0.92)
    pen.fill("M245 650q26-60 18-170l-8-90h34l-2 90q-2 110 30 170z")
    boughs = ((85, 300), (135, 185), (235, 120), (345, 140), (435, 230), (410, 365), (150, 400), (300, 245))
    for x, y in boughs:
        start, bend = (274, 410 + (y > 350) * 70), (274 + (x - 274) * 0.3, y - 10)
        pen.line(curve(start, bend, (x, y)), 6)
        for share in (0.55, 0.7, 0.85, 1):
            twig = pen.moved(*curve_point(start, bend, (x, y), share), turn=scene.between(-70, 70))
            twig.fill("M0 0q-12-16 0-32q12 16 0 32")
    for x, y in boughs:
        pen.glow(x, y + 42, 50)
        pen.line(f"M{x} {y}v40", 1.4)
        Figure(fruit, x, y + 44, 56).centred().draw(pen.subject(), turn=scene.between(-14, 14))
    scene.standing(windfall, 380, 62).draw(scene.at(1), SCARF, 10)
    scene.witness(150, size=100, pose="point")


@layout(Place.LAND | Place.ROOM)
def sprout(scene: Scene, subject: str) -> None:
    """The witness waters a small pot, whose giant flower holds the subject."""
    scene.backlight(295, 200, 125)
    pen = scene.at(0.95)
    pen.line("M262 600C200 500 360 440 296 310", 9)
    for x, y, turn in ((252, 545, -150), (284, 478, -15), (308, 420, -165), (310, 370, -30)):
        pen.moved(x, y, turn=turn).fill("M0 0q40-34 92 0q-48 30-92 0")
    Figure(subject, 296, 282, 170, 185).draw(pen.subject())
    for turn in (-84, 84, -62, 62):
        pen.moved(296, 314, turn=turn).fill("M0 0q-34-60 0-122q34 62 0 122", mix(SCARF, FLAME, abs(turn) / 400))
    pen.fill("M250 278q46 14 92 0q-6 44-46 46q-40-2-46-46", SCARF)
    pen.fill("M230 590h64v12h-6l-7 48h-38l-7-48h-6z")
    hand_x, hand_y = scene.witness(125, size=108, pose="hold")
    Figure("watering_can", hand_x + 22, hand_y + 2, 54, facing=RIGHT).centred().draw(scene.at(1), turn=24)
    pen.dots(scene.scatter(9, hand_x + 52, hand_y, 246, 592), 3, LIGHT)


@layout(Place.LAND)
def well(scene: Scene, *things: str) -> None:
    """Things stream up out of a shining well, growing as they rise."""
    scene.halo(260, 260, 280)
    pen = scene.at(0.95)
    pen.glow(320, 550, 170)
    trail = [(285 + 120 * sin(step / 4.2 + 2.8) * step / 26, 550 - step * 14) for step in range(34)]
    pen.line(polyline(trail), 46, LIGHT, 0.25)
    sparkles(pen, [(x + scene.between(-50, 50), y) for x, y in trail[::2]], 5)
    for step, name in zip((2, 12, 18, 24, 32), cycle(things)):
        Figure(name, *trail[step], 30 + step * 2.7).centred().draw(pen.subject(), turn=scene.between(-22, 22))
    pen.fill("M222 556H372v14h-8v80H230V570h-8z")
    pen.line("M232 590H362M232 612H362M262 572v18M318 572v18M290 590v22M342 590v22M250 590v22", 1.6, scene.tone(0.65))
    pen.line("M230 560V450M364 560V450M230 470H384v20h14", 7)
    pen.line("M336 470v46", 2)
    Figure("bucket", 336, 544, 32).draw(pen)
    for x, facing in ((230, LEFT), (364, RIGHT)):
        pen.moved(x, 452, facing=facing).fill("M-34-46L36 4L28 14L-42-36z", SCARF)
    scene.witness(140, size=100, pose="hold")


@layout(Place.LAND | Place.ROOM)
def hatching(scene: Scene, subject: str, parent: str) -> None:
    """A giant egg glows, showing what is inside; a small parent sits on top."""
    scene.nightfall(0.56, 0.3)
    scene.halo(280, 180, 130)
    pen = scene.at(0.95)
    pen.glow(280, 440, 300)
    shell = "M280 215C370 215 430 370 430 470C430 570 365 630 280 630S130 570 130 470C130 370 190 215 280 215"
    pen.fill(shell, "url(#lamp)")
    Figure(subject, 280, 460, 215, 240).centred().draw(pen.subject(), "#7c3020", -14)
    pen.line("M340 243l-14 30l22 12l-16 26l20 16M348 285l24-4", 3)
    twigs = (
        f"M{x:.0f} {y:.0f}q50 {scene.between(0, 26):.0f} 100 {scene.between(-24, 20):.0f}"
        for x, y in scene.scatter(30, 120, 598, 345, 634)
    )
    pen.line("".join(twigs), 3.5)
    Figure(parent, 276, 219, 78).draw(pen)
    scene.witness(75, size=84, pose="hold")


@layout(Place.LAND)
def campfire(scene: Scene, subject: str, listener: str) -> None:
    """The smoke of a campfire takes the shape of the tale being told."""
    scene.nightfall(0.56, 0.85)
    pen = scene.at(0.95)
    stars(scene, pen, 12)
    tale = Figure(subject, 260, 390, 350, 310)
    pale = mix(LIGHT, scene.palette.horizon, 0.55)
    x, y = tale.nearest(270, 400)
    pen.fill(f"M250 575C200 510 320 480 {x - 14:.0f} {y - 10:.0f}h30C350 480 222 515 250 575", pale, 0.8)
    tale.draw(pen.subject(), pale, eye=SCARF)
    pen.glow(250, 590, 200)
    pen.dots(scene.scatter(14, 190, 440, 320, 570), 3, FLAME)
    flames = "M0 0C-40-4-30-36-18-50q2 14 8 16Q-12-60 4-78Q6-54 18-44q4-6 4-12C40-30 34-2 0 0"
    pen.moved(250, 632).fill(flames, SCARF)
    pen.moved(250, 632, 0.6).fill(flames, FLAME)
    pen.line("M218 638l64-12M218 626l64 12", 8)
    scene.at(1).fill(rectangle(116, 612, 34, 34))
    scene.witness(138, 610, 100, pose="sit")
    scene.standing(listener, 372, 110, 110).draw(scene.at(1))


@layout(Place.LAND | Place.ROOM)
def knitting(scene: Scene, subject: str) -> None:
    """The witness knits a life-size subject, whose lower rows are still to come."""
    scene.halo(300, 350, 300)
    pen = scene.at(0.95)
    work = Figure(subject, 300, 520, 330, 350)
    edge = work.top + work.height * 0.76
    work.draw(pen.faded(0.14), eye="")
    wool = pen.clipped(rectangle(0, 0, 500, edge))
    work.draw(wool.subject(), mix(SCARF, pen.colour, 0.42))
    wool.line("".join(f"M{x - 3:.0f} {y - 2:.0f}l3 4l3-4" for x, y in work.inner_points(1)), 1.3, FLAME, 0.55)
    pen.line(f"M130 {edge + 10:.0f}L470 {edge - 6:.0f}M190 {edge + 40:.0f}L440 {edge - 30:.0f}", 4)
    pen.dots([(470, edge - 6), (440, edge - 30)], 13)
    pen.line("M80 646V530M80 596h44V646", 6)
    x, y = scene.witness(98, 592, 104, pose="sit")
    pen.line(f"M240 {edge:.0f}Q230 600 {x:.0f} {y:.0f}Q170 640 260 622t90 0", 2, SCARF)
    pen.disc(368, 618, 24, SCARF)
    pen.line("M348 610q20-4 36 22M354 600q22 0 36 22M348 626q12 0 20 14", 1.3, FLAME, 0.7)


@layout(Place.LAND | Place.ROOM)
def concert(scene: Scene, instrument: str, *things: str) -> None:
    """An instrument plays, and its stave carries things in place of notes."""
    scene.halo(250, 300, 300)
    scene.halo(330, 540, 160)
    pen = scene.at(0.95)
    player = scene.standing(instrument, 335, 190, 215).draw(pen.subject())
    x, y = player.nearest(250, 520)
    for rank in range(-2, 3):
        stave = (
            f"M{x:.0f} {y:.0f}C{60 + rank * 8} {440 - rank * 8} {40 + rank * 14} {290 + rank * 8} 240 {240 + rank * 13}"
        )
        pen.line(f"{stave}S440 {130 + rank * 18} 510 {90 + rank * 22}", 1.3, scene.tone(0.75))
    notes = ((195, 440, 40), (125, 365, 54), (175, 265, 66), (295, 215, 82), (415, 140, 98))
    for rank, ((x, y, size), name) in enumerate(zip(notes, cycle(things))):
        Figure(name, x, y, size, facing=RIGHT).centred().draw(pen, "" if rank % 2 == 0 else SCARF, -14)
    scene.witness(130, size=96, pose="cheer")


@layout(Place.LAND | Place.ROOM)
def nest(scene: Scene, subject: str, parent: str) -> None:
    """High on a branch, a nest holds the wrong chick, and a parent flies in to feed it."""
    scene.backlight(290, 290, 140)
    pen = scene.at(0.95)
    pen.fill("M500 700H440Q470 560 452 470Q400 430 200 432L120 410L204 420Q380 404 454 420Q470 200 450 0H500z")
    pen.line("M460 200Q400 160 370 90M410 160Q360 160 330 140M170 422l-50 34", 6)
    for x, y, turn in ((370, 92, -20), (332, 142, -80), (122, 410, -70), (122, 455, -130), (395, 135, 30)):
        pen.moved(x, y, turn=turn).fill("M0 0q-15-20 0-42q15 22 0 42")
    Figure(subject, 300, 378, 185, 200).draw(pen.subject())
    pen.fill("M195 362q105 20 210 0q-14 62-105 62t-105-62")
    twigs = [
        f"M{x:.0f} {y:.0f}q40 16 80 {scene.between(-14, 14):.0f}" for x, y in scene.scatter(22, 180, 360, 340, 402)
    ]
    pen.line("".join(twigs[:12]), 3)
    pen.line("".join(twigs[12:]), 1.4, COPPER)
    flyer = Figure(parent, 105, 200, 84, facing=RIGHT).centred().draw(pen)
    beak_x, beak_y = flyer.nearest(170, 220)
    pen.line(f"M{beak_x:.0f} {beak_y:.0f}q10 8 2 16t4 18", 3.5, SCARF)
    scene.witness(170, pose="point")


@layout(Place.LAND | Place.ROOM)
def washing(scene: Scene, *things: str) -> None:
    """Two clothes lines hold things that nobody washes."""
    scene.backlight(250, 330, 150)
    pen = scene.at(0.95)
    pen.line("M34 650L44 130M466 650L456 150", 7)
    lines = (((44, 150), (250, 230), (456, 170), 92), ((40, 335), (250, 410), (460, 325), 112))
    names = iter(things)
    for start, sag, end, size in lines:
        pen.line(curve(start, sag, end), 2)
        for share in (0.19, 0.5, 0.81):
            x, y = curve_point(start, sag, end, share)
            item = Figure(next(names), x, y, size).hanging()
            pen.line(f"M{x:.0f} {y:.0f}V{item.back(x):.0f}", 1.5)
            item.draw(pen.subject())
            pen.line(f"M{x:.0f} {y - 9:.0f}v20", 6, SCARF)
            pen.line(f"M{x - 6:.0f} {item.y + 10:.0f}v4m10 8v4", 3, LIGHT)
    scene.witness(190, size=100, pose="point")
    scene.standing("bucket", 285, 56).draw(scene.at(1))
