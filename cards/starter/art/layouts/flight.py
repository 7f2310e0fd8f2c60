"""Things that should not be in the air."""

from itertools import cycle

from cards.starter.art.backdrops import Place
from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.layouts.registry import layout
from cards.starter.art.palettes import FLAME, LIGHT, SCARF, mix
from cards.starter.art.pen import curve, curve_point, ellipse, polyline
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import bare_tree, birds, cloud, houses, ladder, sparkles


@layout(Place.LAND)
def floating(scene: Scene, subject: str, lifter: str) -> None:
    """The subject hangs from five lifters; the witness holds it by a red thread."""
    scene.sun(scene.between(300, 440), 500, 44)
    scene.halo(290, 350, 200)
    pen = scene.at(0.95)
    load = Figure(subject, 290, 350, 225, 190).centred()
    for rank, (x, y) in enumerate(((150, 150), (215, 78), (295, 116), (372, 70), (430, 165))):
        carrier = Figure(lifter, x, y, 74).centred()
        pen.line(polyline([carrier.nearest(x, y), load.nearest(205 + x * 0.3, 335)]), 1.1)
        carrier.draw(pen, mix(FLAME, SCARF, rank * 3 % 5 / 7), (x - 290) / 9, eye=pen.colour, outlined=True)
    hand = scene.witness(110, pose="point")
    pen.line(curve(hand, (270, 540), load.nearest(280, 370)), 2, SCARF)
    load.draw(pen.subject(), turn=-5)


@layout(Place.LAND)
def balloon(scene: Scene, subject: str) -> None:
    """The subject is the envelope of a hot-air balloon; the witness rides in the basket."""
    scene.backlight(250, 215, 172)
    pen = scene.at(0.95)
    envelope = Figure(subject, 250, 345, 310, 270)
    for side in (-1, -0.35, 0.35, 1):
        pen.line(polyline([envelope.nearest(250 + side * 95, 270), (250 + side * 40, 478)]), 1.4)
    envelope.draw(pen.subject())
    pen.glow(250, 385, 60)
    pen.fill("M250 398q-16-10 0-36q16 26 0 36", SCARF)
    pen.line("M212 402h76", 4)
    scene.witness(246, 500 if scene.has_person else 486, 72, pose="point", pen=pen)
    pen.fill("M205 476h90v8h-4l-6 40h-70l-6-40h-4z")
    pen.line("M216 494h68M218 504h64M220 514h60", 1.2, FLAME, 0.5)
    pen.line("M290 490q36 10 40 66", 1.4)
    Figure("anchor", 330, 554, 32).hanging().draw(pen)
    birds(scene, scene.at(0.6), 90, 440)


@layout(Place.LAND)
def island(scene: Scene, subject: str) -> None:
    """A piece of land has torn itself from the ground, with the subject on it and a rope ladder too short."""
    scene.backlight(280, 200, 112)
    pen = scene.at(0.92)
    pen.fill("M120 292q150-24 310 0l-22 34l-24 8l-20 46l-28 10l-26 52l-22-26l-18 8l-30-58l-34-10l-20-34l-40-6z")
    pen.line("M236 360q-16 40 2 70t-8 50M350 380q20 30 6 60M392 325q18 30 8 62M305 430q-8 30 6 56", 2)
    pen.line("M150 304q130 18 250 2M230 342q60 12 130 0", 1.6, scene.tone(0.7))
    pen.fill("M372 440l14-6l8 14l-12 14zM270 470l10-2l4 10l-10 8zM205 400l12-4l5 12l-11 6z")
    bare_tree(scene, pen, 400, 292, 44)
    Figure(subject, 268, 286, 185, 180).draw(pen.subject())
    ladder(pen, (150, 470), (156, 296), 18)
    scene.witness(128, pose="cheer")
    birds(scene, scene.at(0.7), 80, 210)


@layout(Place.LAND)
def flock(scene: Scene, subject: str, straggler: str) -> None:
    """Winged subjects migrate in a long curve; a red straggler flies with them."""
    scene.backlight(330, 210, 128)
    scene.halo(170, 350, 200)
    pen = scene.at(0.95)
    flight = ((335, 225, 135), (185, 310, 88), (395, 385, 70), (90, 385, 58), (265, 425, 50), (110, 205, 56))
    for rank, (x, y, size) in enumerate(flight):
        is_straggler = rank == 2
        flyer = Figure(straggler if is_straggler else subject, x, y, size, size * 0.8, RIGHT).centred()
        shoulder = flyer.nearest(x - size * 0.05, y - size * 0.2)
        for turn, alpha in ((28, 0.6), (-8, 1)):
            wing = pen.moved(*shoulder, size / 105, turn + rank % 3 * 9 - 9)
            wing.fill(
                "M4 4Q10-40-52-66Q-52-52-42-46Q-50-46-54-48Q-50-34-36-30Q-42-28-46-30Q-38-16-24-16Q-22 2 4 4",
                alpha=alpha,
            )
        flyer.draw(pen if rank else pen.subject(), SCARF if is_straggler else "", -10)
    scene.witness(120, pose="point")


