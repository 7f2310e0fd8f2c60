"""Reading a community on a photo: terrains, corners and time.

`BENCHMARK_PHOTOS` names a folder of real photos of Kingdomino, straightened, of 5×5 cells, with a `terrains.json` that
gives each one's terrains by row. They have no licence, so they are not in the project.
The reader was tuned on the odd-numbered photos and on the scenes of `TUNING`; the rest is reported apart.
"""

import io
import json
import os
import random
import statistics
import time
from collections import Counter
from pathlib import Path

import django
from PIL import Image

from scoring.photo.reader import look_at
from scoring.photo.terrains import propose
from tests.benchmarks.harness.measuring import QUICK, spread, verdict
from tests.scoring.photo import scenes

DRAWS = 2 if QUICK else 10
TUNING = range(12 if QUICK else 60)
ASIDE = range(1000, 1012 if QUICK else 1060)


def real_photos(folder):
    """Each is repeated to fill 8×8 cells. Only its own 25 are labelled."""
    for name, rows in json.loads((folder / "terrains.json").read_text()).items():
        photo = Image.open(folder / name).convert("RGB").resize((500, 500))
        land = Image.new("RGB", (800, 800))
        for corner in ((0, 0), (500, 0), (0, 500), (500, 500)):
            land.paste(photo, corner)
        labels = {8 * row + column: rows[row][column] for row in range(5) for column in range(5) if rows[row][column]}
        yield int(Path(name).stem), land, labels


def draws(number, labels, count=DRAWS):
    """Examples taken at random, and the truth. Of six terrains, one is left out at random: Reterra has five."""
    dice = random.Random(number)
    terrains = sorted(set(labels.values()))
    for _ in range(count):
        letters = dict(zip(dice.sample(terrains, len(terrains)), "FDAHE", strict=False))
        truth = {cell: letters[terrain] for cell, terrain in labels.items() if terrain in letters}
        yield {dice.choice([cell for cell in truth if truth[cell] == one]): one for one in letters.values()}, truth


def tally(proposal, truth, examples=()):
    counts = Counter()
    for cell in truth.keys() - set(examples):
        wrong, unsure = proposal.letters[cell] != truth[cell], cell in proposal.rivals
        counts.update(cells=1, wrong=wrong, unsure=unsure, silent=wrong and not unsure)
    return counts


def share_right(counts):
    return 100 - 100 * counts["wrong"] / counts["cells"]


def summary(counts):
    cells = counts["cells"]
    return (
        f"{share_right(counts):.1f}% of {cells} cells right, {counts['unsure'] / cells:.1%} doubted, "
        f"{counts['silent'] / cells:.2%} wrong and not doubted"
    )


def measure_real(photos):
    halves, cropped = [Counter(), Counter()], 0
    for number, land, labels in photos:
        sight = look_at(land)
        cropped += scenes.Scene(land, [(0, 0), (800, 0), (800, 800), (0, 800)], []).error_of(sight.corners) <= 0.25
        for examples, truth in draws(number, labels):
            halves[number % 2] += tally(propose(sight.looks, examples), truth, examples)
    print(f"Real photos, tuning: {summary(halves[1])}\nReal photos, aside: {summary(halves[0])}")
    print(f"Seen to be cropped already: {cropped} of {len(photos)}")
    verdict("Real photos, examples not counted", share_right(halves[0] + halves[1]), at_least=98, unit="%")


def measure_scenes(title, drawn):
    """Terrains are read from the corners that were found, wherever those are right."""
    found, counts, built, missed = 0, Counter(), Counter(), Counter()
    for scene in drawn:
        sight = look_at(Image.open(io.BytesIO(scene.jpeg())))
        if scene.error_of(sight.corners) > 0.25:
            missed[scene.table] += 1
            continue
        found += 1
        truth = {cell: word[0] for cell, word in enumerate(scene.words) if not scenes.is_built(word)}
        proposal = propose(sight.looks, scene.examples())
        counts += tally(proposal, truth, scene.examples())
        built += tally(proposal, {cell: letter for cell, letter in enumerate(scene.letters) if cell not in truth})
    total = found + missed.total()
    verdict(f"{title}: corners within a quarter of a cell, of {total}", 100 * found / total, at_least=90, unit="%")
    print(f"  missed on: {dict(missed) or 'none'}; buildings aside, {summary(counts)}")
    print(f"  under buildings that it is not told of, {summary(built)}")


def measure_next_photo(seeds):
    counts = Counter()
    for seed in seeds:
        first, second = (scenes.scene(one, box=seed) for one in (seed, seed + 5000))
        lesson = propose(look_at(first.image, first.corners.tolist()).looks, first.examples()).lesson
        truth = {
            cell: word[0] for cell, word in enumerate(second.words) if word[0] in lesson and not scenes.is_built(word)
        }
        counts += tally(propose(look_at(second.image, second.corners.tolist()).looks, {}, lesson), truth)
    print(f"The same box in another light, with no new example: {summary(counts)}")


def measure_time():
    from scoring.presentation.photos import report_on

    times = []
    for seed in ASIDE[: 2 if QUICK else 5]:
        scene = scenes.scene(seed)
        scene.image = scene.image.resize([5 * side for side in scene.image.size])
        scene.image = Image.blend(scene.image, Image.effect_noise(scene.image.size, 60).convert("RGB"), 0.06)
        content, examples = scene.jpeg(), scenes.as_arguments(scene.examples())
        started = time.perf_counter(), time.process_time()
        report_on(content, examples=examples)
        times.append((1000 * (time.perf_counter() - started[0]), 1000 * (time.process_time() - started[1])))
    clock, processor = zip(*times, strict=True)
    print(f"A JPEG of 12 MP, from its bytes to the grid: {spread(clock)} ms, of which {spread(processor)} of processor")
    verdict("Median", statistics.median(clock) / 1000, at_most=1, unit=" s")


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    folder = Path(os.environ.get("BENCHMARK_PHOTOS", ""))
    if (folder / "terrains.json").is_file():
        measure_real(list(real_photos(folder)))
    else:
        print("Real photos: NOT MEASURED. Set BENCHMARK_PHOTOS to a folder of photos with their terrains.json.")
    measure_scenes("Drawn scenes, tuning", map(scenes.scene, TUNING))
    measure_scenes("Drawn scenes, aside", map(scenes.scene, ASIDE))
    own = (scenes.scene(seed, land=scenes.site_land(scenes.community(seed))) for seed in ASIDE[::2])
    measure_scenes("The online game's tiles, aside", own)
    measure_next_photo(ASIDE[::3])
    measure_time()


if __name__ == "__main__":
    main()
