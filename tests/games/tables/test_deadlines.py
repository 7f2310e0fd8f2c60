import pytest

from games.demots.models import Text
from games.models import Game, LogEntry
from games.tables.services import seating
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db
HOURGLASS_OUT, DECISION_OUT, DAYS_OUT = 183, 93, 48 * 3600 + 3


def presences(table):
    return [seat["presence"] for seat in table.state()["view"]["seats"]]


def test_when_the_hourglass_runs_out_the_draft_is_handed_in(wait):
    table = ApiTable()
    table.play_until("write")
    table.draft(table.browser(1), 1, "Il était une fo")
    wait(179)
    assert table.state()["phase"] == "write"
    wait(4)
    assert Game.objects.get().snapshot["phase"] == "read"
    assert [text["text"] for text in table.state()["view"]["round"]["texts"]] == ["Il était une fo"]


def test_an_older_draft_never_replaces_a_newer_one():
    table = ApiTable()
    table.play_until("write")
    browser, revision = table.browser(0), table.state()["view"]["revision"]
    table.draft(browser, 0, "La suite", version=2)
    table.draft(browser, 0, "La", version=1)
    assert (Text.objects.get().body, table.state()["view"]["revision"]) == ("La suite", revision)


def test_a_text_sent_too_late_is_shown_back_to_its_author_alone(wait):
    table = ApiTable()
    decision = table.play_until("write")["decision"]
    table.move(0, {"type": "write", "text": "À l’heure"})
    wait(HOURGLASS_OUT)
    late = table.move(1, {"type": "write", "text": "Mon chef-d’œuvre"}, decision)
    assert (late.status_code, late.json()["errors"][0]["message"][:9]) == (409, "Trop tard")
    assert ["Mon chef-d’œuvre" in table.page(table.browser(seat)) for seat in range(3)] == [False, True, False]


@pytest.mark.parametrize("page", ["brouillon", "jouer"])
@pytest.mark.parametrize("typed", ["Il", ""])
def test_a_page_left_open_on_an_old_draft_does_not_destroy_a_newer_one(page, typed):
    table = ApiTable(pace="async")
    table.play_until("write")
    phone = table.browser(0)
    table.draft(table.browser(0), 0, "Écrit sur l’ordinateur", version=5)
    if page == "jouer":
        table.send(phone, 0, {"type": "write"}, text=typed, base=0)
    else:
        table.draft(phone, 0, typed, version=6, base=0)
    assert Text.objects.values_list("body", "late_body").get() == (typed, "Écrit sur l’ordinateur")


def test_rewriting_ones_own_draft_sets_nothing_aside():
    table = ApiTable()
    table.play_until("write")
    browser = table.browser(0)
    table.draft(browser, 0, "Premier jet", version=5, base=0)
    table.send(browser, 0, {"type": "write"}, text="Second jet", base=5)
    assert Text.objects.values_list("body", "late_body").get() == ("Second jet", "")


def test_the_journal_does_not_say_who_wrote_no_anonymous_text(wait):
    table = ApiTable(anonymous=True)
    table.play_until("write")
    table.move(0, {"type": "write", "text": "Devinez"})
    wait(HOURGLASS_OUT)
    assert "n’a pas répondu" not in table.page(table.browser(0))


def test_leaving_and_coming_back_turns_no_fresh_hourglass():
    table = ApiTable(4, pace="async", async_hourglass=180)
    table.play_until("write")
    table.move(1, {"type": "reveal"})
    seating.leave(code=table.code, seat_id=table.seat_id(1))
    seating.sit_down(code=table.code, seat_id=table.seat_id(1))
    assert table.state(1)["moves"] == []


def test_saying_that_one_wrote_on_paper_keeps_what_was_typed():
    table = ApiTable()
    table.play_until("write")
    browser = table.browser(0)
    table.draft(browser, 0, "Tapé par erreur ?")
    table.send(browser, 0, {"type": "paper"})
    assert "Tapé par erreur ?" in table.page(browser)


def test_a_draft_that_trails_the_hand_in_is_not_taken_for_a_late_text():
    table = ApiTable()
    decision, browser = table.play_until("write")["decision"], table.browser(0)
    table.move(0, {"type": "write", "text": "Le chat dort"})
    for version, trailing in enumerate(["Le chien dort", "Le chat dort\r\n", "Le chat"], start=1):
        table.draft(browser, 0, trailing, version=version, decision=decision)
    assert Text.objects.values_list("body", "late_body").get() == ("Le chat dort", "")


