import html
import re

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games.demots.finale import in_words
from games.demots.models import Text
from games.demots.rules.awards import COMPANY, KINDS, Award, Written, awards
from games.models import Game
from games.tables import links
from tests.games.players import NAMES, ApiTable

SEATS = st.integers(0, 7)
BODIES = st.lists(st.sampled_from(["mot ", "l’été ", "? ", "! ", "a b c d e f g h i j\n"]), max_size=8).map("".join)
TEXTS = st.lists(st.builds(Written, SEATS, BODIES, st.integers(0, 7), st.booleans()), max_size=16)
EVENTS = st.lists(
    st.builds(dict, type=st.sampled_from(["rolled", "opening_roll"]), seat=SEATS, die=st.integers(1, 6))
    | st.builds(dict, type=st.just("surprise"), seat=SEATS)
    | st.builds(dict, type=st.just("starts"), seat=SEATS)
    | st.builds(dict, type=st.just("round_closed"), winner=SEATS, tie_rolls=st.sampled_from([[], [[[0, 1], [1, 6]]]]))
    | st.builds(
        dict,
        type=st.just("moved"),
        seat=SEATS,
        cause=st.sampled_from(["die", "votes"]),
        path=st.lists(st.just("a"), min_size=2, max_size=7),
    ),
    max_size=16,
)


def recounted(kind, seat, texts, events):
    own = [text for text in texts if text.seat == seat]

    def told(**wanted):
        return [event for event in events if wanted.items() <= event.items()]

    def words(text):
        return len(re.findall(r"[\w’]+", text.body))

    return {
        "wins": len([text for text in own if text.won]),
        "ovation": max((text.votes for text in own), default=0),
        "votes": sum(text.votes for text in own),
        "long": max(map(words, own), default=0),
        "brief": min((words(text) for text in own if text.votes and words(text)), default=0),
        "duel": len([event for event in told(winner=seat) if event["tie_rolls"]]),
        "sixes": len(told(seat=seat, die=6))
        + sum(throw.count([seat, 6]) for event in told(type="round_closed") for throw in event["tie_rolls"]),
        "surprises": len(told(seat=seat, type="surprise")),
        "questions": "".join(text.body for text in own).count("?"),
        "exclamations": "".join(text.body for text in own).count("!"),
        "texts": len(own),
        "steps": sum(len(event["path"][1:]) for event in told(seat=seat, cause="die")),
        "opener": int(bool(told(seat=seat, type="starts"))),
        COMPANY: 1,
    }[kind]


@given(st.lists(SEATS, unique=True), TEXTS, EVENTS)
def test_every_player_gets_one_award_that_is_true_and_never_for_nothing(seats, texts, events):
    given_out = awards(seats, texts, events)
    assert sorted(given_out) == sorted(seats)
    for seat, award in given_out.items():
        assert award.figure == recounted(award.kind, seat, texts, events) > 0
        assert award.kind != COMPANY or not recounted("texts", seat, texts, events)


def test_an_award_goes_to_its_leader_and_they_differ_while_they_can():
    texts = [Written(0, "Oui.", 3, True), Written(1, "mot " * 40, 1, False), Written(2, "mot " * 30, 0, False)]
    sixes = [{"type": "rolled", "seat": seat, "die": 6} for seat in (0, 0, 3)]
    assert awards(range(5), texts, sixes) == {
        0: Award("wins", 1),
        1: Award("long", 40),
        2: Award("texts", 1),
        3: Award("sixes", 1),
        4: Award(COMPANY, 1),
    }


def test_every_six_that_the_table_saw_is_counted():
    events = [{"type": kind, "seat": 0, "die": 6} for kind in ("opening_roll", "rolled")]
    events.append({"type": "round_closed", "winner": 1, "tie_rolls": [[[0, 6], [1, 6]], [[0, 2], [1, 3]]]})
    assert awards([0], [], events) == {0: Award("sixes", 3)}


def test_every_award_has_its_own_words():
    worded = [in_words(Award(kind, 37)) for kind in (*KINDS, COMPANY)]
    assert len({title for title, _reason in worded}) == len(worded)
    assert ["37" in reason for _title, reason in worded] == [
        kind not in {"opener", COMPANY} for kind in (*KINDS, COMPANY)
    ]


def screen_of(table):
    return html.unescape(Client().get(links.screen_path(Game.objects.get(code=table.code))).text)


@pytest.mark.django_db
def test_phones_and_the_screen_walk_in_the_winner_and_give_the_same_awards():
    table = ApiTable(4)
    seats = table.play_until("finished")["view"]["seats"]
    pages = table.page(table.browser(1)), screen_of(table)
    given_out = [re.findall(r'<p class="award">(.*?)</p>', page) for page in pages]
    assert (len(given_out[0]), given_out[0]) == (4, given_out[1])
    for page in pages:
        walkers = re.findall(r'class="bar-walker[^#]*#(\w+)', page)
        assert walkers == [seat["figure"] for seat in seats if seat["rank"] == 1][:3]
    best = pages[1].partition('class="best-texts"')[2].replace("\xa0", " ")
    assert any(text.body in best for text in Text.objects.filter(votes=Text.objects.latest("votes").votes))
    downloads = pages[0].partition('<details class="downloads" id="downloads" hx-preserve>')[2]
    assert "livret.pdf" in downloads.partition("</details>")[0]


@pytest.mark.django_db
@pytest.mark.parametrize("act", ["hide", "remove"])
def test_the_screen_does_not_feature_what_the_host_took_away(act):
    table = ApiTable(4)
    table.play_until("write")
    for seat in range(4):
        table.move(seat, {"type": "write", "text": "Vilain mot" if seat == 1 else "Sage"})
    table.play_until("vote")
    key = Text.objects.get(body="Vilain mot").key
    for seat in range(4):
        table.move(seat, table.state(1)["moves"][0] if seat == 1 else {"type": "vote", "text": key})
    assert table.host(act, text=key, seat=table.seat_id(1)).status_code == 200
    table.host("end")
    screen = screen_of(table)
    assert ("Vilain" in screen, "Sage" in screen, NAMES[1] in screen) == (False, True, act == "hide")
    assert screen.count('class="award"') == (4 if act == "hide" else 3)
