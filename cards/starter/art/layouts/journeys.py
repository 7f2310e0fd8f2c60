"""Someone is on the way somewhere."""

from math import cos, sin, tau

from cards.starter.art.backdrops import Place
from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import FLAME, LIGHT, SCARF, mix
from cards.starter.art.pen import arch, curve, ellipse, polyline, rectangle
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import ladder, smoke, sparkles, street_lamp


@layout(Place.LAND)
def procession(scene: Scene, instrument: str, *followers: str) -> None:
    """On a viaduct, the witness leads a parade that grows taller towards the back."""
    scene.backlight(260, 260, 155)
    pen = scene.at(1)
    pen.cut(rectangle(0, 395, 500, 305) + "".join(arch(x, 700, 96, 278) for x in range(10, 520, 120)))
    x, y = scene.witness(92, 396, 82, LEFT, "hold")
    Figure(instrument, x - 12, y - 8, 46).centred().draw(scene.at(1), SCARF)
    for name, x, size in zip(followers, (172, 255, 390), (50, 84, 170), strict=True):
        Figure(name, x, 397, size, size * 1.25).draw(pen.subject())


@layout(Place.LAND)
def sky_train(scene: Scene, *passengers: str) -> None:
    """A train leaves the ground on rails that stop in mid-air."""
    scene.backlight(290, 300, 150)
    pen = scene.at(0.95)
    for x in (60, 150, 240):
        pen.line(f"M{x - 22} 645L{x} {545 - x * 0.49:.0f}L{x + 22} 645M{x - 15} 600h30", 3.5, scene.tone(0.75))
    track = pen.moved(0, 540, turn=-26)
    track.line("M-20 0H470", 5)
    track.line("".join(f"M{x} 3v6" for x in range(0, 470, 16)) + "M488 14l4 6M508 34l7 4M520 62l8 1", 6)
    engine = Figure("locomotive", 430, -2, 135, facing=RIGHT).draw(track)
    smoke(track, 470, engine.top, 17, -3)
    track.line("M40-24H380", 3)
    for x, name in zip((305, 198, 91), passengers, strict=True):
        Figure(name, x, -34, 92, 135, RIGHT).draw(track.subject())
        track.fill(rectangle(x - 47, -42, 94, 26), SCARF)
        track.dots([(x - 28, -12), (x + 28, -12)], 21)
    scene.witness(385, facing=LEFT, pose="cheer")


@layout(Place.LAND)
def queue(scene: Scene, expected: str, *waiting: str) -> None:
    """An odd queue waits under a lamp, at a stop whose sign shows what is expected."""
    scene.halo(290, 520, 270)
    pen = scene.at(0.95)
    street_lamp(pen, 88, 640, 440)
    pen.line("M88 330H190M140 330v14M176 330v14", 4)
    pen.disc(158, 388, 50, SCARF)
    pen.disc(158, 388, 42, LIGHT)
    Figure(expected, 158, 388, 60).centred().draw(pen)
    scene.witness(152, size=92, facing=LEFT)
    for name, x, size in zip(waiting, (225, 370), (72, 200), strict=True):
        last = scene.standing(name, x, size, size * 1.5).draw(pen.subject())
    crown = last.head[0] + 10
    Figure("hat", crown, last.back(crown) + 8, 42).draw(pen, SCARF, -8)


@layout(Place.LAND)
def crossroads(scene: Scene, *destinations: str) -> None:
    """A signpost points three ways with pictures, one of them straight up."""
    scene.backlight(285, 320, 170)
    pen = scene.at(0.95)
    pen.line("M290 645Q282 420 292 220", 13)
    boards = ((292, 190, -90, RIGHT), (250, 355, 8, LEFT), (330, 470, 6, RIGHT))
    for (x, y, turn, facing), name in zip(boards, destinations, strict=True):
        board = pen.moved(x, y, turn=turn, facing=facing)
        board.subject().fill("M-78-48H62L112 0L62 48H-78l10-30l-8-18l8-22z")
        Figure(name, x + (facing * 8 if turn > 0 else 0), y, 78, facing=facing).centred().draw(
            pen, FLAME, eye=pen.colour
        )
    Figure("crow", 205, 306, 52).draw(pen)
    scene.witness(130, size=108, pose="stand")


@layout(Place.LAND)
def maze(scene: Scene, subject: str) -> None:
    """The subject waits at the heart of a maze, at the end of the witness's red thread."""
    scene.backlight(265, 290, 120)
    scene.at(0.6).fill(ellipse(265, 490, 300, 130), scene.tone(0.14))
    pen = scene.at(0.9)
    hedges = ""
    for across, down, gap in ((260, 112, 1.8), (200, 86, 1.25), (140, 60, 1.95), (82, 34, 1.4)):
        angles = (gap + 22 / across + step * (tau - 44 / across) / 28 for step in range(29))
        hedges += polyline((265 + across * cos(angle), 490 + down * sin(angle)) for angle in angles)
    for lift in range(0, 22, 7):
        pen.moved(0, -lift).line(hedges, 8, scene.tone(0.55 if lift == 21 else 0.85))
    pen.disc(265, 410, 170, "url(#halo)")
    heart = Figure(subject, 265, 484, 190, 250).draw(pen.subject())
    x, y = scene.witness(105, size=88, pose="hold")
    end = heart.nearest(265, 490)
    thread = (
        f"M{x:.0f} {y:.0f}Q190 640 208 582Q300 590 330 566Q290 540 216 548Q205 520 280 520L{end[0]:.0f} {end[1]:.0f}"
    )
    scene.at(1).line(thread, 2.4, SCARF)


