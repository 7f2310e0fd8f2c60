"""What the land of Reterra is made of."""

from enum import StrEnum


class Terrain(StrEnum):
    FOREST = "forest"
    DESERT = "desert"
    ASPHALT = "asphalt"
    GRASS = "grass"
    WATER = "water"


class Relic(StrEnum):
    """A printed relic. The fifth kind, the Baudruche, exists only as a token."""

    WINDOW = "window"
    CHRONICLES = "chronicles"
    GADGET = "gadget"
    TUBE = "tube"
    UNNAMED = "unnamed"
