"""The quick pad: counts made by hand."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cards.buildings import rules
from cards.buildings.card import Card
from cards.buildings.rules import Target
from scoring.rules import building_points, counts
from scoring.rules.building_points import Comparing, Rival
from scoring.rules.grid import Grid
from scoring.rules.score import Item, Line, Reason, Score
from scoring.rules.scorer import SEGMENT_POINTS, SOURCE_POINTS, assumptions, score
from scoring.rules.survey import Survey

# What 8×8 cells can hold. Inhabitants may crowd onto buildings.
MAX_COUNTS = {"segments": 9, "sources": 4, "relics": 64, "inhabitants": 199, "junk": 64}
MAX_BUILDINGS = 15
FIELD_OF_LINE = {line: "sources" if line is Line.ENERGY else line.value for line in Line}


class Built(NamedTuple):
    """A card's copies in one community. `found` has a figure for each: what lies around it or on it, 1 on the edge."""

    card: Card
    found: tuple[int, ...]


@dataclass(frozen=True)
class Pad:
    """Counts, except for `buildings`: the points of each one that is not counted by its card, in `built`.

    `measures` holds the figures that cards ask about the whole community, by the name of their `Measure`.
    """

    segments: int = 0
    sources: int = 0
    relics: int = 0
    inhabitants: int = 0
    buildings: tuple[int, ...] = ()
    junk: int = 0
    # The pad's form posts the six lines back as their repr.
    built: tuple[Built, ...] = field(default=(), repr=False)
    measures: Mapping[str, int] = field(default_factory=dict, repr=False, hash=False)

    def __post_init__(self) -> None:
        standing = (each for each in self.built if each.found)
        object.__setattr__(self, "built", tuple(sorted(standing, key=lambda each: each.card.face)))

    @property
    def _typed(self) -> tuple[int, ...]:
        """A lone 0 says that there is none."""
        return () if self.buildings == (0,) else self.buildings

    @property
    def building_count(self) -> int:
        return len(self._typed) + sum(len(each.found) for each in self.built)

    def score(self, rivals: Sequence[Rival] = (), unseen: int = 0) -> Score:
        items = tuple(self._card_items(rivals))
        return Score(
            segments=SEGMENT_POINTS * self.segments,
            energy=SOURCE_POINTS * self.sources,
            relics=self.relics,
            inhabitants=self.inhabitants,
            buildings=sum(self.buildings) + sum(item.points for item in items),
            junk=-self.junk,
            building_count=self.building_count,
            items=items,
            notices=tuple(notice for item in items for notice in self._notices(item, rivals, unseen)),
        )

    def _notices(self, item: Item, rivals: Sequence[Rival], unseen: int) -> Iterator[Item]:
        yield from assumptions(item, self, rivals, unseen)
        if item.card and self._lacks_figure_for(item.card):
            yield item._replace(reason=Reason.MISSING_COUNT, points=0)

    def _lacks_figure_for(self, card: Card) -> bool:
        """Without a relic, there is no kind of relic to count."""
        measure = counts.measure_for(card.rule)
        if measure is None or measure.name in self.measures:
            return False
        return bool(self.relics) or not isinstance(card.rule, rules.PerRelicKind)

    def figure(self, card: Card) -> int | None:
        if measure := counts.measure_for(card.rule):
            return self.measures.get(measure.name)
        return None if self._typed and not self.built else self._copies(card)

    def may_hide(self, card: Card) -> bool:
        return bool(self._typed and self.built)

    def _copies(self, card: Card) -> int:
        return sum(len(each.found) for each in self.built if each.card.key == card.key)

    def _card_items(self, rivals: Sequence[Rival]) -> Iterator[Item]:
        copies = ((card, index, figure) for card, found in self.built for index, figure in enumerate(found))
        for number, (card, index, figure) in enumerate(copies, start=1):
            found, rule, best = self._found(card, figure), card.rule, None
            if isinstance(rule, Comparing):
                best = building_points.best_of(rivals, card)
                bonuses = building_points.lead_bonuses(rule, found, best, is_first=index == 0)
            else:
                bonuses = building_points.bonuses_for(rule, found)
            points = building_points.worth(rule, bonuses)
            yield Item(
                Line.BUILDINGS,
                Reason.CARD_BUILDING,
                points,
                0,
                found,
                building=number,
                card=card,
                bonuses=bonuses,
                rival=best,
            )

    def _found(self, card: Card, on_this_copy: int) -> int:
        if measure := counts.measure_for(card.rule):
            return self.measures.get(measure.name, 0)
        match card.rule:
            case rules.PerInCommunity(target=target):
                lines = {Target.INHABITANT: self.inhabitants, Target.RELIC: self.relics, Target.JUNK: self.junk}
                return lines.get(target, self.building_count)
            case rules.PerCopy():
                return self._copies(card) - 1
            case rules.MostCopies():
                return self._copies(card)
        return on_this_copy

    def with_cards(self, successors: Mapping[Card, Card]) -> "Pad":
        """With some cards corrected. A figure that the new rule does not ask for is dropped."""
        built: dict[Card, tuple[int, ...]] = {}
        for card, found in self.built:
            new = successors.get(card, card)
            same = counts.counted_on_each(new.rule) == counts.counted_on_each(card.rule)
            built[new] = built.get(new, ()) + (found if same else (0,) * len(found))
        return replace(self, built=tuple(Built(*each) for each in built.items()))

    @classmethod
    def of(cls, score: Score) -> "Pad":
        """What someone would have counted on a scored grid, with each building's points."""
        return cls(
            segments=score.segments // SEGMENT_POINTS,
            sources=score.energy // SOURCE_POINTS,
            relics=score.relics,
            inhabitants=score.inhabitants,
            buildings=tuple(item.points for item in score.items if item.building),
            junk=-score.junk,
        )

    @classmethod
    def counted_on(cls, grid: Grid, cards: Collection[Card], result: Score | None = None) -> "Pad":
        """The same, for someone who counts these cards' copies. `result` is the grid's score at its table."""
        result = result or score(grid)
        items = [item for item in result.items if item.building]
        return replace(
            cls.of(result),
            buildings=tuple(item.points for item in items if item.card not in cards),
            built=tuple(Built(card, _on_each(card, items)) for card in cards),
            measures=_measures(Survey(grid), cards),
        )


def _on_each(card: Card, items: Iterable[Item]) -> tuple[int, ...]:
    copies = [item for item in items if item.card == card]
    if isinstance(card.rule, rules.OnEdge):
        return tuple(sorted((item.bonuses for item in copies), reverse=True))
    return tuple(item.amount if counts.counted_on_each(card.rule) else 0 for item in copies)


def _measures(survey: Survey, cards: Iterable[Card]) -> dict[str, int]:
    asked = ((counts.measure_for(card.rule), card.rule) for card in cards)
    return {measure.name: building_points.measured(survey, rule) for measure, rule in asked if measure}
