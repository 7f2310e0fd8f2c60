"""Reterra tables in any phase, built through the services."""

from datetime import timedelta
from itertools import combinations
from random import Random

import time_machine
from django.utils import timezone

from cards.buildings.models import Category
from games.models import Seat
from games.reterra.automata.choosing import Level, choose
from games.reterra.forms import ReterraOptionsForm
from games.reterra.rules.moves import legal_moves
from games.reterra.rules.state import view
from games.tables.services import hosting, seating
from games.tables.services.playing import play_move
from games.tables.table import Table

NAMES = ("Zoé", "Noé", "Léa", "Tom")


def open_table(players=2, *, category=None, pace="async", secret="tests", start=True, **fields):
    """Returns the table's code. The same `secret` gives the same deal."""
    if category:
        fields["category"] = str(Category.objects.get(name=category).pk)
    options = ReterraOptionsForm.default_options(pace, **fields)
    host = seating.create_table(kind="reterra", pace=pace, options=options, name=NAMES[0])
    host.game.secret = secret
    host.game.save(update_fields=["secret"])
    for name in NAMES[1:players]:
        seating.join(code=host.game.code, name=name)
    if start:
        hosting.use_power(code=host.game.code, seat_id=host.pk, act="start")
    return host.game.code


def active_view(code):
    state = Table.read(code).state
    return view(state, state.active)


def active_seat(code) -> Seat:
    table = Table.read(code)
    return table.numbered[table.state.active]


def play(code, move):
    table = Table.read(code)
    [(number, decision)] = table.waiting.items()
    play_move(code=code, seat_id=table.numbered[number].pk, decision=decision.id, move=move)


def play_until(code, phase="over", *, from_round=1, where=lambda seen: True):
    """Play sensibly until the active player is in "tile", "build", "power" or "confirm", or the game is "over"."""
    random = Random(0)
    while True:
        seen = active_view(code)
        if seen.phase == phase and seen.round >= from_round and where(seen):
            return seen
        assert seen.phase != "over", f"The game ended before {phase}"
        play(code, choose(seen, Level.SEASONED, random))


def has_overlapping_sites(seen):
    sites = [move for move in legal_moves(seen) if move["type"] == "build"]
    return any(
        one["building"] == other["building"] and any(cell in one["cells"] for cell in other["cells"])
        for one, other in combinations(sites, 2)
    )


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days, minutes=1))
