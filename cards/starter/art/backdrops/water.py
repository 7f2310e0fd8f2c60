"""Backdrops of open water, with no ground to stand on."""

from cards.starter.art.palettes import LIGHT
from cards.starter.art.pen import ellipse, rectangle
from cards.starter.art.scene import Scene
from cards.starter.art.scenery import grass, pines, ridge, ripples, sky, waves

WATERLINE = 380


def _water(scene: Scene) -> None:
    surface = scene.at(0.4)
    surface.fill(rectangle(0, WATERLINE, 500, 700 - WATERLINE), "url(#water)")
    ripples(scene, scene.at(0.85), WATERLINE + 12, 680, 0.3)


def lake(scene: Scene) -> None:
    sky(scene)
    ridge(scene, 0.26, 340, 24, 70, sharp=True)
    pines(scene.at(0.39), [(x, WATERLINE + 4) for x in (8, 26, 42, 62, 444, 466, 488)], 48)
    _water(scene)
    scene.ground = ridge(scene, 1, 688, 6, 120)
    grass(scene, 170)


def sea(scene: Scene) -> None:
    sky(scene)
    scene.at(0.3).fill(f"M380 {WATERLINE}q30-26 56-16q20-10 50 16z")
    _water(scene)
    for depth, y, length in ((0.6, 640, 60), (0.86, 660, 84), (1, 680, 110)):
        waves(scene.at(depth), y, length, scene.between(0, length))


def marsh(scene: Scene) -> None:
    sky(scene)
    scene.at(0.28).dots(((x, WATERLINE - scene.between(-14, 8)) for x in range(0, 520, 30)), 56)
    scene.mist(0.3, 320, 90, 0.7)
    _water(scene)
    for x, y in ((70, 560), (430, 600), (120, 668), (370, 676)):
        scene.at(0.88).fill(ellipse(x, y, y / 18, y / 80))
    scene.at(0.88).fill("M430 598q-16-4-16-16q8 2 11 7q0-9 5-14q5 5 5 14q3-5 11-7q0 12-16 16", LIGHT)
    for x in (8, 22, 38, 464, 480, 494):
        reed = scene.at(1).moved(x, 710, scene.between(0.7, 1.3), scene.between(-6, 6))
        reed.line("M0 0V-200M0-20q4-60 22-100", 2.4)
        reed.line("M0-154v-28", 9)
