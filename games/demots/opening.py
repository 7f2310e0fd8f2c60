"""The opening as the pages play it: one throw for the whole table. The rules still see each player roll."""

from collections.abc import Iterable

from games.demots import rules
from games.demots.rules.state import Phase
from games.models import Actor, Seat
from games.tables.rules import Event, Move, Step
from games.tables.table import Table

ROLL: Move = {"type": "roll"}


def throw_for_everyone(table: Table) -> None:
    """Ties included. Each die is logged as its player's own, so a roll of theirs that crosses it is a mere repeat."""
    while table.state.phase == Phase.OPENING:
        number, decision = next(iter(table.waiting.items()))
        step = Step(*rules.apply(table.state, number, ROLL, table.chance), ROLL)
        table.record(step, by=Actor.PLAYER, seat=table.numbered[number], decision=decision.id)


def dice_thrown(table: Table, events: Iterable[Event]) -> list[tuple[Seat, list[int]]]:
    """Each player's opening dice, from events in the order in which they happened."""
    dice: dict[int, list[int]] = {}
    for event in events:
        if event["type"] == "opening_roll":
            dice.setdefault(event["seat"], []).append(event["die"])
    return [(table.numbered[number], dice[number]) for number in sorted(dice)]
