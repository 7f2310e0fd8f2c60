"""What holds for every game, whatever is played."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cards.buildings.card import Colour
from cards.buildings.land import Terrain
from cards.buildings.powers import Piece, Place, Power, PowerError, Recipient
from cards.buildings.starter_buildings import BUILDINGS, LINEUPS, starter_cards
from cards.tiles.starter_tiles import starter_tiles
from games.reterra.automata.choosing import Level, choose
from games.reterra.describing import describe
from games.reterra.rules import moves, play, snapshot
from games.reterra.rules.box import Box
from games.reterra.rules.community import Put
from games.reterra.rules.state import Phase, scores, view
from games.tables.chance import Chance
from games.tables.rules import IllegalMove
from scoring import notation
from scoring.rules.scorer import score_table
from tests.games.reterra.diagrams import card, lay, legal, position

TILES = starter_tiles()
CATEGORIES = {lineup.key: starter_cards(lineup) for lineup in LINEUPS} | {
    f"{lineup.key}-orange": starter_cards(replace(lineup, picks=[(key, Colour.ORANGE) for key, _side in lineup.picks]))
    for lineup in LINEUPS
    if not lineup.is_mix
}


def random_move(seen, random):
    """Any legal move, but with a liking for building and a few changes of mind, so that powers get exercised."""
    if seen.phase is not Phase.TILE and random.random() < 0.05:
        return random.choice([moves.TAKE_BACK, moves.TURN_TILE])
    if seen.phase is Phase.TILE and random.random() < 0.3:
        return choose(seen, Level.SEASONED, random)
    offered = moves.legal_moves(seen)
    rare = [move for move in offered if move["type"] in ("build", "replace")]
    return random.choice(rare if rare and random.random() < 0.8 else offered)


def random_game(box, players, seed):
    states, log, random = [play.setup(players, box, Chance(str(seed)))], [], Random(seed)
    while (seat := states[-1].active) is not None:
        log.append((seat, random_move(view(states[-1], seat), random)))
        states.append(play.apply(states[-1], *log[-1])[0])
    return states, log


def check_conservation(state):
    laid = [laid.tile for community in state.communities for laid in community.tiles[1:]]
    in_play = [*laid, *state.row, *state.pile, *(tile for hand in state.hands for tile in hand)]
    assert sorted(in_play) == [number for number, tile in TILES.items() if not tile.start]
    assert len(state.row) == 5


def check_buildings(state):
    grids = [community.grid for community in state.communities]
    built = Counter(each for grid in grids for each in grid.buildings.values())
    for number, each in enumerate(state.box.cards):
        left = view(state, None).supply(number)
        assert left >= 0
        assert built[each] + left == each.supply_for(len(grids))
    for grid in grids:
        for number, each in grid.buildings.items():
            covered = [at for at, cell in enumerate(grid.cells) if cell.building == number]
            assert each.shape.matches(divmod(at, 8) for at in covered)
            assert all(grid.cells[at].gear for at in covered)


def check_sheet(state):
    find = notation.finder(state.box.cards)
    grids = [notation.parse(notation.to_text(community.grid), find) for community in state.communities]
    assert [score.lines for score in score_table(grids)] == [score.lines for score in scores(state.communities)]


def check_replay(states, log, seed):
    """From the log alone, with the state stored and read back along the way."""
    box = Box.from_json(json.loads(json.dumps(states[0].box.to_json())), states[0].box.digest)
    state = play.setup(len(states[0].hands), box, Chance(str(seed)))
    for number, (seat, move) in enumerate(json.loads(json.dumps(log))):
        state, _events = play.apply(state, seat, move)
        if number % 5 == 0:
            state = snapshot.load(json.loads(json.dumps(snapshot.dump(state))), box)
        assert replace(state, box=states[0].box) == states[number + 1]


def check_secrets(state, seat, random):
    """Deal everything that this seat may not know anew: nothing that it sees or may do changes."""
    hidden = [*state.pile, *(tile for other, hand in enumerate(state.hands) if other != seat for tile in hand)]
    random.shuffle(hidden)
    hands = tuple(
        hand if other == seat else tuple(hidden.pop() for _ in hand) for other, hand in enumerate(state.hands)
    )
    twin = replace(state, hands=hands, pile=tuple(hidden))
    if seat != state.active:
        twin = replace(twin, draft=(), taken_back=None, step=0)
    assert view(twin, seat) == view(state, seat)
    assert json.dumps(describe(view(twin, seat))) == json.dumps(describe(view(state, seat)))


def check_game(box, players, seed):
    states, log = random_game(box, players, seed)
    last, random = states[-1], Random(seed)
    assert last.turn == 15 * players
    assert all(None not in community.grid.cells and len(community.tiles) == 16 for community in last.communities)
    assert sorted(play.outcome(last).ranks) == list(range(players))
    for state in states:
        check_conservation(state)
    for state in random.sample(states, 6):
        check_secrets(state, random.choice([None, *range(players)]), random)
        assert tuple(community.before(state.turn) for community in last.communities) == state.communities
    check_buildings(last)
    check_sheet(last)
    check_replay(states, log, seed)
    return last


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("category", CATEGORIES)
@settings(max_examples=2)
@given(seed=st.integers(0, 10**9))
def test_a_random_game(category, players, seed):
    check_game(Box.of(TILES, CATEGORIES[category]), players, f"{category}:{seed}")


@st.composite
def powers(draw):
    while True:
        try:
            return Power(
                piece=draw(st.sampled_from(Piece)),
                place=draw(st.sampled_from(Place)),
                recipient=draw(st.sampled_from(Recipient)),
                count=draw(st.integers(1, 9)),
                diagonals=draw(st.booleans()),
                terrain=draw(st.none() | st.sampled_from(Terrain)),
                capacity=draw(st.none() | st.integers(1, 6)),
                at_once=draw(st.booleans()),
                each_turn=draw(st.booleans()),
            )
        except PowerError:
            continue


@settings(max_examples=25)
@given(composed=st.tuples(powers(), powers(), powers()), players=st.integers(2, 4), seed=st.integers(0, 10**9))
def test_a_random_game_with_any_powers_that_an_admin_may_compose(composed, players, seed):
    cards = [card(power=power, name=f"Abri{letter}") for letter, power in zip("abc", composed, strict=True)]
    box = Box.of(TILES, cards)
    check_game(box, players, seed)


@pytest.mark.parametrize(
    "powered",
    [each for design in BUILDINGS for each in map(design.card, Colour) if each.power],
    ids=lambda each: f"{each.key}-{each.colour}",
)
def test_every_starter_power_puts_its_pieces(powered):
    box = Box.of(TILES, [powered, card("###", name="Hangar")])
    for seed in range(60):
        last = random_game(box, 2, seed)[0][-1]
        deeds = (deed for community in last.communities for deed in community.deeds)
        if pieces := {deed.piece for deed in deeds if isinstance(deed, Put) and deed.card == 0}:
            break
    assert pieces == {powered.power.piece}


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3), st.lists, max_leaves=4
)


@settings(max_examples=80)
@given(data=st.data(), steps=st.integers(0, 3))
def test_a_spoilt_move_is_refused_or_is_a_legal_one(data, steps):
    power = Power(piece=Piece.RELIC, place=Place.AROUND_THIS_BUILDING, at_once=True)
    state = position("F F\nF F", cards=[card(power=power)], row=["H+ H+ / A H"])
    for _step in range(steps):
        state, _events = play.apply(state, 0, legal(state)[0])
    move = legal(state)[0]
    spoilt = move | {data.draw(st.sampled_from([*move, "extra"])): data.draw(VALUES)}
    if spoilt in legal(state):
        assert play.apply(state, 0, spoilt) == play.apply(state, 0, legal(state)[legal(state).index(spoilt)])
    else:
        with pytest.raises(IllegalMove):
            play.apply(state, 0, spoilt)


def test_a_format_from_the_future_is_not_misread():
    state, _events = play.apply(position("F F\nF F"), 0, lay((0, 1)))
    with pytest.raises(ValueError, match="format"):
        snapshot.load(snapshot.dump(state) | {"format": 2}, state.box)
