"""What a building is worth under the rule on its card."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from cards.buildings import rules
from cards.buildings.card import Card
from cards.buildings.land import Relic, Terrain
from cards.buildings.rules import Target
from scoring.rules import masks
from scoring.rules.score import Item, Line, Reason
from scoring.rules.survey import Survey


class _Finding(NamedTuple):
    bonuses: int
    found: int = 0
    evidence: int = 0
    rival: int | None = None


def card_item(survey: Survey, number: int, card: Card, rivals: Sequence[Survey]) -> Item:
    rule = card.rule
    finding = _find(survey, number, card, rivals)
    points = rule.points if isinstance(rule, rules.Fixed) else rule.points + rule.bonus * finding.bonuses
    return Item(
        Line.BUILDINGS,
        Reason.CARD_BUILDING,
        points,
        survey.buildings[number],
        amount=finding.found,
        building=number,
        card=card,
        evidence=finding.evidence,
        bonuses=finding.bonuses,
        rival=finding.rival,
    )


def _find(survey: Survey, number: int, card: Card, rivals: Sequence[Survey]) -> _Finding:
    cells = survey.buildings[number]
    match rule := card.rule:
        case rules.Fixed():
            return _Finding(0)
        case rules.OnEdge():
            return _Finding(1 if cells & masks.BORDER or masks.beside(cells) & survey.gaps else 0)
        case rules.PerNeighbour():
            zone = masks.around(cells) if rule.diagonals else masks.beside(cells)
            found, evidence = _count(survey, rule.target, zone)
            return _Finding(_capped(found, rule.limit), found, evidence)
        case rules.PerInCommunity():
            found, evidence = _count(survey, rule.target, masks.ALL)
            return _Finding(_capped(found // rule.every, rule.limit), found, evidence)
        case rules.PerRelicKind():
            found = _relic_kinds(survey)
            return _Finding(found, found, survey.visible_relics)
        case rules.PerCopy():
            others = [survey.buildings[copy] for copy in _copies(survey, card) if copy != number]
            return _Finding(_capped(len(others), rule.limit), len(others), sum(others))
        case rules.PerInhabitantOn():
            found = survey.inhabitants_in(cells)
            return _Finding(_capped(found, rule.limit), found)
        case rules.MostCopies() | rules.LargestSegment():
            return _compare(survey, number, card, rule, rivals)
        case _:
            assert_never(rule)


def _compare(
    survey: Survey, number: int, card: Card, rule: rules.MostCopies | rules.LargestSegment, rivals: Sequence[Survey]
) -> _Finding:
    copies = _copies(survey, card)
    if isinstance(rule, rules.MostCopies):
        mine, evidence = len(copies), sum(survey.buildings[copy] for copy in copies)
        best = max((rival.copies[card.key] for rival in rivals), default=None)
    else:
        mine, evidence = survey.largest_segments(rule.terrain)
        best = max((rival.largest_segments(rule.terrain)[0] for rival in rivals), default=None)
    leads = mine > (best or 0) or (rule.ties_win and mine == best and mine > 0)
    already_paid = rule.once and any(copy < number and survey.grid.buildings[copy] == card for copy in copies)
    return _Finding(int(leads and not already_paid), mine, evidence, best)


def _capped(count: int, limit: int | None) -> int:
    return count if limit is None else min(count, limit)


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
