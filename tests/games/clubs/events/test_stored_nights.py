"""Nights drawn by release 1.0.0 open as events."""

from datetime import date
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.test import Client

from games.clubs.models import Club, Night
from games.clubs.selectors.events import Progress
from games.clubs.services import plays, sheets
from tests.games.clubs.cast import outcome, player

gather_nights = import_module("games.clubs.migrations.0007_events").gather_nights


def test_a_days_draws_become_the_rounds_of_one_private_night(club, organiser):
    Club.objects.update(is_public=True)
    zoe, noe, lea = (player(club, name) for name in ("Zoé", "Noé", "Léa"))
    sheet = sheets.start_club_sheet(club=club, players=[zoe, noe])
    plays.record_play(club=club, outcome=outcome(club, "Noé > Zoé"), source="sheet", key=sheet.code, sheet=sheet)
    stored = []
    for day, seated, on in ((9, [zoe, noe], sheet), (16, [zoe, noe], None), (9, [zoe, lea], None)):
        stored.append(Night.objects.create(club=club, day=date(2024, 3, day), table_size=2))
        stored[-1].tables.create(number=1, sheet=on).players.set(seated)

    gather_nights(apps, SimpleNamespace(connection=connection, execute=connection.cursor().execute))

    first, second = (Progress(event) for event in club.events.exclude(rounds=None))
    assert [(each.round, each.round.number) for each in first.rounds] == [(stored[0], 1), (stored[2], 2)]
    assert (first.present, first.podium[0].player) == ([zoe, lea], noe)
    assert ([each.round for each in second.rounds], second.event.day) == ([stored[1]], date(2024, 3, 16))
    for address in (first.event.get_absolute_url(), club.url("night", stored[0].pk)):
        assert [client.get(address).status_code for client in (organiser, Client())] == [200, 302]
