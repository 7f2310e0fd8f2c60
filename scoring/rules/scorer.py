"""The one scorer. Every point names its cells and its rule."""

from collections.abc import Iterator, Sequence

from cards.buildings import rules
from cards.buildings.card import Card
from cards.buildings.land import Relic
from scoring.rules import masks
from scoring.rules.building_points import Comparing, Rival, card_item
from scoring.rules.grid import Grid
from scoring.rules.score import Item, Line, Reason, Score
from scoring.rules.survey import Survey, fits

SEGMENT_CELLS = 7
SEGMENT_POINTS = 3
SOURCE_POINTS = 8


def score(grid: Grid, rivals: Sequence[Survey] = ()) -> Score:
    """Score one community. Without rivals, it wins every comparison, and a notice says so."""
    return score_survey(Survey(grid), rivals, unseen=0)


def score_table(grids: Sequence[Grid], unseen: int = 0) -> list[Score]:
    """Score communities against each other. `unseen` other players have no grid to compare with."""
    surveys = [Survey(grid) for grid in grids]
    return [score_survey(survey, [other for other in surveys if other is not survey], unseen) for survey in surveys]


def score_survey(survey: Survey, rivals: Sequence[Rival], unseen: int) -> Score:
    items: list[Item] = []
    misses: list[Item] = []
    _segments(survey, items, misses)
    _sources(survey, items, misses)
    _relics(survey, items, misses)
    if inhabitants := survey.inhabitants_in(masks.ALL):
        items.append(Item(Line.INHABITANTS, Reason.INHABITANTS, inhabitants, survey.inhabited, inhabitants))
    for number, cells in sorted(survey.buildings.items()):
        value = survey.grid.buildings[number]
        if isinstance(value, Card):
            items.append(card_item(survey, number, value, rivals))
        else:
            items.append(Item(Line.BUILDINGS, Reason.TYPED_BUILDING, value, cells, building=number))
    if junk := survey.junk.bit_count():
        items.append(Item(Line.JUNK, Reason.JUNK, -junk, survey.junk, junk))

    lines: dict[str, int] = {}
    for item in items:
        lines[str(item.line)] = lines.get(str(item.line), 0) + item.points
    notices = tuple(_notices(survey, items, rivals, unseen))
    return Score(
        **lines, building_count=len(survey.buildings), items=tuple(items), misses=tuple(misses), notices=notices
    )


def _segments(survey: Survey, items: list[Item], misses: list[Item]) -> None:
    for terrain, cells in survey.segments:
        size = cells.bit_count()
        if size >= SEGMENT_CELLS:
            items.append(Item(Line.SEGMENTS, Reason.SEGMENT, SEGMENT_POINTS, cells, size, terrain))
        elif size == SEGMENT_CELLS - 1:
            misses.append(Item(Line.SEGMENTS, Reason.SHORT_SEGMENT, 0, cells, size, terrain))


def _sources(survey: Survey, items: list[Item], misses: list[Item]) -> None:
    for tile in survey.sources:
        if tile & masks.BORDER:
            misses.append(Item(Line.ENERGY, Reason.SOURCE_ON_EDGE, 0, tile))
        elif gaps := masks.around(tile) & survey.gaps:
            missing = sum(1 for other in masks.TILES if other & gaps)
            misses.append(Item(Line.ENERGY, Reason.SOURCE_NOT_SURROUNDED, 0, tile, missing, evidence=gaps))
        else:
            items.append(Item(Line.ENERGY, Reason.SOURCE, SOURCE_POINTS, tile))


def _relics(survey: Survey, items: list[Item], misses: list[Item]) -> None:
    for relic, cells in survey.relics.items():
        count = cells.bit_count()
        items.append(Item(Line.RELICS, Reason.PRINTED_RELICS, count, cells, count, relic=relic))
    if count := survey.tokens.bit_count():
        items.append(Item(Line.RELICS, Reason.TOKENS, count, survey.tokens, count))
    for index in masks.indexes(survey.buried):
        cell = survey.grid.cells[index]
        reason = Reason.BURIED_TOKEN if cell and cell.token and cell.junk else Reason.BURIED_RELIC
        misses.append(Item(Line.RELICS, reason, 0, 1 << index))


def _notices(survey: Survey, items: list[Item], rivals: Sequence[Rival], unseen: int) -> Iterator[Item]:
    if survey.gaps:
        missing = sum(1 for tile in masks.TILES if tile & survey.gaps)
        yield Item(None, Reason.UNFINISHED, 0, survey.gaps, missing)
    for item in items:
        if item.card is None:
            continue
        yield from assumptions(item, survey, rivals, unseen)
        rule = item.card.rule
        if isinstance(rule, rules.PerRelicKind) and Relic.UNNAMED in survey.relics and len(survey.relics) < len(Relic):
            yield item._replace(reason=Reason.UNNAMED_RELICS, points=0, cells=survey.relics[Relic.UNNAMED], evidence=0)
        if not fits(item.cells, item.card):
            yield item._replace(reason=Reason.OTHER_SHAPE, points=0, evidence=0)


def assumptions(item: Item, own: Rival, rivals: Sequence[Rival], unseen: int) -> Iterator[Item]:
    """What had to be assumed to compare the players for this building."""
    if not (card := item.card) or not isinstance(card.rule, Comparing):
        return
    if item.bonuses and (unseen or any(rival.figure(card) is None for rival in rivals)):
        yield item._replace(reason=Reason.ASSUMED_UNSEEN if item.cells else Reason.ASSUMED_UNCOUNTED, points=0)
    elif item.bonuses and not rivals:
        yield item._replace(reason=Reason.ASSUMED_ALONE, points=0)
    if isinstance(card.rule, rules.MostCopies) and any(each.may_hide(card) for each in (own, *rivals)):
        yield item._replace(reason=Reason.ASSUMED_NO_COPY, points=0)
