"""Quiet nights and holidays."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest
import time_machine
from hypothesis import example, given
from hypothesis import strategies as st

from games.models import Game, Heartbeat
from games.tables import quiet
from games.tables.services import outages
from games.tables.services.settling import settle_due_games
from tests.games.players import ApiTable

PARIS = ZoneInfo("Europe/Paris")
# Santiago changes its clocks at midnight, and Lord Howe by half an hour.
ZONES = ["Europe/Paris", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu", "America/Montreal", "UTC"]
HOUR = 3600


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=PARIS).timestamp()


@given(st.integers(1_700_000_000, 2_000_000_000), st.sampled_from(ZONES).map(ZoneInfo))
@example(at("2027-03-27 22:00"), PARIS)
@example(at("2027-10-31 02:30") + HOUR, PARIS)
@example(at("2027-09-05 05:30"), ZoneInfo("America/Santiago"))
def test_a_moment_moves_to_the_first_that_is_by_day(moment, zone):
    for move, first in ((quiet.waking_time, time(8)), (quiet.daytime_deadline, time(12))):

        def is_by_day(instant, first=first):
            return first <= datetime.fromtimestamp(instant, zone).time() < time(21)

        moved = move(moment, zone)
        assert moved >= moment
        assert is_by_day(moved)
        assert not any(map(is_by_day, range(int(moved) - 1, int(moment) - 1, -600)))


def test_the_night_of_a_change_of_time_is_shorter_or_longer():
    nights = [at("2027-03-27 21:00"), at("2027-10-30 21:00")]
    assert [(quiet.waking_time(start, PARIS) - start) / HOUR for start in nights] == [10, 12]


@pytest.fixture
def clock(db):
    with time_machine.travel(at("2027-03-01 15:00"), tick=False) as traveller:
        yield traveller


def slow_table(**options):
    return ApiTable(2, game="reterra", pace="async", async_seconds=12 * HOUR, **options)


def deadline():
    game = Game.objects.get()
    [moment] = {one["deadline"] for one in game.awaiting.values()}
    assert (list(game.clocks.values()), game.due_at) == ([moment], moment + 2)
    return moment


@pytest.mark.parametrize(("asked", "expected"), [(False, "2027-03-02 03:00"), (True, "2027-03-02 12:00")])
def test_only_a_table_that_asks_has_quiet_nights(clock, asked, expected):
    slow_table(async_quiet=asked)
    assert deadline() == at(expected)


def test_a_pause_does_not_push_a_deadline_into_the_night(clock):
    table = slow_table(async_quiet=True)
    table.host("pause")
    clock.shift(11 * HOUR)
    table.host("resume")
    assert deadline() == at("2027-03-03 12:00")


def test_nor_does_an_outage(clock):
    slow_table(async_quiet=True)
    outages.keep_beating()
    assert Heartbeat.objects.exists()
    clock.shift(11 * HOUR)
    outages.resume()
    assert deadline() == at("2027-03-03 12:00")


def answer(table, seat, **data):
    return table.browser(seat).post(f"/t/{table.code}/vacances/", data, follow=True).text


def test_a_holiday_needs_everyone_and_gives_the_whole_time_back(clock):
    table = slow_table()
    assert "Il manque l’accord de" in answer(table, 0, back_on="2027-03-15")
    assert "Une autre date" in answer(table, 1, back_on="2027-03-20")
    assert deadline() == at("2027-03-02 03:00")
    assert "reprise le lundi 15 mars" in answer(table, 1, back_on="2027-03-15")
    assert (Game.objects.get().back_on, deadline()) == (date(2027, 3, 15), at("2027-03-15 20:00"))
    clock.shift(13 * 24 * HOUR)
    settle_due_games()
    assert not Game.objects.get().log.filter(by="deadline").exists()


def test_one_refusal_ends_a_proposal(clock):
    table = slow_table()
    answer(table, 0, back_on="2027-03-15")
    assert "Des vacances sont proposées" not in answer(table, 1, decline="")
    answer(table, 1, back_on="2027-03-15")
    assert Game.objects.get().back_on is None


@pytest.mark.parametrize("typed", ["", "demain", "2027-03-01", "2028-01-01"])
def test_a_holiday_needs_a_near_date(clock, typed):
    answer(slow_table(), 0, back_on=typed)
    assert Game.objects.get().holiday_proposal == {}