@layout(Place.LAND)
def doorway(scene: Scene, subject: str, beyond: str) -> None:
    """A door stands open in the middle of nowhere, on another country."""
    scene.sun(scene.between(80, 200), 130, 26)
    scene.halo(130, 560, 170)
    opening = arch(305, 640, 180, 370)
    pen = scene.at(1)
    pen.glow(305, 470, 290)
    inside = pen.clipped(opening)
    inside.fill(opening, FLAME)
    inside.disc(312, 425, 66, LIGHT)
    inside.fill("M200 560q60-36 110-12t100-10V640H200", "#f0a850")
    Figure(beyond, 305, 578, 150, 190).draw(inside, "#8c3420")
    inside.fill("M200 582q90-24 210 0V640H200", "#d87c38")
    pen.line(opening, 11)
    pen.fill("M398 640V360q20-76 62-66V668z", mix(SCARF, pen.colour, 0.3))
    pen.disc(448, 500, 5, FLAME)
    pen.fill("M220 644H392L350 700H70z", FLAME, 0.5)
    scene.standing(subject, 132, 135, 150, RIGHT).draw(pen.subject())


@layout(Place.LAND | Place.ROOM)
def runaway_statue(scene: Scene, subject: str) -> None:
    """A plinth keeps only the pale trace of its statue, which is making off with a suitcase."""
    scene.backlight(165, 330, 125)
    scene.halo(385, 540, 170)
    pen = scene.at(0.95)
    Figure(subject, 165, 442, 180, 200, RIGHT).draw(pen.faded(0.2), eye="")
    pen.fill("M70 440H260v16h-14V620h14v30H70V620H84V456H70z", scene.tone(0.74))
    pen.fill(rectangle(130, 500, 70, 34), FLAME, 0.85)
    ladder(pen, (292, 648), (256, 445), 16)
    runaway = scene.standing(subject, 395, 160, 180, RIGHT)
    Figure("suitcase", 385, runaway.back(385) + 5, 56).draw(pen, SCARF, -8)
    runaway.draw(pen.subject())
    scene.witness(150, 441, 76, pose="point")


@layout(Place.LAND | Place.ROOM)
def pile(scene: Scene, prize: str, *climbers: str) -> None:
    """Animals stand on one another to reach a prize on a thread."""
    scene.backlight(265, 330, 150)
    pen = scene.at(0.95)
    x, floor = 270.0, scene.ground(270) + 6
    for rank, (name, size) in enumerate(zip(climbers, (235, 160, 112, 74), strict=True)):
        facing = RIGHT if rank % 2 else LEFT
        climber = Figure(name, x, floor, size, size * 0.86, facing).draw(pen.subject())
        x -= facing * climber.width * 0.08
        floor = climber.back(x) + 5
    height = max(climber.top - 70, 70)
    pen.glow(x + 30, height, 110)
    pen.line(f"M{x + 30:.0f} 0V{height:.0f}", 1.2)
    Figure(prize, x + 30, height, 86).centred().draw(pen)
    scene.witness(88, pose="point")


@layout(Place.LAND | Place.ROOM)
def luggage(scene: Scene, subject: str, *keepsakes: str) -> None:
    """An open suitcase lets out light, and far more than it could hold."""
    scene.nightfall(0.56, 0.35)
    pen = scene.at(0.95)
    pen.fill("M235 590L70 0H500V150L375 590z", "url(#beam)")
    pen.glow(305, 560, 170)
    sparkles(pen, scene.scatter(14, 200, 120, 430, 520), 6)
    Figure(subject, 300, 255, 250, 250).centred().draw(pen.subject(), turn=-8)
    for (x, y, size), name in zip(((250, 435, 84), (350, 445, 72), (300, 535, 60)), keepsakes, strict=False):
        Figure(name, x, y, size).centred().draw(pen, turn=scene.between(-25, 25))
    case = "M226 588H384v58H226zM380 590l52-112l16 8l-50 112z"
    pen.line(case, 4)
    pen.fill(case, SCARF)
    pen.line("M258 590v54M352 590v54M290 606v10h30v-10", 5)
    scene.witness(135, size=104, pose="cheer")


@layout(Place.LAND)
def walkies(scene: Scene, pet: str) -> None:
    """The witness takes a swimmer or a thing for a walk, on a lead, through the air."""
    scene.backlight(300, 300, 150)
    pen = scene.at(0.95)
    walked = Figure(pet, 305, 310, 310, 260).centred()
    neck = walked.nearest(235, 320)[0]
    collar = (neck, walked.belly(neck))
    walked.draw(pen.subject())
    pen.line(curve((neck, walked.back(neck)), (neck + 16, 310), collar), 7, SCARF)
    pen.disc(collar[0], collar[1] + 8, 8, FLAME)
    hand = scene.witness(135, size=112, facing=LEFT, pose="walk")
    pen.line(curve(hand, (230, 560), collar), 2.2, SCARF)
    scene.standing("dog", 380, 64).draw(scene.at(1))
