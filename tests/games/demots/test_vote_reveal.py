import html
import re

import pytest
from django.test import Client

from games.demots.models import Round
from games.models import Game
from games.tables import links
from games.tables.journal import Happening, Journal
from tests.games.players import NAMES, ApiTable

pytestmark = pytest.mark.django_db
# For each of four voters, whose text they pick.
ONE_AHEAD, TWO_TIED, ALL_TIED = (1, 2, 1, 1), (1, 0, 0, 1), (1, 2, 3, 0)


def vote(table, seat, author):
    texts = table.state(seat)["view"]["round"]["texts"]
    key = next(text["id"] for text in texts if text["text"].startswith(f"Texte n° {author}"))
    assert table.move(seat, {"type": "vote", "text": key}).status_code == 200


def voted(ballots, **options):
    table = ApiTable(4, **options)
    table.play_until("vote")
    for seat, author in enumerate(ballots):
        vote(table, seat, author)
    return table


def screen_of(table):
    return html.unescape(Client().get(links.screen_path(Game.objects.get(code=table.code))).text)


def reveal_in(page):
    return next(iter(re.findall(r'<section class="reveal .*?</ol>', page, re.DOTALL)), "")


def lines_of(page):
    lines = re.findall(r"<li data-at[^>]*>(.*?)</li>", reveal_in(page), re.DOTALL)
    return [" ".join(re.sub(r"<q.*</q> —|<[^>]*>", "", line).split()) for line in lines]


def cues_of(page):
    found = re.findall(r'data-at="([\d.]+)" data-cue="(\w+)"', page)
    return sorted((float(at), cue) for at, cue in found)


def test_votes_land_then_authors_are_named_and_the_winner_comes_last(wait):
    table = voted(ONE_AHEAD, anonymous=True)
    page = table.page(table.browser(0))
    assert [cue for _at, cue in cues_of(page)] == ["drums", *["vote"] * 4, *["author"] * 3, "leader", "winner"]
    assert len({at for at, _cue in cues_of(page)}) == 10
    assert sorted(lines_of(page)[:2]) == ["Tom.", "Zoé."]
    assert lines_of(page)[2:] == ["Léa, 1 voix.", "Noé, 3 voix.", "Noé l’emporte"]
    assert reveal_in(screen_of(table)) == reveal_in(page)
    assert not re.search(r"\b0\svoix", page + screen_of(table))


def test_a_tie_shows_every_throw_before_the_winner_within_twelve_seconds(wait):
    table = voted(TWO_TIED)
    closed, page = Round.objects.get(), screen_of(table)
    throws = [re.findall(r"(\w+) fait (\d)", line) for line in lines_of(page)[4:-1]]
    assert throws == [[(NAMES[seat], str(die)) for seat, die in throw] for throw in closed.tie_rolls]
    assert lines_of(page)[-1] == f"{closed.texts.get(won=True).seat} l’emporte"
    assert [cue for _at, cue in cues_of(page)][-2:] == ["die", "winner"]
    assert cues_of(page)[-1][0] < float(re.search(r'class="reveal .*data-seconds="(.*?)"', page)[1]) < 12


def test_nobody_is_crowned_when_too_many_are_tied(wait):
    page = screen_of(voted(ALL_TIED))
    assert (cues_of(page)[-1][1], lines_of(page)[-1]) == ("nobody", "Trop d’ex æquo : personne ne l’emporte")


@pytest.mark.parametrize("pace", ["live", "async"])
def test_until_the_last_vote_no_page_holds_a_reveal_a_count_or_an_author(wait, pace):
    table = voted(ONE_AHEAD[:3], anonymous=True, pace=pace)
    for page in (screen_of(table), *(table.page(table.browser(seat)) for seat in range(4))):
        assert "Texte n° 1" in page
        assert not re.search(r"data-cue|\d\svoix|l’emporte", page)
        for sheet in re.findall(r'class="sheet.*?</(?:div|label)>', page, re.DOTALL):
            assert not [name for name in NAMES if name in sheet]
    vote(table, 3, 1)
    assert lines_of(screen_of(table))[-1] == "Noé l’emporte"