@pytest.mark.parametrize("drafts_in_time", [0, 1])
def test_a_draft_that_trails_the_hand_in_leaves_what_another_page_wrote(drafts_in_time):
    table = ApiTable()
    decision, browser = table.play_until("write")["decision"], table.browser(0)
    table.draft(browser, 0, "Le chat dort sur l’ordinateur", version=5, base=0, desk="computer")
    for _draft in range(drafts_in_time):
        table.draft(browser, 0, "Le", version=6, base=0, desk="phone")
    table.send(browser, 0, {"type": "write"}, text="Le chat", base=0, desk="phone")
    table.draft(browser, 0, "Le chat", version=7, decision=decision, base=0, desk="phone")
    assert Text.objects.values_list("body", "late_body").get() == ("Le chat", "Le chat dort sur l’ordinateur")


@pytest.mark.parametrize(("version", "late"), [(6, ""), (8, "Le chat dortt")], ids=["before", "after"])
def test_a_trailing_draft_is_a_late_text_only_if_it_was_typed_after_the_hand_in(version, late):
    table = ApiTable()
    decision, browser = table.play_until("write")["decision"], table.browser(0)
    table.send(browser, 0, {"type": "write"}, text="Le chat dort", version=7, desk="phone")
    table.draft(browser, 0, "Le chat dortt", version=version, decision=decision, desk="phone")
    assert Text.objects.values_list("body", "late_body").get() == ("Le chat dort", late)


def test_a_draft_too_long_is_cut_for_the_vote_and_kept_whole_for_its_author(wait):
    table = ApiTable()
    table.play_until("write")
    table.draft(table.browser(0), 0, "a" * 4000 + "FIN")
    wait(HOURGLASS_OUT)
    text = Text.objects.get(seat__number=0)
    assert (len(text.body), text.late_body[-3:]) == (4000, "FIN")


def test_a_roll_is_made_for_a_player_who_misses_it(wait):
    table = ApiTable()
    turn = table.play_until("roll")["view"]
    wait(DECISION_OUT)
    entry = LogEntry.objects.get(by="deadline")
    assert (entry.seat_number, entry.move) == (turn["actor"], {"type": "roll"})


def test_two_missed_decisions_mark_a_player_away_until_they_return(wait):
    table = ApiTable(4, pace="async")
    table.play_until("write")
    for move in ({"type": "write", "text": "Là"}, None):
        for seat in range(3):
            table.move(seat, move or table.state(seat)["moves"][0])
        assert presences(table)[3] == "present"
        wait(DAYS_OUT)
    assert presences(table)[3] == "away"
    assert 3 not in table.state()["view"]["waiting"]
    assert table.state(3)["moves"] == [{"type": "return"}]
    assert table.move(3, {"type": "return"}).status_code == 200
    assert presences(table)[3] == "present"


@pytest.mark.parametrize("pace", ["live", "async"])
def test_a_deserted_game_pauses_and_never_plays_itself_out(wait, pace):
    table = ApiTable(5, pace=pace)
    for _ in range(30):
        wait(DAYS_OUT)
    assert (table.state()["phase"], Game.objects.get().due_at) == ("paused", None)
    assert table.play_until("finished")["winners"]


def test_an_hourglass_turned_before_the_deadline_runs_in_full(wait):
    table = ApiTable(pace="async", async_hourglass=180)
    table.play_until("write")
    wait(48 * 3600 - 10)
    table.move(0, {"type": "reveal"})
    wait(170)
    assert table.state(0)["moves"] == [{"type": "write", "text": ""}]
    assert table.state(1)["moves"] == []


def test_a_pause_stops_the_hourglass_and_keeps_what_is_sent_as_a_draft(wait):
    table = ApiTable()
    state = table.play_until("write")
    table.host("pause")
    wait(1000)
    assert table.move(1, {"type": "write", "text": "Patience"}, state["decision"]).status_code == 409
    assert Text.objects.get().body == "Patience"
    table.host("resume")
    assert table.state()["view"]["deadline"] == pytest.approx(state["view"]["deadline"] + 1000, abs=0.01)


def test_the_votes_clock_starts_after_the_reading(wait):
    table = ApiTable()
    table.play_until("read")
    wait(80)
    table.host("end_reading")
    wait(80)
    assert table.state()["phase"] == "vote"


def test_a_timed_game_ends_with_its_next_round_and_counts(wait):
    table = ApiTable(live_minutes=15, live_seconds=0)
    wait(15 * 60)
    table.play_until("finished")
    game = Game.objects.get()
    assert (game.rounds.count() <= 1, game.snapshot["last_round"], game.counts) == (True, True, True)


def test_a_poll_settles_a_deadline_that_the_ticker_has_not_seen(client, time_machine):
    table = ApiTable()
    state = table.play_until("write")
    browser = table.browser(0)
    time_machine.move_to(state["view"]["deadline"] + 3)
    assert browser.get(f"/t/{table.code}/pouls/?r={state['view']['revision']}").status_code == 200
    assert Game.objects.get().rounds.count() == 1
