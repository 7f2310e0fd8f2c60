"""What someone must count for a card to be scored without a grid."""

from typing import NamedTuple

from cards.buildings import rules
from cards.buildings.land import Relic, Terrain
from cards.buildings.rules import Rule, Target
from scoring.rules import masks

# The rules that look at each copy by itself.
AboutEachCopy = rules.OnEdge | rules.PerNeighbour | rules.PerInhabitantOn
# The targets that the pad's six lines already count. Its line of sources leaves out those on the edge.
ON_THE_PAD = (Target.INHABITANT, Target.RELIC, Target.JUNK, Target.BUILDING)


class Measure(NamedTuple):
    """A figure about a whole community, which several cards may share."""

    kind: str
    terrain: Terrain | None = None

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.terrain}" if self.terrain else self.kind

    @classmethod
    def named(cls, name: str) -> "Measure":
        kind, _, terrain = name.partition("-")
        return cls(kind, Terrain(terrain) if terrain else None)

    @property
    def most(self) -> int:
        return {"relic_kinds": len(Relic), "all_sources": len(masks.TILES)}.get(self.kind, masks.CELL_COUNT)


def measure_for(rule: Rule) -> Measure | None:
    match rule:
        case rules.LargestSegment():
            return Measure("largest", rule.terrain)
        case rules.PerRelicKind():
            return Measure("relic_kinds")
        case rules.PerInCommunity(target=Target.SOURCE):
            return Measure("all_sources")
        case rules.PerInCommunity() if rule.target not in ON_THE_PAD:
            return Measure("cells", Terrain(rule.target.value))
    return None


def counted_on_each(rule: Rule) -> tuple[object, ...]:
    """Equal for two rules that count the same thing on each copy."""
    if isinstance(rule, rules.PerNeighbour):
        return rule.kind, rule.target, rule.diagonals
    return (rule.kind,) if isinstance(rule, AboutEachCopy) else ()
