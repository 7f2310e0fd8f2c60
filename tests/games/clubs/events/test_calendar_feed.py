from datetime import UTC, date, datetime, time

import pytest
import time_machine
from django.test import Client
from icalendar import Calendar

from games.clubs.models import CalendarLink, EventKind
from games.clubs.services import badges
from games.clubs.services.clubs import found_club
from games.clubs.services.events import fixtures, planning
from tests.cast import account, signed_in
from tests.games.clubs.cast import member_of, player
from tests.games.clubs.events.cast import FIELD, tournament
from tests.games.clubs.events.test_fixtures import season, wearing


@pytest.fixture
def ludo(db):
    with time_machine.travel(datetime(2027, 3, 1, tzinfo=UTC)):
        yield found_club(name="La Ludo, ici", founder=account("odile"))


def address(club, client, **data):
    return client.post(club.url("calendar_link"), data, follow=True).context["link"].path


def entries(path):
    return {str(entry["uid"]): entry for entry in Calendar.from_ical(Client().get(path).content).walk("VEVENT")}


def test_the_feed_has_every_event_as_typed_and_no_player(ludo):
    words = "Thé; café, \\ et\nEND:VEVENT\nBEGIN:VEVENT " + "é" * 90
    summer = {"day": date(2027, 3, 28), "time": time(20, 30)}
    planning.create_event(club=ludo, kind=EventKind.NIGHT, name="A;b,c", place="1, rue", description=words, **summer)
    tournament(ludo, 4, day=date(2027, 3, 27), time=time(20, 30))
    season(ludo, 4, name="Hiver")
    path = address(ludo, wearing(ludo, "Zoé"))
    found = {str(entry["summary"]): entry for entry in entries(path).values()}
    assert {name: entry.start for name, entry in found.items()} == {
        "A;b,c": datetime(2027, 3, 28, 18, 30, tzinfo=UTC),
        "La Coupe · Azul": datetime(2027, 3, 27, 19, 30, tzinfo=UTC),
        **{f"Hiver · Le Monde de Reterra · journée {n + 1}": date(2027, 3, 2 + 7 * n) for n in range(3)},
    }
    assert str(found["A;b,c"]["description"]).startswith(words)
    assert not any(name in Client().get(path).text.replace("\r\n ", "") for name in FIELD)


def test_an_entry_keeps_its_uid_when_it_is_renamed_and_moved(ludo):
    event, path = season(ludo, 4), address(ludo, wearing(ludo, "Zoé"))
    before = entries(path)
    planning.edit_event(event=event, name="Printemps")
    fixtures.move_matchday(event=event, number=1, day=date(2027, 4, 1))
    after = entries(path)
    assert [(after[uid].start - entry.start).days for uid, entry in before.items()] == [30] * 3


def test_an_address_ends_when_it_is_replaced_and_with_its_member_or_badge(ludo):
    member = member_of(ludo, "noe")
    client = signed_in(member.user)
    first, key = address(ludo, client), CalendarLink.objects.get().key
    second = address(ludo, client, replacing=key)
    assert address(ludo, client, replacing=key) == second
    worn = address(ludo, wearing(ludo, "Zoé"))
    assert [Client().get(path).status_code for path in (first, second, worn)] == [404, 200, 200]
    member.delete()
    badges.replace_badge(player=player(ludo, "Zoé"))
    assert [Client().get(path).status_code for path in (second, worn)] == [404, 404]
