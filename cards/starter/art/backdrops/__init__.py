"""The backdrops, by the kind of place that a layout can ask for."""

from collections.abc import Callable
from enum import Flag, auto

from cards.starter.art.backdrops import indoors, land, water
from cards.starter.art.scene import Scene


class Place(Flag):
    LAND = auto()
    WATER = auto()
    ROOM = auto()


_PAINTERS: dict[Place, tuple[Callable[[Scene], None], ...]] = {
    Place.LAND: (
        land.hills,
        land.dunes,
        land.mountains,
        land.forest,
        land.snow,
        land.rooftops,
        land.street,
        land.shore,
        land.fields,
        land.jungle,
        land.savanna,
        land.seabed,
        land.moon,
        land.cave,
    ),
    Place.WATER: (water.lake, water.sea, water.marsh),
    Place.ROOM: (indoors.stage, indoors.library, indoors.attic, indoors.bedroom, indoors.museum, indoors.kitchen),
}
BACKDROPS = {painter.__name__: painter for painters in _PAINTERS.values() for painter in painters}
PLACES = {painter.__name__: place for place, painters in _PAINTERS.items() for painter in painters}