@layout(Place.LAND)
def downpour(scene: Scene, *things: str) -> None:
    """It rains things from one cloud; the witness shelters under a red umbrella."""
    scene.halo(260, 360, 280)
    cloud(scene.at(0.55), 140, 120, 260)
    cloud(scene.at(0.8), 300, 150, 330)
    scene.at(0.6).line(
        "".join(f"M{x:.0f} {y:.0f}l-4 22" for x, y in scene.scatter(46, 60, 150, 460, 590)), 1.2, LIGHT, 0.6
    )
    pen = scene.at(0.95)
    drops = (
        (135, 215, 52),
        (265, 225, 66),
        (400, 215, 50),
        (85, 345, 56),
        (200, 345, 74),
        (345, 345, 92),
        (300, 480, 66),
        (420, 470, 58),
    )
    for (x, y, size), thing in zip(drops, cycle(things)):
        Figure(thing, x, y, size).centred().draw(pen.subject(), turn=scene.between(-35, 35))
    for x, thing in zip((310, 400), cycle(things)):
        scene.standing(thing, x, 56).draw(pen, turn=scene.between(-15, 15))
    hand_x, hand_y = scene.witness(135, size=100, pose="hold")
    umbrella = scene.at(1).moved(hand_x, hand_y, turn=-12)
    umbrella.line("M0 6V-104", 2.4)
    umbrella.fill(f"M-56-62a58 48 0 0 1 112 0{'q-14-10-28 0' * 4}", SCARF)


@layout(Place.LAND)
def swing(scene: Scene, subject: str) -> None:
    """The subject swings from a cloud."""
    scene.backlight(300, 350, 125)
    pen = scene.at(0.95).moved(215, 90, turn=-13)
    rider = Figure(subject, 0, 352, 190, 215, RIGHT)
    reach = max(rider.width / 2 + 4, 62)
    pen.line(f"M{-reach * 0.7} 0L{-reach} 352M{reach * 0.7} 0L{reach} 352", 2.2)
    rider.draw(pen.subject())
    pen.line(f"M{-reach - 8} 354H{reach + 8}", 9, SCARF)
    pen.line("M-190 300q20 30 56 46M-176 340q20 22 46 30", 2, LIGHT, 0.7)
    cloud(scene.at(0.96), 215, 120, 260, LIGHT)
    scene.witness(105, pose="cheer")


@layout(Place.LAND)
def tightrope(scene: Scene, subject: str, held: str) -> None:
    """The subject crosses a wire between two towers, with something balanced on its back."""
    scene.backlight(250, 265, 142)
    pen = scene.at(0.9)
    for x, top in ((30, 350), (470, 335)):
        pen.fill(f"M{x - 28} 660L{x - 20} {top - 30}h-8L{x} {top - 100}l28 70h-8L{x + 28} 660z")
        pen.line("".join(f"M{x} {top + drop}v12" for drop in (-14, 70, 150)), 9, FLAME)
    walker = Figure(subject, 250, 390, 200, 175, RIGHT)
    grip = walker.width * 0.3
    pen.line(polyline([(45, 350), (250 - grip, 388), (250 + grip, 388), (455, 335)]), 2.6, SCARF)
    walker.draw(pen.subject())
    Figure(held, 245, walker.back(245) + 3, 70).draw(pen, SCARF, 6)
    scene.witness(165, size=80, pose="cheer")


@layout(Place.LAND)
def beam(scene: Scene, subject: str, source: str) -> None:
    """A shaft of light from the source lifts the subject off the ground."""
    scene.nightfall(0.56, 0.55)
    light = scene.at(0.6)
    light.fill("M280 105H300L455 660H125z", "url(#beam)")
    light.glow(290, 105, 170)
    sparkles(light, scene.scatter(9, 220, 420, 360, 600), 6)
    pen = scene.at(0.95)
    Figure(source, 290, 142, 170, 112).draw(pen)
    Figure(subject, 290, 385, 165).centred().draw(pen.subject(), turn=22)
    scene.witness(95, pose="point")


