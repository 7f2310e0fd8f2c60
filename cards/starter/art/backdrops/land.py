"""Outdoor backdrops with firm ground near the bottom of the card."""

from cards.starter.art.palettes import FLAME, LIGHT
from cards.starter.art.pen import circle, ellipse, rectangle
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import (
    bare_tree,
    frond,
    grass,
    houses,
    pines,
    ridge,
    ripples,
    sky,
    stars,
    street_lamp,
    waves,
)


def hills(scene: Scene) -> None:
    sky(scene)
    far = ridge(scene, 0.16, 490, 26, 90)
    bare_tree(scene, scene.at(0.25), 455, far(455) + 30, 42)
    houses(scene, scene.at(0.33), 10, 75, ridge(scene, 0.34, 555, 18, 110), 15)
    scene.ground = ridge(scene, 1, 634, 8, 120)
    grass(scene, 80)


def dunes(scene: Scene) -> None:
    sky(scene)
    for depth, y in ((0.13, 495), (0.26, 540), (0.42, 590), (1, 638)):
        scene.ground = ridge(scene, depth, y, 26 - depth * 19, 80)


def mountains(scene: Scene) -> None:
    sky(scene)
    ridge(scene, 0.14, 455, 44, 85, sharp=True)
    ridge(scene, 0.26, 530, 34, 75, sharp=True)
    slope = ridge(scene, 0.4, 598, 14, 90)
    pines(scene.at(0.44), [(x, slope(x) + 6) for x in (14, 38, 60, 430, 458, 484)], 56)
    scene.ground = ridge(scene, 1, 636, 6, 60, sharp=True)


def forest(scene: Scene) -> None:
    scene.open_sky = True
    for depth, x, trunk in ((0.14, 95, 150), (0.17, 215, 120), (0.19, 370, 160), (0.42, 484, 230)):
        bare_tree(scene, scene.at(depth), x, 570 + depth * 120, trunk)
    ridge(scene, 0.2, 550, 10, 70)
    ridge(scene, 0.34, 592, 10, 70)
    bare_tree(scene, scene.at(0.7), -8, 660, 280)
    scene.at(0.7).dots(scene.scatter(16, 10, 380, 490, 610), 3.4, FLAME, 0.9)
    scene.ground = ridge(scene, 1, 636, 8, 120)
    grass(scene, 100)


def snow(scene: Scene) -> None:
    sky(scene)
    for depth, y, height, step in ((0.16, 520, 50, 27), (0.3, 575, 78, 62)):
        slope = ridge(scene, depth / 2, y, 16, 100)
        pines(scene.at(depth), [(x, slope(x) + 8) for x in range(5, 500, step)], height)
    drift = scene.at(0.4)
    drift.fill("M0 606Q130 584 270 604T500 596V700H0z", LIGHT, 0.85)
    pines(scene.at(0.72), [(4, 668), (498, 668)], 250)
    scene.ground = ridge(scene, 1, 638, 6, 110)
    stars(scene, scene.at(1.2), 26, bottom=700, size=4.4)


def rooftops(scene: Scene) -> None:
    sky(scene)
    for depth, y, size in ((0.18, 535, 24), (0.32, 590, 31), (0.48, 655, 40)):
        houses(scene, scene.at(depth), -10, 500, ridge(scene, depth, y, 8, 90), size, depth * 0.7)
    roof = scene.at(1)
    roof.fill("M0 632H500V700H0zM10 634v-62h-4v-8h6v-14h8v14h8v-10h8v10h6v8h-4v62z")
    roof.line("M478 632V548M464 560h28M468 571h20", 2.2)
    roof.line("".join(f"M{-row * 7} {648 + row * 14}{'q12 12 25 0' * 21}" for row in range(3)), 1.2, scene.tone(0.8))
    scene.ground = lambda x: 632


