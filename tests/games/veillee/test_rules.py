import pytest

from games.tables.rules import IllegalMove
from games.veillee import rules
from games.veillee.rules import ballots
from games.veillee.rules.state import ABSENT, Phase
from games.writing.rules.texts import PASS
from tests.games.veillee.evenings import Evening


def ranks(evening):
    return dict(rules.outcome(evening.state).ranks)


def test_most_final_votes_over_all_rounds_wins_even_without_winning_a_round():
    evening = Evening(7, rounds=2)
    evening.vote(1, 0, 0, 0, 0, 1, 1)
    evening.vote(1, 2, 1, 1, 2, 2, 2)
    assert [event["winners"] for event in evening.events if event["type"] == "round_closed"] == [[0], [2]]
    assert ranks(evening) == {0: 2, 1: 1, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2}
    assert rules.view(evening.state, None).best_score == 6


def test_a_tie_is_shared():
    evening = Evening(4)
    evening.vote(1, 0, 0, 1)
    assert ranks(evening) == {0: 1, 1: 1, 2: 2, 3: 2}


def test_the_votes_of_the_shortlist_do_not_count_in_the_result():
    evening = Evening(12).play_until(Phase.VOTE)
    finalists = evening.state.round.finalists
    assert 3 <= len(finalists) <= 5
    evening.play(0, vote := evening.moves(0)[0])
    winner = evening.state.round.entry(vote["text"]).seat
    evening.order("move_on")
    assert (rules.outcome(evening.state).winners, rules.view(evening.state, 0).best_score) == ((winner,), 1)


@pytest.mark.parametrize(("texts", "count"), [(9, 3), (23, 3), (24, 4), (30, 5), (120, 5)])
def test_more_texts_make_more_finalists(texts, count):
    keys = [f"{number:03}" for number in range(texts)]
    best = keys[::-1][:5]
    votes = [(10 * place + voter, key) for place, key in enumerate(best) for voter in range(6 - place)]
    assert ballots.finalists(keys, dict.fromkeys(range(50), keys), votes) == tuple(sorted(best[:count]))


def test_a_tie_for_the_last_place_adds_a_finalist():
    keys = list("abcdefghi")
    assert ballots.finalists(keys, dict.fromkeys(range(6), keys), enumerate("iihhgf")) == tuple("fghi")


def test_a_text_loses_nothing_by_the_absence_of_its_readers():
    hands = dict.fromkeys(range(6), "abc") | {6: "z", 7: "z", 8: "z"}
    votes = [*enumerate("aaabbc"), (6, "z"), (7, ""), (8, "")]
    assert ballots.finalists(list("abcz"), hands, votes) == tuple("abz")


def test_live_finalists_are_read_aloud_one_by_one_and_over_days_they_are_not():
    evening = Evening(9).play_until(Phase.READ)
    for count in range(1, len(evening.state.round.finalists) + 1):
        assert len(rules.view(evening.state, None).round.texts) == count
        [reader] = evening.waiting
        evening.play(reader, {"type": "next"})
    assert evening.state.phase == Phase.VOTE
    assert Evening(9, live=False).play_until(Phase.VOTE).state.serial == 2


def test_whoever_missed_the_writing_may_vote_but_is_not_waited_for():
    evening = Evening(4, live=False)
    for seat in range(3):
        evening.play(seat, {"type": "write"})
    evening.play(3, ABSENT)
    assert (len(evening.moves(3)), rules.view(evening.state, None).missing) == (3, 3)
    evening.vote(1, 0, 0)
    assert ranks(evening) == {0: 1, 1: 2, 2: 2}


def test_the_author_of_a_lone_text_is_awaited_like_the_others():
    evening = Evening(3, live=False)
    for seat, move in enumerate([{"type": "write"}, PASS, PASS]):
        evening.play(seat, move)
    assert (evening.waiting, evening.moves(0)) == ([0, 1, 2], [PASS])


def test_with_no_vote_there_is_a_wall_and_no_winner():
    evening = Evening(10, vote=False, rounds=2).play_until(Phase.WALL).play_until(Phase.FINISHED)
    assert ranks(evening) == {}
    assert [len(event["wall"]) for event in evening.events if event["type"] == "round_closed"] == [10, 10]


def test_only_a_reviewing_host_sees_texts_first_and_what_they_hide_is_on_no_ballot():
    evening = Evening(4, screening=True, live=False).play_until(Phase.REVIEW)
    assert [text.author for text in rules.view(evening.state, None, reviewing=True).round.texts] == [0, 1, 2, 3]
    assert rules.view(evening.state, 1, reviewing=True).round.texts == rules.view(evening.state, None).round.texts == ()
    for what, seat in (("hide", 1), ("hide", 2), ("show", 2)):
        evening.order(what, text=evening.key(seat))
    evening.order("move_on")
    assert {move["text"] for move in evening.moves(0)} == {evening.key(2), evening.key(3)}


def test_a_stop_shows_no_text_that_the_host_was_to_read_first():
    for screening, closed in ((True, 0), (False, 1)):
        evening = Evening(3, screening=screening)
        evening.play(0, {"type": "write"})
        evening.order("stop")
        assert (len(evening.state.laureates), ranks(evening)) == (closed, {})


def test_someone_removed_cannot_win():
    evening = Evening(4, rounds=2)
    evening.vote(1, 0, 0, 0)
    evening.order("seat", seat=0, present=False, removed=True)
    evening.order("stop")
    assert rules.outcome(evening.state).winners == (1,)


def test_rounds_do_not_run_on_at_an_empty_table():
    evening = Evening(3, rounds=20)
    for seat in range(3):
        evening.order("seat", seat=seat, present=False)
    assert (evening.state.phase, evening.state.round.number) == (Phase.WRITE, 1)


def test_a_vote_must_be_on_ones_own_ballot():
    evening = Evening(20).play_until(Phase.SHORTLIST)
    offered = [move["text"] for move in evening.moves(0)]
    unread = next(key for seat in range(1, 20) if (key := evening.key(seat)) not in offered)
    for key, reason in ((evening.key(0), "own_text"), (unread, "not_offered"), ([], "not_offered")):
        with pytest.raises(IllegalMove, match=reason):
            evening.play(0, {"type": "vote", "text": key})
