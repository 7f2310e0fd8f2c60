"""The colours of a card: one palette of five, and a few warm accents shared by the whole deck."""

from dataclasses import dataclass
from functools import cache

LIGHT = "#fff6dc"
FLAME = "#ffd070"
SCARF = "#e8432e"
COPPER = "#d08a48"


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))


@cache
def mix(first: str, second: str, share: float) -> str:
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@dataclass(frozen=True)
class Palette:
    zenith: str
    middle: str
    horizon: str
    shade: str
    ink: str

    @property
    def starry(self) -> bool:
        return sum(channels(self.zenith)) < 215

    def tone(self, depth: float) -> str:
        """The colour of a plane, from the horizon's at depth 0 to the ink at depth 1."""
        if depth < 0.5:
            return mix(self.horizon, self.shade, depth * 2)
        return mix(self.shade, self.ink, min(depth, 1) * 2 - 1)


PALETTES = {
    "mist": Palette("#2c6468", "#8fc0a4", "#f1f0c8", "#3f8078", "#0a2228"),
    "gold": Palette("#2f93a5", "#c9dcb4", "#ffc878", "#c8603a", "#33111c"),
    "dusk": Palette("#33306e", "#d8768c", "#ffcf94", "#84447c", "#1a1030"),
    "night": Palette("#0a1033", "#2c549c", "#98d2e6", "#2c5294", "#060a1e"),
    "dawn": Palette("#7382b8", "#eeb0b4", "#ffeccb", "#9470a4", "#211838"),
    "ember": Palette("#541a48", "#dc5540", "#ffc86b", "#a83848", "#220b20"),
    "frost": Palette("#2c3c70", "#8098c4", "#eef2fa", "#7088c0", "#121936"),
    "amber": Palette("#49202a", "#c06a38", "#ffd58a", "#b85a30", "#1e0c14"),
    "noon": Palette("#3688be", "#a8dce0", "#fff4d6", "#58a078", "#0e2940"),
    "lagoon": Palette("#127c94", "#4cc0bc", "#c4f4d8", "#187890", "#04182c"),
    "plum": Palette("#190f3a", "#7444a0", "#f8b8b8", "#64388c", "#0f0822"),
    "aurora": Palette("#081c34", "#1c7878", "#b4f0b8", "#206470", "#04121c"),
    "storm": Palette("#303c50", "#8494a0", "#f4e4b0", "#586c78", "#10161f"),
    "rose": Palette("#b84878", "#f8a090", "#ffeed0", "#c0587c", "#30102c"),
    "moss": Palette("#38602c", "#b4c864", "#fcf4b4", "#5c8c3c", "#0e2014"),
    "saffron": Palette("#e07c2c", "#f8c458", "#fff0c0", "#b8642c", "#2c1410"),
    "iris": Palette("#4848a8", "#a8a0e8", "#ffe4e4", "#6c68bc", "#16143c"),
    "coral": Palette("#14485c", "#e8947c", "#ffe0a8", "#3c7480", "#0a1c28"),
}
