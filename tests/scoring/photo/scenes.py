"""Drawn photos of a community on a table, with perspective, shadows, glare, gaps and pieces. A seed makes a scene."""

import io
import math
import random
import re
from dataclasses import dataclass

import numpy as np
import resvg_py
from django.template.loader import render_to_string
from PIL import Image, ImageDraw, ImageFilter

from cards.buildings.land import Relic, Terrain
from cards.tiles import drawing
from cards.tiles.tile import LETTERS, Plot, Tile
from tests.scoring.grids import FORTY_ONE

CELL = 48
FORTY_ONE_WORDS = " ".join(FORTY_ONE.splitlines()[1:9]).split()
COLOURS = {"F": (44, 104, 62), "D": (226, 192, 122), "A": (108, 106, 114), "H": (146, 190, 84), "E": (66, 146, 204)}
TABLES = ("plain", "wood", "planks", "checked", "speckled", "mat")
TABLE_COLOURS = (
    (150, 104, 62),
    (206, 170, 120),
    (84, 54, 36),
    (232, 228, 220),
    (40, 92, 60),
    (48, 48, 54),
    (150, 44, 50),
)


@dataclass
class Scene:
    image: Image.Image
    corners: np.ndarray
    words: list[str]
    table: str = ""

    @property
    def letters(self):
        return [word[0] for word in self.words]

    def jpeg(self, **options):
        content = io.BytesIO()
        self.image.save(content, "JPEG", quality=85, **options)
        return content.getvalue()

    def error_of(self, corners):
        """The worst corner's, in cells."""
        cell = np.linalg.norm(self.corners - np.roll(self.corners, 1, axis=0), axis=1).mean() / 8
        return np.linalg.norm(np.array(corners) - self.corners, axis=1).max() / cell

    def examples(self, seed=0):
        """One bare cell of each terrain, as someone would choose it."""
        order = random.Random(seed).sample(range(64), 64)
        order.sort(key=lambda index: (len(self.words[index]) == 1, not is_built(self.words[index])))
        return {index: letter for letter, index in {self.letters[index]: index for index in order}.items()}


def as_arguments(examples):
    return [f"{index // 8 + 1},{index % 8 + 1}={letter}" for index, letter in examples.items()]


def is_built(word):
    return any(mark.isdigit() for mark in word)