@layout(Place.LAND)
def bait(scene: Scene, subject: str, lure: str) -> None:
    """Someone in a boat on a cloud is fishing; the subject, on the ground, considers the lure."""
    scene.halo(290, 500, 250)
    pen = scene.at(0.95)
    scene.backlight(360, 110, 80)
    x, y = scene.witness(365, 150, 76, LEFT, "sit", pen)
    pen.fill("M290 140q70 14 150-4q-14 40-50 42h-56q-34-6-44-38")
    for place, width in ((320, 130), (410, 150)):
        cloud(pen, place, 214, width, LIGHT)
    pen.line(curve((x + 6, y + 4), (250, 50), (150, 80)), 2.6)
    prey = scene.standing(subject, 335, 235, 250).draw(pen.subject())
    depth = min(prey.head[1] - 60, 470)
    pen.glow(150, depth + 30, 100)
    hooked = Figure(lure, 150, depth - 6, 76).hanging()
    pen.line(f"M150 80V{hooked.back(150):.0f}", 1.2)
    hooked.draw(pen, SCARF)


@layout(Place.LAND)
def antipodes(scene: Scene, parcel: str) -> None:
    """A second town hangs upside down from the sky, and lets something down on a rope."""
    scene.backlight(265, 390, 96)
    for depth, y, size in ((0.5, 95, 30), (0.85, 50, 42)):
        above = scene.at(depth).moved(500, y, turn=180)
        houses(scene, above, -10, 500, lambda x: 14 * (x / 250 - 1) ** 2, size, 0.55)
        above.fill("M0 6H500V100H0z")
    scene.halo(265, 210, 140)
    pen = scene.at(0.95)
    pen.fill("M196 0h64v150h8v8h-80v-8h8z")
    pen.line("M216 70v14M240 110v14", 9, FLAME)
    hand_x, hand_y = scene.witness(0, 1, 84, LEFT, "point", pen.moved(236, 158, turn=180))
    gift = Figure(parcel, 236 - hand_x, 385, 130).centred()
    pen.line(polyline([(236 - hand_x, 158 - hand_y), (gift.x, gift.back(gift.x))]), 2, SCARF)
    gift.draw(pen.subject())
    scene.witness(225, pose="cheer")


@layout(Place.LAND)
def stairway(scene: Scene, subject: str, goal: str) -> None:
    """Loose steps wind up through the air to something bright; the subject is halfway."""
    scene.halo(210, 370, 220)
    pen = scene.at(0.92)
    for start, control, end, steps, near, far in (
        ((400, 615), (60, 560), (150, 450), 8, 84, 62),
        ((300, 400), (470, 300), (360, 190), 9, 54, 30),
    ):
        for step in range(steps):
            x, y = curve_point(start, control, end, step / (steps - 1))
            width = near + (far - near) * step / steps
            pen.line(f"M{x - width / 2:.0f} {y:.0f}h{width:.0f}", width / 9)
    pen.line("M150 424H275", 7)
    Figure(subject, 208, 422, 150, 160, RIGHT).draw(pen.subject())
    pen.glow(335, 110, 150)
    Figure(goal, 335, 150, 96).draw(pen, FLAME, eye=pen.colour)
    cloud(pen, 335, 182, 120, LIGHT)
    scene.witness(75, size=80, pose="point")


@layout(Place.LAND | Place.ROOM)
def bubbles(scene: Scene, subject: str, *others: str) -> None:
    """The witness blows soap bubbles, and each holds something alive or lost."""
    pen = scene.at(0.92)
    places = ((305, 225, 135), (135, 375, 62), (340, 455, 52), (95, 195, 44))
    for rank, ((x, y, radius), name) in enumerate(zip(places, (subject, *others), strict=False)):
        pen.disc(x, y, radius, scene.palette.horizon, 0.7)
        Figure(name, x, y, radius * 1.35).centred().draw(pen if rank else pen.subject(), turn=scene.between(-14, 14))
        film = pen.moved(x, y, radius / 100)
        film.line(ellipse(0, 0, 100, 100), 2.2, LIGHT)
        film.line("M-84-26a88 88 0 0 1 50-55M-20-86h2", 5, "#ffffff", 0.85)
        film.line("M88 24a91 91 0 0 1-56 62", 4, SCARF, 0.35)
    hand_x, hand_y = scene.witness(120, size=112, pose="hold")
    scene.at(1).line(f"M{hand_x} {hand_y}l6-14" + ellipse(hand_x + 9, hand_y - 21, 6, 8), 2)
    trail = ((24, -32, 7), (50, -46, 12), (84, -70, 16), (70, -120, 9))
    pen.line("".join(ellipse(hand_x + u, hand_y + v, size, size) for u, v, size in trail), 2, LIGHT)
