"""What a building is likely to be worth by the end of the game. The figures are guesses, and no part of the rules."""

from math import sqrt

from cards.buildings import rules
from cards.buildings.card import Card
from cards.buildings.powers import Piece, Place, Power, Recipient
from cards.buildings.rules import Target
from games.reterra.rules.community import Built, Community
from games.reterra.rules.geometry import SIDE, next_to, place_of
from games.reterra.rules.state import ROUNDS, View
from scoring.rules.building_points import card_item

# How many of each lie on an average cell of a finished community; any terrain has a fifth of the cells.
DENSITY = {Target.INHABITANT: 0.08, Target.RELIC: 0.14, Target.BUILDING: 0.13, Target.SOURCE: 0.06, Target.JUNK: 0.02}
TERRAIN_DENSITY = 0.2
CELLS = 64


def anywhere(view: View, number: int) -> float:
    """Before its site is known."""
    card = view.box.cards[number]
    return _points(card, _usual_bonuses(view, number)) + _power(view, card)


def on_site(view: View, built: Built) -> float:
    card, after = view.box.cards[built.card], view.mine.plus(built)
    match rule := card.rule:
        case rules.OnEdge():
            bonuses = _chance_of_edge(after, built)
        case rules.PerNeighbour():
            zone = next_to(built.spots, diagonals=rule.diagonals) - after.cells.keys()
            unknown = sum(after.bounds.can_reach(place_of(spot)) for spot in zone)
            found = card_item(after.survey, len(after.buildings), card, ()).amount
            bonuses = found + unknown * DENSITY.get(rule.target, TERRAIN_DENSITY)
        case _:
            bonuses = _usual_bonuses(view, built.card)
    return _points(card, bonuses) + _power(view, card)


def _points(card: Card, bonuses: float) -> float:
    limit = getattr(card.rule, "limit", None)
    bonus: int = getattr(card.rule, "bonus", 0)
    return card.rule.points + bonus * (bonuses if limit is None else min(bonuses, limit))


def _chance_of_edge(community: Community, built: Built) -> float:
    possible, last = community.final_corners, 2 * SIDE - 1
    touching = sum(
        any(row - 2 * top in (0, last) or column - 2 * left in (0, last) for row, column in built.spots)
        for top, left in possible
    )
    return touching / len(possible)


def _usual_bonuses(view: View, number: int) -> float:
    card, mine, ahead = view.box.cards[number], view.mine, 1 - view.round / ROUNDS
    rivals = [other for other in view.communities if other is not mine]
    match rule := card.rule:
        case rules.OnEdge():
            return 0.6
        case rules.PerNeighbour():
            return (2 * card.shape.size + (5 if rule.diagonals else 2)) * DENSITY.get(rule.target, TERRAIN_DENSITY)
        case rules.PerInCommunity():
            now = _count_now(mine, rule.target)
            return (now + ahead * CELLS * DENSITY.get(rule.target, TERRAIN_DENSITY) / 1.5) / rule.every
        case rules.PerRelicKind():
            now = len({cell.relic for cell in mine.cells.values() if cell.relic and cell.is_empty})
            return now + (4 - now) * sqrt(ahead) + any(cell.token for cell in mine.cells.values())
        case rules.PerCopy():
            return 2 * mine.copies(number) + ahead * (view.supply(number) > 1)
        case rules.PerInhabitantOn():
            feeders = [other for other in view.box.cards if other.power and other.power.place.on_building]
            return (card in feeders) + ahead * sum(other != card for other in feeders)
        case rules.MostCopies():
            lead = mine.copies(number) + 1 - max(other.copies(number) for other in rivals)
            return _chance_of_leading(lead + 0.5 * rule.ties_win, 2 * ahead, view.players)
        case rules.LargestSegment():
            sizes = [each.survey.largest_segments(rule.terrain)[0] for each in (mine, *rivals)]
            return _chance_of_leading(sizes[0] - max(sizes[1:]) + 0.5 * rule.ties_win, 8 * ahead, view.players)
        case _:
            return 0


def _count_now(community: Community, target: Target) -> float:
    cells = community.cells.values()
    match target:
        case Target.INHABITANT:
            return sum(cell.inhabitants for cell in cells)
        case Target.RELIC:
            return sum(not cell.junk if cell.token else bool(cell.relic and cell.is_empty) for cell in cells)
        case Target.BUILDING:
            return len(community.buildings) + 1
        case Target.SOURCE:
            return sum(cell.source for cell in cells) / 4
        case Target.JUNK:
            return sum(cell.junk for cell in cells)
        case _:
            return sum(cell.terrain.value == target.value for cell in cells)


def _chance_of_leading(lead: float, doubt: float, players: int) -> float:
    return min(1, max(0, 1 / players + lead / (2 * doubt + 0.5)))


def _power(view: View, card: Card) -> float:
    if (power := card.power) is None:
        return 0
    uses = sum(power.acts(turns) for turns in range(ROUNDS - view.round + 1))
    pieces = min(uses * power.count, _room(view, card, power))
    if power.recipient is Recipient.OWNER:
        return pieces
    reach = min(2, view.players - 1) if power.recipient is Recipient.EACH_NEIGHBOUR else 1
    # Junk usually buries a relic too; any other piece is a gift.
    return pieces * reach * (1.4 if power.piece is Piece.JUNK else -1) / sqrt(view.players - 1)


def _room(view: View, card: Card, power: Power) -> float:
    if power.place.on_building:
        return (power.capacity or CELLS) * (1 if power.place.this_building else 1 + len(view.mine.buildings))
    if power.place is Place.AROUND_THIS_BUILDING:
        return (card.shape.size + (3 if power.diagonals else 1)) * (TERRAIN_DENSITY if power.terrain else 1)
    if power.place is Place.AROUND_AN_INHABITANT:
        hosts = [each for each in view.communities if (each is view.mine) == (power.recipient is Recipient.OWNER)]
        if not any(cell.inhabitants for host in hosts for cell in host.cells.values()):
            return 0.3
    return CELLS / 4
