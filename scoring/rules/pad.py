"""The quick pad: counts made by hand."""

from dataclasses import dataclass

from scoring.rules.score import Line, Score
from scoring.rules.scorer import SEGMENT_POINTS, SOURCE_POINTS

# What 8×8 cells can hold. Inhabitants may crowd onto buildings.
MAX_COUNTS = {"segments": 9, "sources": 4, "relics": 64, "inhabitants": 199, "junk": 64}
MAX_BUILDINGS = 15
FIELD_OF_LINE = {line: "sources" if line is Line.ENERGY else line.value for line in Line}


@dataclass(frozen=True)
class Pad:
    """Counts, except for `buildings`: the points of each one."""

    segments: int = 0
    sources: int = 0
    relics: int = 0
    inhabitants: int = 0
    buildings: tuple[int, ...] = ()
    junk: int = 0

    @property
    def building_count(self) -> int:
        """A lone 0 says that there is none."""
        return 0 if self.buildings == (0,) else len(self.buildings)

    def score(self) -> Score:
        return Score(
            segments=SEGMENT_POINTS * self.segments,
            energy=SOURCE_POINTS * self.sources,
            relics=self.relics,
            inhabitants=self.inhabitants,
            buildings=sum(self.buildings),
            junk=-self.junk,
            building_count=self.building_count,
        )

    @classmethod
    def of(cls, score: Score) -> "Pad":
        """What someone would have counted on a scored grid."""
        return cls(
            segments=score.segments // SEGMENT_POINTS,
            sources=score.energy // SOURCE_POINTS,
            relics=score.relics,
            inhabitants=score.inhabitants,
            buildings=tuple(item.points for item in score.items if item.building),
            junk=-score.junk,
        )
