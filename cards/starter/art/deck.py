"""The starter deck, read from `data/cards.csv`."""

import csv
from dataclasses import dataclass
from functools import cache

from cards.starter.art.backdrops import BACKDROPS
from cards.starter.art.layouts import LAYOUTS
from cards.starter.art.palettes import PALETTES
from cards.starter.art.pen import Showing
from cards.starter.art.scene import Scene
from cards.starter.art.shapes import DATA


@dataclass(frozen=True)
class StarterImage:
    key: str
    """Permanent: sites recognise the card by it. It also seeds the picture's hills, trees and stars."""
    title: str
    description: str
    """What the picture shows, literally, in French."""
    layout: str
    backdrop: str
    palette: str
    cast: tuple[str, ...]
    witness: str
    light: str
    mirrored: bool
    near: bool

    def svg(self, showing: Showing = "all") -> str:
        """A standalone 500 by 700 picture. Its ids are not unique across cards: show it through <img>."""
        scene = Scene(PALETTES[self.palette], self.key, self.witness, self.light)
        BACKDROPS[self.backdrop](scene)
        LAYOUTS[self.layout].stage(scene, *self.cast)
        return scene.svg(self.mirrored, self.near, showing)


@cache
def starter_images() -> tuple[StarterImage, ...]:
    rows = csv.DictReader((DATA / "cards.csv").read_text("utf-8").splitlines())
    return tuple(
        StarterImage(
            key=row["key"],
            title=row["title"],
            description=row["description"],
            layout=row["layout"],
            backdrop=row["backdrop"],
            palette=row["palette"],
            cast=tuple(row["cast"].split()),
            witness=row["witness"],
            light=row["light"] or "disc",
            mirrored="mirrored" in row["view"].split(),
            near="near" in row["view"].split(),
        )
        for row in rows
    )