def community(seed):
    """64 words of the notation."""
    dice = random.Random(seed)
    words = []
    for index in range(64):
        beside = words[-1:] * (index % 8 > 0) + words[-8:-7] * (index > 7)
        words.append(dice.choice(beside) if beside and dice.random() < 0.55 else dice.choice("FDAHE"))
    for tile in dice.sample(range(16), dice.choice((0, 1, 1, 2))):
        for offset in (0, 1, 8, 9):
            words[tile // 4 * 16 + tile % 4 * 2 + offset] = "S"
    for number in range(1, dice.randint(3, 6)):
        pairs = [
            (a, b) for a in range(56) for b in (a + 1, a + 8) if b % 8 >= a % 8 and words[a] == words[b] in COLOURS
        ]
        for index in dice.choice(pairs):
            words[index] += str(number)
    for index in dice.sample(range(64), 24):
        if words[index] in COLOURS:
            words[index] += dice.choice("***+++@@ox")
    return words


def _near(colour, dice, by):
    return tuple(min(255, max(0, value + dice.randint(-by, by))) for value in colour)


def _shade(colour, factor):
    return tuple(min(255, int(value * factor)) for value in colour)


def painted_land(words, box):
    """The tiles of one box, side by side: each `box` seed has colours and patterns of its own."""
    style, dice = random.Random(box), random.Random(str(words))
    colours = {letter: _near(colour, style, 20) for letter, colour in COLOURS.items()}
    patterns = {letter: (style.choice(("dots", "dashes", "peaks")), style.randint(0, 14)) for letter in colours}
    outlined, core = style.random() < 0.4, style.choice(((250, 220, 80), (24, 70, 120), (220, 245, 250)))
    land = Image.new("RGB", (8 * CELL, 8 * CELL))
    for index, word in enumerate(words):
        letter = word[0].replace("S", "E")
        colour, (pattern, count) = _near(colours[letter], dice, 5), patterns[letter]
        cell = Image.new("RGB", (CELL, CELL), colour)
        pen = ImageDraw.Draw(cell)
        for _ in range(count):
            x, y, ink = dice.randrange(CELL), dice.randrange(CELL), _shade(colour, dice.choice((0.7, 0.8, 1.25)))
            if pattern == "dots":
                pen.circle((x, y), dice.randint(1, 4), ink)
            elif pattern == "dashes":
                pen.line((x - 6, y, x + 6, y + dice.randint(-3, 3)), ink, 2)
            else:
                pen.regular_polygon((x, y, 6), 3, fill=ink)
        if outlined:
            pen.rectangle((0, 0, CELL - 1, CELL - 1), outline=_shade(colour, 0.8))
        if "+" in word:
            pen.circle((CELL / 2, CELL / 2), 9, outline=(225, 225, 220), width=4)
        if "*" in word:
            pen.regular_polygon((CELL / 2, CELL / 2, 12), 5, fill=(220, 120, 200), outline=(40, 30, 30))
        land.paste(cell, (index % 8 * CELL, index // 8 * CELL))
    for index in (16 * row + 2 * column for row in range(4) for column in range(4)):
        if words[index][0] == "S":
            centre = ((index % 8 + 1) * CELL, (index // 8 + 1) * CELL)
            ImageDraw.Draw(land).circle(centre, CELL * 0.6, core, (240, 250, 255), 3)
    return land


def site_land(words):
    """The tiles of the online game."""
    terrains = {letter: terrain for terrain, letter in LETTERS.items()} | {"S": Terrain.WATER}
    plots = [Plot(terrains[word[0]], "+" in word, Relic.TUBE if "*" in word else None) for word in words]
    tiles = []
    for number in range(16):
        row, column = divmod(number, 4)
        first = 16 * row + 2 * column
        tile = Tile(tuple(plots[first + offset] for offset in (0, 1, 8, 9)), source=words[first][0] == "S")
        tiles.append(drawing.Placed(number, tile, (row, column)))
    shapes = re.search("<defs>.*</defs>", render_to_string("tiles/sprite.svg"), re.DOTALL)[0]
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 320">{shapes}{drawing.land(tiles)}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=svg, width=8 * CELL, height=8 * CELL, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")


def _table(side, kind, dice, noise):
    colour = _near(dice.choice(TABLE_COLOURS), dice, 18)

    def mottle(columns, rows):
        grain = Image.fromarray(noise.normal(size=(rows, columns)).astype(np.float32))
        return np.asarray(grain.resize((side, side), Image.Resampling.BILINEAR))

    light = 1 + 0.02 * mottle(8, 8)
    y, x = np.ogrid[:side, :side]
    if kind in ("wood", "planks", "mat"):
        light = light + 0.07 * mottle(6, side // 4) + 0.05 * mottle(3, 40)
    if kind == "planks":
        light = light * np.where(y % dice.randint(90, 200) < 3, 0.5, 1)
    if kind == "checked":
        check = dice.randint(16, 70)
        light = light * (1.1 - 0.2 * (x // check % 2) - 0.2 * (y // check % 2))
    if kind == "speckled":
        light = light + 0.16 * mottle(side // 5, side // 5)
    table = Image.fromarray((light[..., None] * np.float32(colour)).clip(0, 255).astype(np.uint8))
    if kind == "mat":
        left, top, right, bottom = (4 * CELL + dice.randint(25, 110) for _ in range(4))
        box = (side / 2 - left, side / 2 - top, side / 2 + right, side / 2 + bottom)
        ImageDraw.Draw(table).rectangle(box, dice.choice(TABLE_COLOURS))
    return table.rotate(dice.choice((0, 90, dice.uniform(0, 180))), Image.Resampling.BILINEAR, fillcolor=colour)


def _laid_out(land, words, table, dice):
    """Puts the tiles on the table one by one, then the pieces. Gives the corners."""
    gap = dice.choice((0, 1, 2, 3, 5))
    span = 8 * CELL + 3 * gap
    start = (table.width - span) // 2
    for number in range(16 + dice.randint(0, 4)):
        row, column = divmod(number % 16, 4)
        tile = land.crop([2 * CELL * at for at in (column, row, column + 1, row + 1)]).convert("RGBA")
        if number < 16:
            angle = dice.uniform(-0.35, 0.35) * gap
            x, y = (start + at * (2 * CELL + gap) + CELL + dice.uniform(-0.4, 0.4) * gap for at in (column, row))
        else:
            angle, way = dice.uniform(0, 90), dice.uniform(0, 2 * math.pi)
            x, y = (table.width / 2 + 7.6 * CELL * along for along in (math.cos(way), math.sin(way)))
        ImageDraw.Draw(tile).rectangle((0, 0, 2 * CELL - 1, 2 * CELL - 1), outline=(70, 60, 50, 255))
        tile = tile.rotate(angle, Image.Resampling.BILINEAR, expand=True)
        table.paste(tile, (round(x - tile.width / 2), round(y - tile.height / 2)), tile)

    def centre(index):
        return [start + (at + 0.5) * CELL + at // 2 * gap for at in (index % 8, index // 8)]

    pen, half = ImageDraw.Draw(table), CELL * dice.uniform(0.36, 0.49)
    roofs = {str(number): dice.choice(((150, 96, 190), (232, 136, 52), (236, 226, 206))) for number in range(10)}
    for index, word in enumerate(words):
        x, y = centre(index)
        if is_built(word):
            number = next(mark for mark in word if mark.isdigit())
            for other in (index, index + 1 if index % 8 < 7 else index, index + 8):
                if other < 64 and number in words[other]:
                    right, bottom = centre(other)
                    pen.rectangle((x - half, y - half, right + half, bottom + half), roofs[number])
            pen.rectangle((x - 7, y - 7, x + 7, y + 7), _shade(roofs[number], 0.6))
        x, y = x + dice.uniform(-5, 5), y + dice.uniform(-5, 5)
        if "o" in word or "x" in word:
            pen.circle((x, y), CELL * 0.33, (240, 200, 70) if "o" in word else (110, 76, 60), (50, 40, 30), 2)
        if "@" in word:
            pen.ellipse((x - 5, y - 6, x + 17, y + 16), (44, 44, 40))
            pen.regular_polygon((x, y + 3, 14), 3, fill=(226, 70, 56))
            pen.circle((x, y - 9), 6, (226, 70, 56))
    return np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * span + start


def _in_view(size, dice):
    """Where a tilted, turned camera sees the corners."""
    angle = math.radians(dice.uniform(-12, 12) if dice.random() < 0.6 else dice.uniform(-38, 38))
    tilt, way = dice.uniform(0, 0.6), dice.uniform(0, 2 * math.pi)
    away = np.array([math.cos(way), math.sin(way)])
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    square = square @ np.array([(math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))])
    depth = square @ away
    seen = (square - np.outer(depth, away) * (1 - math.cos(tilt))) / (1 + depth * math.sin(tilt) / 1.6)[:, None]
    seen -= seen.min(0)
    seen *= dice.uniform(0.58, 0.96) * (size / seen.max(0)).min()
    return seen + (size - seen.max(0)) * (dice.uniform(0.2, 0.8), dice.uniform(0.2, 0.8))


def _lit(image, corners, dice, noise, harshness):
    y, x = (axis.astype(np.float32) for axis in np.ogrid[: image.height, : image.width])
    span = float(np.linalg.norm(corners[0] - corners[2]))

    def somewhere():
        across, down = corners.min(0) + np.ptp(corners, axis=0) * (dice.uniform(0.1, 0.9), dice.uniform(0.1, 0.9))
        return (x - float(across)) / span, (y - float(down)) / span

    across, down = somewhere()
    light = dice.uniform(0.8, 1.08) + harshness * (dice.uniform(-0.3, 0.3) * across + dice.uniform(-0.3, 0.3) * down)
    if dice.random() < 0.7:
        (across, down), way = somewhere(), dice.uniform(0, 2 * math.pi)
        depth = across * math.cos(way) + down * math.sin(way) if dice.random() < 0.5 else 0.2 - np.hypot(across, down)
        light = light * (1 - harshness * dice.uniform(0.2, 0.45) * (depth / dice.uniform(0.02, 0.12)).clip(0, 1))
    warmth = dice.uniform(-0.06, 0.14)
    pixels = np.asarray(image, dtype=np.float32) * light[..., None] * np.float32([1 + warmth, 1, 1 - 1.3 * warmth])
    if dice.random() < 0.6:
        across, down = somewhere()
        glare = harshness * dice.uniform(0.25, 0.6) * np.exp(-(across**2 + down**2) / dice.uniform(0.06, 0.16) ** 2)
        pixels += (255 - pixels) * glare[..., None]
    pixels += noise.standard_normal(pixels.shape, dtype=np.float32) * dice.uniform(1, 5)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def scene(seed, *, words=None, land=None, box=None, table=None, size=(800, 600), harshness=1.0):
    """`land` is a square picture of the 8×8 cells, in place of those of a `box`."""
    dice, noise = random.Random(f"scene {seed}"), np.random.default_rng(seed)
    words = words or community(seed)
    land = land.resize((8 * CELL, 8 * CELL)) if land else painted_land(words, seed if box is None else box)
    table = table or dice.choice(TABLES)
    top = _table(22 * CELL, table, dice, noise)
    flat = _laid_out(land, words, top, dice)
    size = size if dice.random() < 0.5 else size[::-1]
    corners = _in_view(np.array(size), dice)
    rows = [
        row
        for (x, y), (u, v) in zip(corners, flat, strict=True)
        for row in ((x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y))
    ]
    mapping = np.linalg.solve(np.array(rows), flat.ravel()).tolist()
    image = top.transform(size, Image.Transform.PERSPECTIVE, mapping, Image.Resampling.BILINEAR, fillcolor=(60, 52, 48))
    image = image.filter(ImageFilter.GaussianBlur(dice.uniform(0, 0.8)))
    return Scene(_lit(image, corners, dice, noise, harshness), corners, words, table)
