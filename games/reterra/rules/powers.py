"""Which powers act on a turn, where their pieces may go, and those that leave their owner no choice."""

from collections.abc import Sequence

from cards.buildings.powers import Piece, Place, Power, Recipient
from games.reterra.rules.community import Community, Put
from games.reterra.rules.geometry import Spot, next_to
from games.reterra.rules.state import Phase, Stage, Task

# Inhabitants come first, since other pieces may go around them.
PIECE_ORDER = (Piece.INHABITANT, Piece.RELIC, Piece.JUNK)
# The notation cannot write a longer cell.
MOST_INHABITANTS_ON_A_CELL = 40

Target = tuple[int, Spot]
"""A seat, and a spot in its community."""


def neighbours(seat: int, players: int) -> tuple[int, ...]:
    """Left, then right. With two players the opponent is one neighbour."""
    return tuple(dict.fromkeys(((seat + 1) % players, (seat - 1) % players)))


def card_of(owner: Community, task: Task) -> int:
    return owner.buildings[task.building - 1].card


def power_of(owner: Community, task: Task) -> Power:
    power = owner.box.cards[card_of(owner, task)].power
    assert power
    return power


def start_powers(communities: tuple[Community, ...], seat: int, turn: int) -> Stage:
    """Every copy acts by itself, the oldest first."""
    owner, players = communities[seat], len(communities)
    tasks = []
    for number, built in enumerate(owner.buildings, 1):
        power = owner.box.cards[built.card].power
        if power and power.acts((turn - built.turn) // players):
            tasks += [Task(number, seats, power.count) for seats in _recipients(power, seat, players)]
    tasks.sort(key=lambda task: PIECE_ORDER.index(power_of(owner, task).piece))
    return _run_forced(Stage(Phase.POWER, communities, tuple(tasks)), seat, turn)


def use_power(stage: Stage, seat: int, turn: int, target: Target) -> Stage:
    return _run_forced(_put(stage, seat, turn, target), seat, turn)


def targets(communities: Sequence[Community], seat: int, task: Task) -> list[Target]:
    power = power_of(communities[seat], task)
    return [(other, spot) for other in task.seats for spot in _spots(communities[other], power, task.building)]


def _recipients(power: Power, seat: int, players: int) -> list[tuple[int, ...]]:
    if power.recipient is Recipient.OWNER:
        return [(seat,)]
    if power.recipient is Recipient.ONE_NEIGHBOUR:
        return [neighbours(seat, players)]
    return [(neighbour,) for neighbour in neighbours(seat, players)]


def _spots(community: Community, power: Power, building: int) -> list[Spot]:
    cells = community.cells
    buildings = [community.buildings[building - 1]] if power.place.this_building else community.buildings
    if power.place.on_building:
        roomy = (built.spots for built in buildings if _room(community, power, built.spots) > 0)
        return [min(spots, key=lambda spot: cells[spot].inhabitants) for spots in roomy]
    if power.place is Place.AROUND_AN_INHABITANT:
        centres = [spot for spot, cell in cells.items() if cell.inhabitants]
    else:
        centres = [spot for built in buildings for spot in built.spots]
    found = []
    for spot in sorted(next_to(centres, diagonals=power.diagonals) & cells.keys()):
        cell = cells[spot]
        covers_token = power.piece is Piece.JUNK and cell.token and not cell.junk
        if (cell.is_empty or covers_token) and power.terrain in (None, cell.terrain):
            found.append(spot)
    return found


def _room(community: Community, power: Power, spots: Sequence[Spot]) -> int:
    most = MOST_INHABITANTS_ON_A_CELL * len(spots)
    return min(power.capacity or most, most) - community.inhabitants_on(spots)


def _put(stage: Stage, seat: int, turn: int, target: Target) -> Stage:
    task, (recipient, spot), owner = stage.tasks[0], target, stage.communities[seat]
    communities = list(stage.communities)
    communities[recipient] = communities[recipient].plus(
        Put(turn, power_of(owner, task).piece, spot, card_of(owner, task))
    )
    rest = (Task(task.building, (recipient,), task.pieces - 1),) if task.pieces > 1 else ()
    return Stage(Phase.POWER, tuple(communities), rest + stage.tasks[1:])


def _run_forced(stage: Stage, seat: int, turn: int) -> Stage:
    while stage.tasks:
        choices = targets(stage.communities, seat, stage.tasks[0])
        if not choices:
            stage = stage._replace(tasks=stage.tasks[1:])
        elif _is_forced(stage, seat, choices):
            stage = _put(stage, seat, turn, choices[0])
        else:
            return stage
    return Stage(Phase.CONFIRM, stage.communities)


def _is_forced(stage: Stage, seat: int, choices: Sequence[Target]) -> bool:
    """There is one target, or enough pieces to fill them all."""
    if len(choices) == 1:
        return True
    task, recipient = stage.tasks[0], choices[0][0]
    power, community = power_of(stage.communities[seat], task), stage.communities[recipient]
    opens_more = power.piece is Piece.INHABITANT and power.place is Place.AROUND_AN_INHABITANT
    if opens_more or choices[-1][0] != recipient:
        return False
    if power.place.on_building:
        return sum(max(0, _room(community, power, built.spots)) for built in community.buildings) <= task.pieces
    return len(choices) <= task.pieces
