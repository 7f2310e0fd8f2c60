import datetime
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.clubs.models import WeeklyVeillee
from games.clubs.rules import weeks
from games.clubs.services import clubs, offering, roster, veillees
from games.clubs.services.badges import badge_of
from games.livre_dor.models import Audience, Entry
from games.models import Game
from games.notices.models import Channel, Notice, Subscription
from games.notices.planning import plan_notices
from games.tables.services.settling import settle_due_games
from games.tables.table import Table
from tests.cast import account, signed_in
from tests.games.clubs import online
from tests.games.clubs.test_badges import wearing
from tests.games.clubs.test_shared_device import Tablet

PARIS = ZoneInfo("Europe/Paris")
WEEKLY = {"weekday": 0, "time": "08:00", "writing_days": 4, "vote": "on", "prompts": "La lune\n\nUn radis\n"}


@pytest.fixture
def pupils(club):
    return roster.players_named(club=club, names=["Léa", "Tom", "Zoé", "Noé"])


def start(browser, club, players, **more):
    browser.post(club.url("start_veillee"), {"players": [each.pk for each in players], "pace": "async", **more})
    return Game.objects.latest("pk")


def write_by_name(game, name, **more):
    tablet = Tablet(game)
    tablet.pick(name)
    tablet.play({"type": "write"}, text=f"Le texte de {name}.", **more)


def due(organiser, club, *, late=datetime.timedelta(seconds=1), **changes):
    organiser.post(club.url("weekly_veillee"), WEEKLY | changes)
    WeeklyVeillee.objects.update(next_at=timezone.now() - late)
    return WeeklyVeillee.objects.get()


def test_the_form_comes_with_the_active_roster_and_starts_at_once(club, founder, organiser, pupils):
    roster.take_name(member=club.members.get(), name="Odile")
    roster.edit_player(player=pupils[3], name="Noé", is_active=False)
    ticked = organiser.get(club.url("start_veillee")).context["form"].initial["players"]
    assert ticked == [each.pk for each in pupils[:3]]
    table = Table.read(start(organiser, club, pupils[:3]).code)
    assert (len(table.waiting), table.host.name, table.host.plays) == (3, "Odile", False)


def test_a_class_has_no_clock_unless_its_teacher_sets_one(club, organiser, pupils):
    assert organiser.get(club.url("start_veillee")).context["options"]["live_hourglass"].value() == 300
    roster.players_named(club=club, names=list("ABCDE"))
    options = organiser.get(club.url("start_veillee")).context["options"]
    assert (options["live_hourglass"].value(), options["live_seconds"].value()) == (0, 0)


def test_too_few_writers_open_nothing(club, organiser, pupils):
    page = organiser.post(club.url("start_veillee"), {"players": [pupils[0].pk], "pace": "live", "prompt": "La lune"})
    assert "au moins 3" in page.text and "La lune" in page.text
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("role", "asked", "counted"),
    [("organiser", {}, 0), ("organiser", {"counts": "on"}, 1), ("member", {"counts": "on"}, 0)],
)
def test_a_veillee_counts_only_if_an_organiser_says_so(club, organiser, pupils, role, asked, counted):
    member = clubs.join_club(club=club, user=account("marc"))
    game = start(organiser if role == "organiser" else signed_in(member.user), club, pupils, **asked)
    for pupil in pupils:
        write_by_name(game, pupil.name)
    online.finish(game.code)
    assert club.plays.count() == counted
    assert organiser.get(club.get_absolute_url()).context["only_writes"] == (not counted)


def test_a_club_that_only_writes_opens_on_its_veillees_and_its_book(club, organiser, pupils):
    assert "Le classement commence" in organiser.get(club.get_absolute_url()).text
    game = start(organiser, club, pupils)
    page = organiser.get(club.get_absolute_url()).text
    assert "Le classement commence" not in page
    assert page.index(game.get_absolute_url()) < page.index(club.shelf.key) < page.index("Noter un résultat")


def test_a_member_finds_their_seat_which_nobody_else_can_then_pick(club, organiser, pupils):
    member = clubs.join_club(club=club, user=account("lea"))
    roster.approve_claim(claim=roster.take_name(member=member, name="Léa"))
    game = start(organiser, club, pupils)
    assert Tablet(game, signed_in(member.user)).page().context["viewer"].seat.name == "Léa"
    assert Tablet(game).offered() == ["Tom", "Zoé", "Noé"]
    assert not badge_of(pupils[0]).guest.seats.exists()


def test_a_host_who_lends_their_device_gets_it_back(club, organiser, pupils):
    tablet = Tablet(start(organiser, club, pupils), organiser)
    tablet.post("games:turn")
    assert tablet.page().context["viewer"].host is None
    tablet.post("games:leave")
    assert tablet.page().context["viewer"].host


