"""What holds for any number of writers, whoever stays away."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from games.tables.chance import Chance
from games.veillee import rules
from games.veillee.rules import ballots
from games.veillee.rules.state import ABSENT, FEWEST_WRITERS, MOST_WRITERS, NEXT, Phase
from games.writing.rules.texts import PASS, Entry
from tests.games.veillee.evenings import Evening

EVERY_SIZE = range(FEWEST_WRITERS, MOST_WRITERS + 1)
SIZES = [*range(FEWEST_WRITERS, 14), 28, 61, MOST_WRITERS]


def assert_fair(hands, own, keys):
    shown = Counter(key for hand in hands.values() for key in hand)
    assert max(shown[key] for key in keys) - min(shown[key] for key in keys) <= 1
    assert [reader for reader, hand in hands.items() if own.get(reader) in hand] == []
    assert all(len(set(hand)) == len(hand) for hand in hands.values())


def test_for_3_to_120_writers_ballots_are_even_and_hold_nobodys_own_text():
    for writers in EVERY_SIZE:
        evening = Evening(writers, secret=f"size {writers}", live=False)
        for seat in range(writers):
            evening.play(seat, {"type": "write"})
        hands = {seat: [move["text"] for move in evening.moves(seat)] for seat in range(writers)}
        own = {entry.seat: entry.key for entry in evening.state.round.entries}
        assert_fair(hands, own, own.values())
        assert {len(hand) for hand in hands.values()} == {writers - 1 if writers <= 8 else 5}


def test_ballots_stay_even_when_some_only_read_and_some_have_left():
    lots = random.Random(15)
    for writers in [*EVERY_SIZE[3:], *[6, 7, 8, 9] * 60]:
        texts = [Entry(seat, f"key{seat}") for seat in lots.sample(range(writers), lots.randint(6, writers))]
        readers = lots.sample(range(writers), lots.randint(1, writers))
        hands = ballots.deal(readers, texts, Chance(str(lots.random())), "ballots")
        assert_fair(hands, {text.seat: text.key for text in texts}, [text.key for text in texts])
        assert [len(hands[reader]) for reader in readers] == [5] * len(readers)


def unruly_evening(writers, seed):
    """Yields after each step. People fall silent, leave, come late and are removed, and the host hides texts."""
    lots = random.Random(f"{writers} {seed}")
    chosen = {"live": seed % 2 == 0, "vote": seed != 2, "screening": seed == 3}
    evening = Evening(writers, secret=str(seed), rounds=2, **chosen)
    silent = set(lots.sample(range(1, writers), lots.randint(0, writers // 2)))
    while (state := evening.state).phase != Phase.FINISHED:
        luck, someone = lots.random() * writers, lots.randrange(1, state.seats)
        if luck < 0.4 and someone not in state.removed:
            present = someone in state.away
            evening.order("seat", seat=someone, present=present, removed=not present and luck < 0.1)
        elif luck < 0.5 and state.seats < MOST_WRITERS:
            evening.order("seat", seat=state.seats, present=True)
        elif luck < 0.7 and state.in_round and state.phase != Phase.WRITE:
            evening.order("hide", text=lots.choice(state.round.entries).key)
        elif state.phase == Phase.REVIEW:
            evening.order("move_on")
        else:
            assert evening.waiting, f"Nobody is awaited in {state.phase}"
            seat = lots.choice(evening.waiting)
            at_deadline = {Phase.WRITE: ABSENT, Phase.READ: NEXT, Phase.WALL: NEXT}.get(state.phase, PASS)
            evening.play(seat, at_deadline if seat in silent else lots.choice(evening.moves(seat)))
        yield evening, lots


@pytest.mark.parametrize("writers", SIZES)
def test_absentees_block_nothing(writers):
    for seed in range(4):
        for steps, (evening, _lots) in enumerate(unruly_evening(writers, seed)):
            state, waiting = evening.state, set(evening.waiting)
            assert steps < 12 * writers + 100
            assert not waiting & set(state.away)
            if state.phase != Phase.WRITE and state.taking_part:
                assert not waiting or waiting - set(state.round.absentees), "Only absentees are awaited"
        assert set(rules.outcome(state).ranks.values()) <= {1, 2}
        assert len(state.laureates) == 2


def with_other_secrets(state, seat, lots):
    """The same table for this seat, but others wrote each other's texts, read other ballots and voted otherwise."""
    ongoing = state.round
    authors = [entry.seat for entry in ongoing.entries if entry.seat != seat]
    lots.shuffle(authors)
    entries = [e if e.seat == seat else replace(e, seat=authors.pop(), paper=not e.paper) for e in ongoing.entries]
    lots.shuffle(entries)
    return replace(
        state if state.phase == Phase.FINISHED else replace(state, scores=((0, 99),)),
        round=replace(
            ongoing,
            entries=tuple(entries),
            ballots=tuple((reader, keys if reader == seat else ()) for reader, keys in ongoing.ballots),
            answers=tuple((voter, key if voter == seat else "another") for voter, key in ongoing.answers),
        ),
    )


@pytest.mark.parametrize("writers", SIZES)
def test_nothing_leaks(writers):
    for seed in range(4 if writers < 60 else 1):
        for evening, lots in unruly_evening(writers, seed):
            state = evening.state
            for seat in (None, lots.randrange(state.seats)):
                seen = rules.view(state, seat)
                assert rules.view(with_other_secrets(state, seat, lots), seat) == seen
                assert seen.round.own_key not in [move.get("text", "none") for move in rules.legal_moves(seen)]
                assert not seen.round.texts or state.phase not in {Phase.WRITE, Phase.REVIEW}
            assert lots.random() > 0.1 or evening.stored_and_loaded() == state
        for result in (event for event in evening.events if event["type"] == "round_closed"):
            assert sum(bool(text["votes"]) for text in result["texts"]) == len(result["winners"])
            assert result["wall"] == sorted(result["wall"])
            assert all(set(text) == {"key", "votes"} for text in result["texts"])