def street(scene: Scene) -> None:
    sky(scene)
    houses(scene, scene.at(0.15), -10, 500, lambda x: 560, 44, 0.1)
    houses(scene, scene.at(0.27), -20, 500, lambda x: 625, 58, 0.25)
    scene.mist(0.3, 500, 180, 0.6)
    corner = scene.at(0.58)
    corner.fill("M0 640V372l8 8v-22h14v36l34 34H44V520l22 20H44V640z")
    corner.fill("".join(rectangle(x, y, 9, 22) for x in (10, 22) for y in (446, 490, 560)), FLAME)
    street_lamp(scene.at(0.74), 470, 634, 190)
    paving = scene.at(1)
    paving.fill(rectangle(0, 632, 500, 68))
    paving.line(
        "".join(f"M{x:.0f} {y:.0f}q9-5 18 0" for x, y in scene.scatter(30, 0, 648, 490, 696)), 1.6, scene.tone(0.78)
    )
    scene.ground = lambda x: 632


def shore(scene: Scene) -> None:
    sky(scene)
    scene.at(0.24).fill("M330 512q40-10 62-30q40-14 108-10v40zM446 476l3-40h-3l7-9l7 9h-3l3 40z")
    scene.at(0.24).glow(453, 438, 26)
    water = scene.at(0.26)
    water.fill(rectangle(0, 510, 500, 190), scene.tone(0.3))
    for y, length, depth in ((545, 30, 0.34), (580, 46, 0.39)):
        waves(water, y, length, colour=scene.tone(depth))
    ripples(scene, water, 516, 630, 0.8)
    water.fill("M0 622q60-14 130-4t140-4t120 2t110-6V700H0z", LIGHT, 0.7)
    scene.ground = ridge(scene, 1, 638, 6, 130)
    grass(scene, 50, 20)


def fields(scene: Scene) -> None:
    sky(scene)
    far = ridge(scene, 0.17, 520, 10, 130)
    mill = scene.at(0.3).moved(440, far(440) + 4)
    mill.fill("M-13 0L-8-40L0-50L8-40L13 0z")
    mill.moved(0, -40, turn=scene.between(10, 70)).fill("M0 0h36v8H8zM0 0v36h-8V8zM0 0h-36v-8H-8zM0 0v-36h8V-8z")
    scene.at(0.3).fill("".join(ellipse(x, far(x) - 18, 5, 24) for x in (24, 42, 58, 72)))
    ridge(scene, 0.3, 552, 5, 150)
    scene.at(0.38).line("".join(f"M{x} 562L{x * 3 - 500} 660" for x in range(10, 500, 26)), 2.5, alpha=0.6)
    scene.ground = ridge(scene, 1, 636, 5, 140)
    wheat = scene.at(1)
    for x in (6, 17, 30, 44, 455, 470, 482, 494):
        stalk = wheat.moved(x, 645, scene.between(0.7, 1.25), scene.between(-10, 10))
        stalk.line("M0 0V-100" + "m-4 0l4 5l4-5m-4 7" * 4, 2.2)


def jungle(scene: Scene) -> None:
    scene.open_sky = True
    for depth, x, y in ((0.14, 120, 400), (0.17, 330, 440), (0.27, 450, 380), (0.24, 30, 470)):
        palm = scene.at(depth)
        palm.line(f"M{x - 20} 640Q{x - 22} {y + 80} {x} {y}", 7)
        for turn in (-165, -125, -60, -20, 20, 160):
            frond(palm, x, y, 78, turn)
    ridge(scene, 0.3, 590, 12, 50)
    canopy = scene.at(0.76)
    canopy.line("M30 0q-6 120 10 210M62 0q10 60-2 120M468 0q12 130-6 240", 2.4)
    for x, turn in ((-10, 15), (-10, 55), (510, 165), (510, 125)):
        frond(canopy, x, -8, 150, turn)
    scene.ground = ridge(scene, 1, 636, 7, 100)
    for x, turn in ((-14, -95), (-26, -72), (514, -88), (526, -108)):
        frond(scene.at(1), x, 660, 120, turn)