def test_only_the_texts_that_were_offered_enter_the_book_and_not_before_the_end(club, organiser, pupils):
    game = start(organiser, club, pupils)
    write_by_name(game, "Léa", offer="on")
    write_by_name(game, "Tom")
    sheet = {"author": game.seats.get(name="Zoé").pk, "body": "La feuille de Zoé.", "offer": "on"}
    organiser.post(reverse("veillee:pile", args=[game.code, 1]), sheet)
    assert not Entry.objects.exists()
    online.finish(game.code)
    offering.enter_offered_texts()
    assert list(Entry.objects.order_by("pk").values_list("body", "signature", "audience", "recorded_by")) == [
        ("Le texte de Léa.", "Léa", Audience.CLUB, ""),
        ("La feuille de Zoé.", "Zoé", Audience.CLUB, "odile"),
    ]


def test_two_servers_open_one_weekly_veillee_with_the_next_subject(club, organiser, pupils):
    first, second = due(organiser, club), WeeklyVeillee.objects.get()
    game = veillees.open_weekly(first)
    assert veillees.open_weekly(second) is None
    veillees.open_due_veillees()
    schedule = WeeklyVeillee.objects.get()
    assert (Game.objects.get(), game.options["prompt"], schedule.prompts) == (game, "La lune", "Un radis")
    assert timezone.localtime(schedule.next_at).strftime("%u %H:%M") == "1 08:00" and schedule.next_at > timezone.now()


@pytest.mark.django_db(transaction=True)
def test_servers_that_find_it_due_at_the_same_instant_open_it_once(club, organiser, pupils):
    schedule, together = due(organiser, club), Barrier(3)

    def open_it(_server):
        together.wait()
        with closing(connection):
            return veillees.open_weekly(schedule)

    with ThreadPoolExecutor(3) as servers:
        assert [game for game in servers.map(open_it, range(3)) if game] == [Game.objects.get()]


def test_only_the_host_is_offered_another_veillee_for_the_class(club, organiser, pupils):
    game = start(organiser, club, pupils)
    (tablet := Tablet(game)).pick("Léa")
    online.use(game.seats.get(is_host=True), "end")
    devices = (tablet, Tablet(game, wearing(pupils[0])), Tablet(game, organiser))
    assert ["la revanche" in device.page().text for device in devices] == [False, False, True]


def test_a_weekly_veillee_reminds_and_closes_by_itself(club, organiser, pupils, time_machine):
    time_machine.move_to(timezone.now())
    Subscription.objects.create(guest=badge_of(pupils[3]).guest, channel=Channel.PUSH, confirmed=True, created_at=0)
    game = veillees.open_weekly(due(organiser, club))
    plan_notices()
    told, reminded = Notice.objects.order_by("due_at")
    assert reminded.is_reminder and round((reminded.due_at - told.due_at) / weeks.HOUR) == 72
    for name in ("Léa", "Tom", "Zoé"):
        write_by_name(game, name)
    for days in (4, 1):
        time_machine.shift(days * weeks.DAY + 60)
        settle_due_games()
    game.refresh_from_db()
    assert (game.status, game.abandoned, game.rounds.get().texts.count()) == ("finished", False, 3)


def test_any_organiser_hosts_the_weekly_veillee_and_no_member_does(club, organiser, pupils):
    game = veillees.open_weekly(due(organiser, club))
    member = clubs.join_club(club=club, user=account("marc"))
    assert Tablet(game, organiser).page().context["viewer"].host
    assert not Tablet(game, signed_in(member.user)).page().context["viewer"].host


def test_organisers_are_told_why_a_weekly_veillee_did_not_open(club, organiser):
    for late, reason in ((datetime.timedelta(0), "au moins 3"), (datetime.timedelta(3), "était arrêté")):
        assert veillees.open_weekly(due(organiser, club, late=late)) is None
        assert reason in organiser.get(club.get_absolute_url()).text
    assert (Game.objects.count(), WeeklyVeillee.objects.get().prompts) == (0, "La lune\nUn radis")


def test_a_subject_that_is_too_long_is_refused_by_its_line(club, organiser):
    page = organiser.post(club.url("weekly_veillee"), WEEKLY | {"prompts": "La lune\n" + "a" * 500})
    assert "Ligne 2" in page.text and not WeeklyVeillee.objects.exists()


def test_the_hour_follows_the_wall_clock_and_each_veillee_fits_in_its_week():
    before_summer = datetime.datetime(2027, 3, 22, 8, tzinfo=PARIS)
    following = weeks.next_opening(before_summer, 0, datetime.time(8), PARIS)
    assert following == datetime.datetime(2027, 3, 29, 6, tzinfo=datetime.UTC)
    for days in range(1, 7):
        assert days * weeks.DAY + 2 * weeks.seconds_for_each_vote(days) < 7 * weeks.DAY - weeks.HOUR
