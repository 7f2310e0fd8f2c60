"""A season of fixtures, from its form to its unplayed matches."""

from collections import Counter
from datetime import date, datetime
from itertools import combinations
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from games.clubs.models import EventKind, EventTable, Play, Round
from games.clubs.rules.tournaments.seasons import draw_season, matchdays_to_meet
from games.clubs.selectors.events import Progress, table_state
from games.clubs.services import roster
from games.clubs.services.badges import badge_of
from games.clubs.services.clubs import found_club
from games.clubs.services.events import entrants, fixtures, matchdays, planning
from games.models import Game, Status
from games.tables.services import seating
from games.tables.services.playing import play_move
from games.tables.services.settling import settle_due_games
from games.tables.table import Table
from tests.cast import account, signed_in
from tests.games.clubs.cast import as_shown, member_of, player
from tests.games.clubs.events.cast import FIELD, finish, points
from tests.games.notices.fixtures import smtp  # noqa: F401
from tests.games.notices.people import follow_by_mail, mail_now
from tests.games.notices.post_office import path_in


def paris(text):
    return datetime.fromisoformat(f"2027-03-{text}").replace(tzinfo=ZoneInfo("Europe/Paris")).timestamp()


@pytest.fixture
def at():
    """Moves to a day and an hour of March 2027, and runs the chores."""
    with time_machine.travel(paris("01 15:00"), tick=False) as clock:

        def move_to(text):
            clock.move_to(paris(text))
            settle_due_games()
            matchdays.run_fixtures()

        yield move_to


@pytest.fixture
def founder(db, at):
    return account("odile")


@pytest.fixture
def ludo(founder):
    return found_club(name="La Ludo", founder=founder)


def season(club, count, *, game="reterra", size=2, **fields):
    players = roster.players_named(club=club, names=FIELD[:count])
    title = club.titles.get(kind=game)
    event = planning.create_event(
        club=club,
        kind=EventKind.FIXTURES,
        players=players,
        title=title,
        table_size=size,
        day=date(2027, 3, 2),
        **fields,
    )
    fixtures.draw_matchdays(event=event)
    return event


def wearing(club, name):
    client = Client()
    client.get(badge_of(player(club, name)).path)
    client.post(reverse("badges:device"), {"device": "own"})
    return client


def come(club, *names):
    for name in names:
        assert wearing(club, name).get(Game.objects.get().get_absolute_url()).context["viewer"].seat.name == name


def play_for(name):
    table = Table.read(Game.objects.get().code)
    seat = next(seat for seat in table.players if seat.name == name)
    play_move(
        code=table.game.code, seat_id=seat.pk, decision=table.decision_of(seat).id, move=table.legal_moves(seat)[0]
    )


@given(st.integers(2, 21), st.integers(1, 2))
def test_pairs_all_meet_equally_often(count, legs):
    drawn = draw_season(range(count), size=2, smallest=2, matchdays=legs * matchdays_to_meet(count, 2))
    met = Counter(tuple(sorted(table)) for day in drawn for table in day.tables)
    assert met == dict.fromkeys(combinations(range(count), 2), legs)


def test_nine_at_tables_of_three_meet_everyone_once():
    drawn = draw_season(range(9), size=3, smallest=3, matchdays=matchdays_to_meet(9, 3))
    met = [pair for day in drawn for table in day.tables for pair in combinations(sorted(table), 2)]
    assert sorted(met) == list(combinations(range(9), 2))


def test_an_organiser_draws_a_season_and_moves_its_end(ludo, founder, at):
    client, players = signed_in(founder), roster.players_named(club=ludo, names=FIELD[:4])
    form = as_shown(client, ludo.url("new_fixtures")) | {"day": "2027-03-02", "table_size": 2}
    refused = client.post(ludo.url("new_fixtures"), form | {"title": ludo.titles.get(kind="demots").pk})
    assert "se joue de 3 à 8" in refused.text
    client.post(ludo.url("new_fixtures"), form | {"title": ludo.titles.get(kind="reterra").pk})
    event = ludo.events.get()
    for _tap in range(2):
        client.post(event.url("roll_call"), {"players": [each.pk for each in players]})
    client.post(event.url("edit_event"), as_shown(client, event.url("edit_event")) | {"name": "Hiver"})
    at("02 08:00")
    assert (
        "ne change plus"
        in client.post(event.url("change_matchday"), {"number": 1, "day": "2027-03-05"}, follow=True).text
    )
    page = client.post(event.url("change_matchday"), {"number": 2, "day": "2027-03-12"}, follow=True)
    assert [each.day.day for each in event.rounds.order_by("number")] == [2, 12, 19]
    assert all(words in page.text for words in ("Hiver", "Journée 2 sur 3", "vendredi 12 mars", "Qui n’y vient pas"))


