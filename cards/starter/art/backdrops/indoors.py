"""Rooms. Their furniture keeps to the edges, and their lamp lights the middle of the far wall."""

from cards.starter.art.palettes import FLAME, LIGHT, mix
from cards.starter.art.pen import arch, circle, ellipse, rectangle
from cards.starter.art.scene import WHOLE_CARD, Scene
from cards.starter.art.scenery import sparkles

SKIRTING = 585


def _room(scene: Scene) -> None:
    scene.at(0.06).fill(WHOLE_CARD, mix(scene.tone(0.45), scene.palette.middle, 0.35))
    light = scene.at(0.11)
    light.disc(250, 410, 400, "url(#halo)", 0.85)
    light.glow(250, 430, 330, 0.5)
    floor = scene.at(0.3)
    floor.fill(rectangle(0, SKIRTING, 500, 700 - SKIRTING), scene.tone(0.5))
    floor.line("".join(f"M{x} {SKIRTING}L{x * 2 - 250} 700" for x in range(0, 501, 45)), 1.5, scene.palette.ink, 0.3)
    floor.line(f"M0 {SKIRTING}H500", 7, scene.tone(0.62))
    floor.fill(ellipse(250, 646, 235, 42), scene.palette.horizon, 0.45)
    scene.ground = lambda x: 645


def stage(scene: Scene) -> None:
    _room(scene)
    scene.at(0.1).line("".join(f"M{x} 0V600" for x in range(10, 500, 40)), 14, scene.palette.ink, 0.12)
    for x, facing in ((0, 1), (500, -1)):
        curtain = scene.at(0.78).moved(x, 0, facing=facing)
        curtain.fill("M0 0H110Q96 200 20 310Q44 470 32 610H0z")
        curtain.line("M76 0Q66 180 12 305M40 0Q38 170 6 300M12 320Q22 470 14 606", 3, scene.tone(0.92))
        curtain.line("M0 314l21-4", 6, FLAME)
    scene.at(0.79).fill(f"M0 0V24{'q31 30 62.5 0' * 8}V0z", scene.tone(0.92))


def library(scene: Scene) -> None:
    _room(scene)
    for depth, left, right, alpha in ((0.1, 60, 440, 0.2), (0.7, -4, 44, 1), (0.7, 452, 500, 1)):
        books = ""
        for shelf in range(75, SKIRTING + 1, 85):
            x = float(left)
            while x < right:
                width = round(scene.between(8, 17))
                books += f"M{x:.0f} {shelf}v{-scene.between(42, 68):.0f}h{width}V{shelf}z"
                x += width + (2 if scene.between(0, 1) < 0.9 else 16)
            books += f"M{left - 4} {shelf}H{right + 12}v7H{left - 4}z"
        scene.at(depth).fill(books, scene.tone(0.72), alpha)
    scene.at(0.78).line("M56 0V596M446 0V596", 9)


def attic(scene: Scene) -> None:
    _room(scene)
    scene.at(0.1).line("".join(f"M0 {y}H500" for y in range(20, SKIRTING, 34)), 1.6, scene.palette.ink, 0.2)
    skylight = scene.at(0.13)
    skylight.disc(250, 84, 34, LIGHT, 0.9)
    skylight.line(circle(250, 84, 34) + "M216 84h68M250 50v68", 5, scene.tone(0.7))
    skylight.fill("M222 104L60 585H440L278 104z", LIGHT, 0.12)
    roof = scene.at(0.8)
    roof.fill("M0 0H225L0 230zM500 0H275L500 230z")
    roof.line("M-10 275L250 8L510 275M14 250V600M486 250V600", 13, scene.tone(0.68))
    roof.line("M500 300L440 215M480 330L420 196M455 232q-2 14-16 8M474 256q-6 26-26 14", 0.9, LIGHT, 0.5)
    scene.at(0.6).fill("M420 600v-40q0-18 20-18h60v58zM0 600v-52h52v52zM6 546v-30h36v30z")
    scene.at(0.6).dots(scene.scatter(22, 140, 150, 360, 520), 2, LIGHT, 0.6)


def bedroom(scene: Scene) -> None:
    _room(scene)
    paper = [(x + y % 140 * 0.5, y) for y in range(0, SKIRTING, 70) for x in range(0, 500, 70)]
    sparkles(scene.at(0.1).faded(0.22), paper, 8)
    bunting = scene.at(0.66)
    bunting.line("M0 20Q250 90 500 20", 1.6)
    for x in range(20, 480, 48):
        sag = 55 - 35 * ((x + 14) / 250 - 1) ** 2
        bunting.moved(x + 14, sag, turn=(236 - x) / 16).fill("M-14 0h28l-14 28z", FLAME if x % 96 == 20 else "")
    bed = scene.at(0.62)
    bed.fill("M430 560q20-22 70-18v56h-70z")
    bed.line("M428 612V516m0-8v-1", 9)
    bed.fill("M0 548h46v7h-6v55h-6v-55H0zM14 548v-24h6v24z")
    bed.glow(17, 510, 70)
    bed.fill("M-2 526l9-30h20l9 30z", FLAME)


def museum(scene: Scene) -> None:
    _room(scene)
    scene.at(0.1).fill("".join(arch(x, SKIRTING, 96, 400) for x in (120, 250, 380)), scene.palette.ink, 0.14)
    vault = scene.at(0.74)
    vault.fill("M0 0H500V606H456V590h8V200h-8v-14h8C440-20 60-20 36 186h8v14h-8V590h8v16H0z")
    vault.line("M10 210V580M24 210V580M476 210V580M490 210V580", 2, scene.tone(0.6))
    tiles = "".join(ellipse(x, 690, 22, 4) for x in range(30, 500, 88))
    scene.at(0.31).fill(tiles, scene.palette.ink, 0.2)


def kitchen(scene: Scene) -> None:
    _room(scene)
    tiles = "".join(f"M{x} 380V{SKIRTING}" for x in range(0, 500, 41))
    tiles += "".join(f"M0 {y}H500" for y in range(380, SKIRTING, 41))
    scene.at(0.12).line(tiles, 1.4, scene.palette.ink, 0.14)
    pans = scene.at(0.72)
    pans.fill(rectangle(0, 0, 500, 18) + circle(36, 104, 27) + circle(92, 80, 19) + "M122 84h24a12 12 0 0 1-24 0")
    pans.line("M36 10V80M92 10V64M144 10V84", 5)
    pans.fill("M390 120H500v8H390zM402 120V88h5v-7h16v7h5v32zM438 120V74l6-8V50h7v16l6 8v46zM466 120V96h28v24z")
    stove = scene.at(0.62)
    stove.fill("M436 606V506h-6v-8h70v108zM452 498v-28h40v28zM448 468q24-14 48 0z")
    stove.fill(arch(474, 580, 34, 40), FLAME)
