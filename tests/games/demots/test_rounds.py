import pytest

from games.demots import rules
from games.demots.rules.flow import PASS
from games.tables.rules import IllegalMove
from tests.games.demots.small_town import match_at

WRITE = {"type": "write"}


def writing(players, *, dice=(), **options):
    match = match_at(" ".join(["P"] * players), dice=[1, *dice], **options)
    match.play(0, {"type": "roll"})
    return match


def voting(players, *, blank=(), **options):
    match = writing(players, **options)
    for seat in range(players):
        match.play(seat, PASS if seat in blank else WRITE)
    while match.state.phase == "read":
        match.play(next(iter(match.waiting)), {"type": "next"})
    return match


def vote_for(match, author):
    return {"type": "vote", "text": next(entry.key for entry in match.state.round.entries if entry.seat == author)}


def winner_of(choices, **options):
    """Seat n votes for the nth digit of `choices`, or abstains on a dash."""
    match = voting(len(choices), **options)
    for seat, author in enumerate(choices):
        match.play(seat, PASS if author == "-" else vote_for(match, int(author)))
    return match.told("round_closed")[0]["winner"]


@pytest.mark.parametrize(
    ("choices", "dice", "winner"),
    [
        pytest.param("1200012", [], 0, id="3-2-2"),
        pytest.param("1000112", [2, 5], 1, id="3-3-1, to the higher die"),
        pytest.param("1000112", [4, 4, 6, 1], 0, id="equal dice are rolled again"),
        pytest.param("120", [], None, id="three tied"),
        pytest.param("---", [], None, id="no vote"),
        pytest.param("2--", [], 2, id="a single vote"),
    ],
)
def test_who_wins_a_round(choices, dice, winner):
    assert winner_of(choices, dice=dice) == winner


def test_nobody_votes_for_their_own_text():
    match = voting(3)
    with pytest.raises(IllegalMove, match="own_text"):
        match.play(0, vote_for(match, 0))


def test_who_did_not_write_still_votes_and_a_lone_author_is_not_waited_for():
    assert list(voting(3, blank=[1, 2]).waiting) == [1, 2]


def test_an_anonymous_lone_author_looks_awaited_like_the_others():
    match = voting(3, blank=[1, 2], anonymous=True)
    assert rules.view(match.state, None).waiting == (0, 1, 2)


def test_with_no_text_the_round_ends():
    match = voting(3, blank=[0, 1, 2])
    assert (match.state.phase, list(match.waiting)) == ("roll", [1])


def test_the_winner_picks_a_path_draws_a_surprise_and_then_the_player_after_the_roller_plays():
    match = voting(3)
    for seat, author in enumerate([2, 2, 0]):
        match.play(seat, vote_for(match, author))
    assert sorted(move["square"] for move in match.moves(2)) == ["B", "u2", "x2"]
    match.play(2, {"type": "go", "square": "u2"})
    assert (match.state.pawns[2].shield, list(match.waiting)) == (True, [1])


def test_each_author_reads_their_own_signed_text_in_turn():
    match, readers = writing(3), []
    for seat in (2, 0, 1):
        match.play(seat, WRITE)
    while match.state.phase == "read":
        readers += match.waiting
        assert len(rules.view(match.state, None).round.texts) == len(readers)
        match.play(readers[-1], {"type": "next"})
    assert readers == [0, 1, 2]


def test_a_hidden_text_leaves_the_ballot_and_its_votes_are_void():
    match = voting(3)
    hidden = vote_for(match, 2)
    match.play(0, hidden)
    match.play(None, {"type": "hide", "text": hidden["text"]})
    assert hidden not in match.moves(1)
    match.play(1, PASS)
    match.play(2, vote_for(match, 0))
    assert [(text["seat"], text["votes"]) for text in match.told("round_closed")[0]["texts"]] == [(0, 1), (1, 0)]


@pytest.mark.parametrize(("options", "allowed"), [({}, True), ({"anonymous": True}, False)])
def test_paper_needs_signed_texts(options, allowed):
    assert ({"type": "paper"} in writing(3, **options).moves(0)) == allowed


def test_an_own_hourglass_hides_the_card_from_whoever_has_not_turned_theirs():
    match = writing(3, own_hourglass=True)
    with pytest.raises(IllegalMove):
        match.play(0, WRITE)
    match.play(0, {"type": "reveal"})
    assert [rules.view(match.state, seat).round.card is None for seat in (0, 1, None)] == [False, True, True]
    assert match.waiting[0].clock != match.waiting[1].clock


def test_the_last_round_is_played_to_its_end():
    match = voting(3)
    match.play(None, {"type": "last_round"})
    for seat, author in enumerate([1, 2, 0]):
        assert rules.outcome(match.state) is None
        match.play(seat, vote_for(match, author))
    assert rules.outcome(match.state).winners == (0,)