@pytest.mark.parametrize(("game", "size"), [("reterra", 2), ("demots", 3), ("veillee", 3)])
def test_a_matchday_starts_its_tables_on_its_morning(ludo, at, game, size):
    season(ludo, 6, game=game, size=size, round_count=2)
    at("02 07:59")
    assert not Game.objects.exists()
    at("02 08:00")
    tables = Game.objects.values_list("kind", "status", "pace", "options__quiet_nights", "locked")
    assert list(tables) == [(game, Status.PLAYING, "async", True, True)] * (6 // size)


def test_two_servers_open_a_matchdays_tables_once(ludo):
    season(ludo, 4)
    seen_by_one, seen_by_the_other = (Round.objects.get(number=1) for _server in range(2))
    matchdays.open_matchday(seen_by_one)
    games = set(Game.objects.all())
    # Even for a table that an organiser has freed meanwhile.
    EventTable.objects.filter(number=1).update(game=None)
    matchdays.open_matchday(seen_by_the_other)
    assert len(games) == 2
    assert set(Game.objects.all()) == games


def test_badges_and_members_find_their_match(ludo, at):
    event, member = season(ludo, 2), member_of(ludo, "noe", playing_as="Noé")
    zoe = wearing(ludo, "Zoé")
    assert "Votre prochain match" in zoe.get("/badge/").text
    assert event.get_absolute_url() in zoe.get(ludo.url("events")).text
    at("02 08:00")
    address = Game.objects.get().get_absolute_url()
    assert address in zoe.get("/badge/").text
    assert signed_in(member.user).get(address).context["viewer"].seat.name == "Noé"
    table = EventTable.objects.get()
    zoe.post(event.url("event_table", table.pk), {f"won-{player(ludo, 'Zoé').pk}": "on"})
    assert not Play.objects.exists()


def test_everyone_is_told_once_and_never_at_night(ludo, at, smtp):  # noqa: F811
    season(ludo, 2)
    for number, name in enumerate(FIELD[:2]):
        follow_by_mail(wearing(ludo, name), smtp, f"joueur{number}@example.org")
    at("02 20:59")
    at("02 21:00")
    assert mail_now(smtp) == []
    at("03 08:00")
    told = {message["Subject"].strip().split(" · ")[0]: message for message in mail_now(smtp)}
    assert sorted(told) == ["Votre match commence", "À vous de jouer"]
    assert mail_now(smtp) == []
    seat = Client().get(path_in(told["À vous de jouer"]), follow=True).context["viewer"].seat
    play_for(seat.name)
    seat.refresh_from_db()
    assert not seat.reserved


@pytest.mark.parametrize(("came", "expected"), [([], {"Zoé": 0, "Noé": 0}), (["Noé"], {"Zoé": 0, "Noé": 1})])
def test_whoever_never_came_forfeits_at_the_closing_noon(ludo, at, came, expected):
    event = season(ludo, 2)
    at("02 08:00")
    come(ludo, *came)
    at("09 11:59")
    assert not Progress(event).is_over
    at("09 12:00")
    assert (Progress(event).is_over, points(event), Game.objects.get().abandoned) == (True, expected, True)


def test_a_match_that_is_played_goes_on_until_it_has_stalled_for_two_days(ludo, at):
    event = season(ludo, 3, game="demots", size=3)
    at("02 08:00")
    come(ludo, *FIELD[:3])
    at("09 12:00")
    game = Game.objects.get()
    seating.leave(code=game.code, seat_id=game.seats.get(name="Léa").pk)
    at("11 11:59")
    assert not Progress(event).is_over
    at("11 12:00")
    assert points(event) == {"Zoé": 1, "Noé": 1, "Léa": 0}
    assert not Play.objects.get().counts
    assert finish(EventTable.objects.get(), [player(ludo, name) for name in FIELD[:3]]).counts
    at("12 12:00")
    assert points(event) == {"Zoé": 2, "Noé": 1, "Léa": 0}


@pytest.mark.parametrize(("own_moves", "forfeits"), [(1, ["Zoé"]), (1000, [])])
def test_a_stand_in_wins_nobody_a_match(ludo, at, own_moves, forfeits):
    event = season(ludo, 2)
    at("02 08:00")
    come(ludo, "Zoé", "Noé")
    code, days = Game.objects.get().code, iter(range(3, 31))
    while (table := Table.read(code)).is_playing:
        awaited = table.numbered[next(iter(table.waiting))].name
        own_moves -= awaited == "Zoé"
        at(f"{next(days):02} 13:00") if awaited == "Zoé" and own_moves < 0 else play_for(awaited)
    assert [each.name for each in table_state(EventTable.objects.get()).forfeits] == forfeits
    assert not forfeits or points(event) == {"Zoé": 0, "Noé": 1}


def test_a_holiday_puts_the_closing_back(ludo, at):
    event = season(ludo, 2)
    at("02 08:00")
    Game.objects.update(back_on=date(2027, 3, 10))
    at("17 11:59")
    assert not Progress(event).is_over
    at("17 12:00")
    assert Progress(event).is_over


def test_a_game_played_to_its_end_gives_the_result_and_a_rematch_that_can_start(ludo, at):
    event = season(ludo, 2)
    at("02 08:00")
    come(ludo, "Noé")
    game = Game.objects.get()
    seating.leave(code=game.code, seat_id=game.seats.get(name="Zoé").pk)
    while Game.objects.get().status == Status.PLAYING:
        play_for("Noé")
    at("02 09:00")
    assert (Progress(event).is_over, points(event)) == (True, {"Zoé": 0, "Noé": 1})
    rematch = seating.open_rematch(code=game.code, seat_id=game.seats.get(name="Noé").pk)
    assert rematch.seats.get(is_host=True).name == "Noé"


def test_an_organiser_has_a_forfeited_match_played_again(ludo, founder, at):
    event, client = season(ludo, 2), signed_in(founder)
    at("02 08:00")
    at("09 12:00")
    assert "réglé d’office" in client.get(event.get_absolute_url()).text
    for _tap in range(2):
        client.post(event.url("change_matchday"), {"table": EventTable.objects.get().pk})
    at("10 12:00")
    state = table_state(EventTable.objects.get())
    assert (state.forfeits, state.table.game.status, Game.objects.count()) == ([], Status.PLAYING, 2)


def test_a_withdrawal_forfeits_the_matches_to_come_and_a_latecomer_takes_them(ludo, at):
    event = season(ludo, 4)
    at("02 08:00")
    for name in ("Zoé", "Noé"):
        entrants.leave(event=event, player=player(ludo, name))
    coming = [state for each in Progress(event).rounds[1:] for state in each.tables]
    assert {each.name for state in coming for each in state.playing} == {"Léa", "Tom"}
    assert fixtures.enter_late(event=event, player=player(ludo, "Noé")) == 2
    assert fixtures.enter_late(event=event, player=player(ludo, "Inès")) == 2
    at("09 08:00")
    names = Game.objects.filter(pk__in=event.rounds.get(number=2).tables.values("game")).values_list("seats__name")
    assert {name for (name,) in names} - {str(event)} == {"Noé", "Léa", "Tom", "Inès"}


def test_two_who_are_left_at_a_table_for_three_share_the_first_place(ludo, at):
    event = season(ludo, 3, game="demots", size=3)
    entrants.leave(event=event, player=player(ludo, "Léa"))
    at("02 08:00")
    assert (Game.objects.exists(), points(event)) == (False, {"Zoé": 1, "Noé": 1, "Léa": 0})


def test_no_table_opens_for_a_player_who_was_erased(ludo, at):
    event = season(ludo, 2)
    roster.erase_player(player=player(ludo, "Zoé"))
    at("02 08:00")
    assert (Game.objects.exists(), points(event)["Noé"]) == (False, 1)