def test_a_reload_gets_the_same_start_and_a_later_one_no_reveal(wait):
    table = voted(ONE_AHEAD)
    first = reveal_in(screen_of(table))
    assert f'data-starts-at="{Round.objects.get().closed_at.timestamp()}"' in first
    wait(9.9)
    assert reveal_in(screen_of(table)) == first
    wait(0.2)
    assert reveal_in(screen_of(table)) == ""


def test_the_next_decision_keeps_all_its_time_even_after_one_that_did_not_wait(wait):
    table = voted(ONE_AHEAD)
    deadline = pytest.approx(Round.objects.get().closed_at.timestamp() + 10 + 90, abs=0.01)

    def deadlines():
        return list(Game.objects.get().clocks.values())

    assert deadlines() == [deadline]
    wait(3)
    seat = table.state()["view"]["waiting"][0]
    table.move(seat, table.state(seat)["moves"][0])
    assert deadlines() in ([deadline], [pytest.approx(deadline.expected + 90, abs=0.01)])  # an hourglass, if it drew


def test_a_round_without_a_vote_has_no_reveal_and_holds_no_clock(wait):
    table = ApiTable(4)
    table.play_until("vote")
    wait(93)
    assert reveal_in(screen_of(table)) == ""
    assert list(Game.objects.get().clocks.values()) == [pytest.approx(Round.objects.get().closed_at.timestamp() + 90)]


def test_over_days_it_waits_for_each_player_until_they_play_again(wait):
    table = voted(ALL_TIED, pace="async")
    wait(3600)
    seat = table.state()["view"]["waiting"][0]
    assert 'data-starts-at=""' in reveal_in(table.page(table.browser(seat)))
    table.move(seat, table.state(seat)["moves"][0])
    assert [bool(reveal_in(table.page(table.browser(other)))) for other in range(4)] == [
        other != seat for other in range(4)
    ]


def test_a_poll_brings_it_once_and_again_only_without_a_text_that_was_taken_out(wait):
    table = voted(ONE_AHEAD[:3])
    browser, view = table.browser(0), table.state()["view"]

    def poll(revision):
        headers = {"HX-Request": "true", "X-Status": "playing"}
        answer = browser.get(f"/t/{table.code}/pouls/?r={revision}", headers=headers)
        return (
            answer["X-Revision"],
            re.search(r'id="reveal".*?data-key="(\w+)"', answer.text)[1],
            reveal_in(answer.text),
        )

    vote(table, 3, 1)
    revision, key, shown = poll(view["revision"])
    assert "Texte n° 1" in shown
    table.host("lock")
    revision, *unchanged = poll(revision)
    assert unchanged == [key, ""]
    table.host("hide", text=next(text["id"] for text in view["round"]["texts"] if text["author"] == 1))
    _revision, new_key, shown = poll(revision)
    assert (new_key != key, "Texte n° 2" in shown, "Texte n° 1" in shown) == (True, True, False)


def test_the_shared_screen_drops_the_text_and_name_of_a_winner_who_is_removed(wait):
    table = voted(ONE_AHEAD)
    table.host("remove", seat=table.seat_id(1))
    shown = reveal_in(screen_of(table))
    assert ("Texte n° 2" in shown, "Texte n° 1" in shown, "Noé" in shown) == (True, False, False)


def test_a_round_whose_texts_were_erased_has_no_reveal(wait):
    table = voted(ONE_AHEAD)
    Round.objects.get().texts.all().delete()
    assert reveal_in(screen_of(table)) == ""


@pytest.mark.parametrize("rolled_since", [False, True])
def test_a_surprise_card_of_an_earlier_turn_does_not_turn_over_again(monkeypatch, rolled_since):
    table = ApiTable(3)
    table.play_until("roll")
    roll, card = {"type": "rolled", "seat": 1, "die": 3, "bonus": False}, {"type": "surprise", "seat": 1, "card": 0}
    latest_first = [roll] * rolled_since + [card, roll]
    monkeypatch.setattr(Journal, "happenings", [Happening(99, event, "player", True) for event in latest_first])
    page = table.page(table.browser(0))
    assert ("tire cette carte" in page, "data-past" in page) == (True, rolled_since)