def savanna(scene: Scene) -> None:
    sky(scene)
    scene.at(0.13).fill("M120 560L250 470l22 6l26-4L450 560z")
    ridge(scene, 0.24, 556, 4, 120)
    for depth, x, y, scale in ((0.3, 150, 566, 0.45), (0.36, 40, 590, 0.9), (0.5, 462, 625, 1.5)):
        acacia = scene.at(depth).moved(x, y, scale)
        acacia.line("M0 0Q4-30-4-46L-28-72M-2-42Q14-56 28-76M-4-46L0-80", 4)
        acacia.fill("M-62-68q8-14 30-14q16-16 44-10q30-2 50 20q-50 0-124 4z")
    ridge(scene, 0.37, 600, 4, 120)
    scene.ground = ridge(scene, 1, 636, 4, 140)
    grass(scene, 60, 70)


def seabed(scene: Scene) -> None:
    rays = scene.at(0.1)
    for x in range(40, 460, 85):
        rays.fill(f"M{x} 0h{scene.between(15, 45):.0f}L{x * 1.8 - 100:.0f} 700h-90z", LIGHT, 0.1)
    rays.fill(f"M0 0V26{'q25 14 50 0' * 10}V0z", scene.palette.middle, 0.6)
    ridge(scene, 0.25, 565, 24, 50, sharp=True)
    for depth, x, bends in ((0.36, 70, 4), (0.36, 420, 5), (0.7, 14, 8), (0.7, 486, 7), (0.9, 34, 4), (0.9, 466, 3)):
        up, down = "q-16-22 0-44t0-44", "q22 22 3 44t3 44"
        scene.at(depth).fill(f"M{x} 650{up * (bends // 2 + 1)}{down * (bends // 2 + 1)}z")
    shoal = scene.scatter(9, 60, 70, 200, 150)
    scene.at(0.3).fill("".join(f"M{x:.0f} {y:.0f}q8-7 16 0l5-4v8l-5-4q-8 7-16 0" for x, y in shoal), alpha=0.6)
    bubbles = (circle(x, y, scene.between(2, 6)) for x, y in scene.scatter(18, 10, 40, 490, 600))
    scene.at(0.6).line("".join(bubbles), 1.2, LIGHT, 0.6)
    scene.ground = ridge(scene, 1, 636, 8, 70)


def moon(scene: Scene) -> None:
    space = scene.at(0)
    stars(scene, space, 44, bottom=520)
    planet = scene.at(0.13).moved(scene.between(50, 90), scene.between(70, 110), turn=-20)
    planet.disc(0, 0, 26, scene.palette.horizon)
    planet.line("M-25-7C-80 10 80 24 25-7", 3, FLAME)
    ridge(scene, 0.2, 540, 16, 40, sharp=True)
    ridge(scene, 0.32, 572, 4, 160)
    craters = "".join(ellipse(x, y, (y - 550) / 2, (y - 550) / 10) for x, y in scene.scatter(7, 0, 584, 500, 622))
    scene.at(0.46).fill(craters)
    scene.ground = ridge(scene, 1, 638, 4, 150)
    scene.at(1).line(ellipse(110, 672, 46, 8) + ellipse(370, 666, 30, 5), 2, scene.tone(0.75))


def cave(scene: Scene) -> None:
    scene.halo(250, 380, 380)
    for depth, reach in ((0.28, 120), (0.5, 75), (0.85, 34)):
        teeth = "".join(
            f"L{x} {reach * scene.between(0.2, 0.5):.0f}l14 {reach * scene.between(0.2, 0.9):.0f}l12 {-reach * 0.5}"
            for x in range(0, 500, 42)
        )
        wall = f"q{-reach * 0.7} 200 {-reach * 0.4} 360t{reach * 0.2} 340"
        rock = scene.at(depth)
        rock.fill(f"M0 0{teeth}V0z")
        rock.fill(f"M0 0h{reach}{wall}H0z")
        rock.moved(500, 0, facing=-1).fill(f"M0 0h{reach}{wall}H0z")
    ridge(scene, 0.3, 590, 16, 36, sharp=True)
    for x in (26, 476):
        scene.at(0.86).glow(x, 615, 60)
        scene.at(0.86).fill(f"M{x - 8} 645l-14-36l4-12l10 8l6 22l-2-44l7-12l7 12l-1 44l10-24l10-4v12l-14 34z", FLAME)
    scene.ground = ridge(scene, 1, 638, 5, 50, sharp=True)
