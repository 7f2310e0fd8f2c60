import os
import time
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from config.backups import copies
from config.backups.restoring import check_backup
from config.guards import tallies
from config.models import Submission, Tally
from config.site.housekeeping import clear_what_has_expired
from games.models import Game
from games.tables.services import seating

pytestmark = pytest.mark.django_db


def open_lobby(client, players=3):
    table = client.post("/api/v1/games/", {"game": "demots", "name": "Zoé"}, "application/json").json()
    for number in range(1, players):
        seating.join(code=table["code"], name=f"Noé {number}")
    return table["code"], {"Authorization": f"Bearer {table['token']}"}


def test_only_lobbies_left_alone_for_a_month_are_cleared(client):
    (_abandoned, _host), (visited, _host), (started, host) = (open_lobby(client) for _table in range(3))
    client.post(f"/api/v1/games/{started}/start/", headers=host)
    tallies.add_one("something", 60)
    with time_machine.travel(timezone.now() + timedelta(days=20)):
        seating.join(code=visited, name="Léa")
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        clear_what_has_expired()
    assert set(Game.objects.values_list("code", flat=True)) == {visited, started}
    assert not Tally.objects.exists()


def test_a_submission_is_remembered_for_a_month():
    for days in (29, 31):
        Submission.objects.create(key=str(days), at=time.time() - days * copies.DAY)
    clear_what_has_expired()
    assert Submission.objects.get().key == "29"


def test_one_copy_is_taken_each_day_and_the_last_few_are_kept(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT, settings.DAILY_BACKUPS = tmp_path, tmp_path / "uploads", 2
    for days in (2, 3):
        (old := copies.folder() / f"daily-{days}-days-ago.zip").touch()
        os.utime(old, (time.time() - days * copies.DAY,) * 2)
    copies.keep_daily_copy()
    with time_machine.travel(timezone.now() + timedelta(hours=23)):
        copies.keep_daily_copy()
    today, kept = copies.kept_copies()
    assert kept.name == "daily-2-days-ago.zip"
    assert check_backup(today).tables["cards_card"]["rows"] > 0
