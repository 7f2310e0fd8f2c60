"""Seeded random games, with players who come, go and miss decisions, and a host who steps in."""

import json
from dataclasses import replace
from random import Random

import pytest

from games.demots import rules
from games.demots.rules import snapshot
from games.demots.rules.flow import PASS
from games.demots.rules.state import MOST_TURNS
from tests.games.demots.simulating import STARTER, Match

GAMES_PER_TABLE_SIZE = 340
PACES = [{}, {"anonymous": True}, {"live": False}, {"live": False, "own_hourglass": True, "anonymous": True}]


def disturbance(match, lot):
    state = match.state
    seat = lot.randrange(min(len(state.pawns) + 1, 9))
    present = seat == len(state.pawns) or lot.random() < 0.5
    orders = [{"type": "seat", "seat": seat, "present": present, "gone": not present and lot.random() < 0.5}]
    if state.phase in {"read", "vote"} and state.round.shown:
        orders.append({"type": "hide", "text": lot.choice(state.round.shown).key})
    if state.phase == "read":
        orders.append({"type": "end_reading"})
    if not state.last_round:
        orders.append({"type": "last_round"})
    return lot.choice(orders)


def with_other_secrets(state, viewer, lot):
    """A state that differs from this one in all that the viewer may not know."""
    if state.phase not in {"write", "read", "vote"}:
        return state
    ongoing = state.round
    own = [entry for entry in ongoing.entries if entry.seat == viewer]
    if state.phase == "write":
        known = not state.options.own_hourglass or viewer in ongoing.revealed
        return state.with_round(entries=tuple(own), card=ongoing.card if known else ongoing.card + 1)
    entries = ongoing.entries
    if state.options.anonymous:
        authors = [seat for seat in range(len(state.pawns)) if seat != viewer]
        lot.shuffle(authors)
        entries = tuple(entry if entry in own else replace(entry, seat=authors.pop()) for entry in entries)
    return state.with_round(entries=entries, ballots=tuple((seat, "other") for seat, _ in ongoing.ballots))


def play_randomly(match, lot):
    answered = set()
    while not rules.outcome(match.state):
        waiting = match.waiting
        assert len(match.log) < 20_000
        if not waiting:
            assert len(match.state.present) < 3
            absent = next(seat for seat, pawn in enumerate(match.state.pawns) if not pawn.present)
            match.play(None, {"type": "seat", "seat": absent, "present": True, "gone": False})
        elif lot.random() < 0.02:
            match.play(None, disturbance(match, lot))
        else:
            seat, decision = lot.choice(list(waiting.items()))
            assert match.state.pawns[seat].present
            assert (seat, decision.id) not in answered
            answered.add((seat, decision.id))
            passes = decision.kind in {"reveal", "write", "vote"} and lot.random() < 0.1
            match.play(seat, PASS if passes else lot.choice(match.moves(seat)))
        if lot.random() < 0.1:
            check_state(match.state, lot)


def check_state(state, lot):
    viewer = lot.choice([None, *range(len(state.pawns))])
    assert repr(rules.view(with_other_secrets(state, viewer, lot), viewer)) == repr(rules.view(state, viewer))
    assert snapshot.load(json.loads(json.dumps(snapshot.dump(state))), STARTER) == state


@pytest.mark.parametrize("players", range(3, 9))
def test_random_games_end_replay_and_leak_nothing(players):
    for seed in range(GAMES_PER_TABLE_SIZE):
        match = Match(players, seed=seed, **PACES[seed % 4])
        play_randomly(match, Random(seed))
        assert match.state.turn <= MOST_TURNS
        ranks = rules.outcome(match.state).ranks
        assert sorted(ranks) == list(range(len(match.state.pawns)))
        assert not any(pawn.gone and ranks[seat] == 1 for seat, pawn in enumerate(match.state.pawns))

        replay = Match(players, seed=seed, **PACES[seed % 4])
        for seat, move in match.log:
            replay.play(seat, move)
        assert (replay.state, replay.events) == (match.state, match.events)
