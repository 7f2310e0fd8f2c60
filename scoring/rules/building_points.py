"""What a building is worth under the rule on its card."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, assert_never

from cards.buildings import rules
from cards.buildings.card import Card
from cards.buildings.land import Relic, Terrain
from cards.buildings.rules import Target
from scoring.rules import masks
from scoring.rules.score import Item, Line, Reason
from scoring.rules.survey import Survey

Comparing = rules.MostCopies | rules.LargestSegment


class Rival(Protocol):
    """Another player's community, painted or counted."""

    def figure(self, card: Card) -> int | None:
        """What a card that compares players finds there, if that is known."""

    def may_hide(self, card: Card) -> bool:
        """Whether a building given by its points alone could be a copy."""


class _Finding(NamedTuple):
    bonuses: int
    found: int = 0
    evidence: int = 0
    rival: int | None = None


def worth(rule: rules.Rule, bonuses: int) -> int:
    return rule.points if isinstance(rule, rules.Fixed) else rule.points + rule.bonus * bonuses


def bonuses_for(rule: rules.Rule, found: int) -> int:
    """Under a rule that looks at one community."""
    if isinstance(rule, rules.PerInCommunity):
        found //= rule.every
    limit: int | None = getattr(rule, "limit", None)
    return found if limit is None else min(found, limit)


def best_of(rivals: Sequence[Rival], card: Card) -> int | None:
    return max((figure for rival in rivals if (figure := rival.figure(card)) is not None), default=None)


def lead_bonuses(rule: Comparing, mine: int, best: int | None, *, is_first: bool) -> int:
    """Under a rule that compares players, for the first copy or for another."""
    leads = mine > (best or 0) or (rule.ties_win and mine == best and mine > 0)
    return int(leads and (is_first or not rule.once))


def measured(survey: Survey, rule: rules.Rule) -> int:
    """What a rule about the whole community finds on a grid."""
    if isinstance(rule, rules.LargestSegment):
        return survey.largest_segments(rule.terrain)[0]
    return _count(survey, rule.target, masks.ALL)[0] if isinstance(rule, rules.PerInCommunity) else _relic_kinds(survey)


def card_item(survey: Survey, number: int, card: Card, rivals: Sequence[Rival]) -> Item:
    finding = _find(survey, number, card, rivals)
    return Item(
        Line.BUILDINGS,
        Reason.CARD_BUILDING,
        worth(card.rule, finding.bonuses),
        survey.buildings[number],
        amount=finding.found,
        building=number,
        card=card,
        evidence=finding.evidence,
        bonuses=finding.bonuses,
        rival=finding.rival,
    )


def _find(survey: Survey, number: int, card: Card, rivals: Sequence[Rival]) -> _Finding:
    cells = survey.buildings[number]
    match rule := card.rule:
        case rules.Fixed():
            return _Finding(0)
        case rules.OnEdge():
            return _Finding(1 if cells & masks.BORDER or masks.beside(cells) & survey.gaps else 0)
        case rules.PerNeighbour():
            zone = masks.around(cells) if rule.diagonals else masks.beside(cells)
            found, evidence = _count(survey, rule.target, zone)
        case rules.PerInCommunity():
            found, evidence = _count(survey, rule.target, masks.ALL)
        case rules.PerRelicKind():
            found, evidence = _relic_kinds(survey), survey.visible_relics
        case rules.PerCopy():
            others = [survey.buildings[copy] for copy in _copies(survey, card) if copy != number]
            found, evidence = len(others), sum(others)
        case rules.PerInhabitantOn():
            found, evidence = survey.inhabitants_in(cells), 0
        case rules.MostCopies() | rules.LargestSegment():
            return _compare(survey, number, card, rule, rivals)
        case _:
            assert_never(rule)
    return _Finding(bonuses_for(rule, found), found, evidence)


def _compare(survey: Survey, number: int, card: Card, rule: Comparing, rivals: Sequence[Rival]) -> _Finding:
    copies = _copies(survey, card)
    if isinstance(rule, rules.MostCopies):
        mine, evidence = len(copies), sum(survey.buildings[copy] for copy in copies)
    else:
        mine, evidence = survey.largest_segments(rule.terrain)
    best = best_of(rivals, card)
    is_first = not any(copy < number and survey.grid.buildings[copy] == card for copy in copies)
    return _Finding(lead_bonuses(rule, mine, best, is_first=is_first), mine, evidence, best)


def _copies(survey: Survey, card: Card) -> list[int]:
    values = survey.grid.buildings
    return [number for number, other in values.items() if isinstance(other, Card) and other.key == card.key]


def _relic_kinds(survey: Survey) -> int:
    """Relics whose kind is not given prove one printed kind, and no more."""
    named = len(survey.relics) - (Relic.UNNAMED in survey.relics)
    return max(named, bool(survey.relics)) + bool(survey.tokens)


def _count(survey: Survey, target: Target, zone: int) -> tuple[int, int]:
    """How many targets lie in the zone, and their cells."""
    if target is Target.BUILDING or target is Target.SOURCE:
        wholes = survey.buildings.values() if target is Target.BUILDING else survey.sources
        touched = [whole for whole in wholes if whole & zone]
        return len(touched), sum(touched)
    if target is Target.INHABITANT:
        return survey.inhabitants_in(zone), survey.inhabited & zone
    if target is Target.RELIC:
        cells = survey.visible_relics
    elif target is Target.JUNK:
        cells = survey.junk
    else:
        cells = survey.terrains[Terrain(target.value)]
    return (cells & zone).bit_count(), cells & zone
