import re
from datetime import datetime
from io import StringIO

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from cards.decks.constraint_checking import check
from cards.models import Card
from cards.toolkit.refusals import Refusal
from config.demo import results
from config.demo.book import sample_texts
from games.accounts import first_admin
from games.accounts.models import User
from games.clubs.models import Club, Play, Season
from games.livre_dor.models import Entry
from scoring.models import Sheet
from scoring.sheets.services import start_sheet
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db


def run_demo():
    call_command("demo", stdout=(output := StringIO()))
    return output.getvalue()


def test_an_empty_site_gets_labelled_samples_that_anyone_can_read_and_no_account(client):
    *pages, _recueil = re.findall(r" (/\S+)", run_demo())
    assert len(pages) == 3
    assert all("exemple" in client.get(page).text for page in pages)
    names = [*Club.objects.all(), *Sheet.objects.all()]
    assert all(str(name).endswith("(exemple)") for name in [*names, *Entry.objects.values_list("signature", flat=True)])
    assert sum(entry.is_public for entry in Entry.objects.all()) == len(sample_texts())
    assert Play.objects.exclude(sheet=None).count() == Sheet.objects.count() == results.SHEETS
    assert not Play.objects.filter(day__gt=timezone.localdate()).exists()
    assert not User.objects.exists() and first_admin.is_needed()
    with pytest.raises(Refusal, match="clubs : 1"):
        run_demo()


@pytest.mark.parametrize("today", ["2027-07-20", "2027-09-01"])
def test_a_lone_administrator_organises_the_club_whatever_the_day(admin_user, client, monkeypatch, today):
    monkeypatch.setattr(results, "SHEETS", 1)
    with time_machine.travel(datetime.fromisoformat(f"{today}T12:00Z")):
        recueil = run_demo().split()[-1]
        club = Club.objects.get()
        client.force_login(admin_user)
        assert len(client.get(recueil).context["leaves"]) == len(sample_texts())
        assert client.get(club.get_absolute_url()).status_code == 200
    assert list(club.members.values_list("user", "role")) == [(admin_user.pk, "organiser")]
    assert any(season.is_closed for season in Season.objects.all())


@pytest.mark.parametrize(
    "add_data",
    [lambda: ApiTable(start=False), lambda: start_sheet(names=["A", "B"]), lambda: User.objects.create_user("zoe")],
    ids=["table", "sheet", "account"],
)
def test_a_site_with_data_is_refused(add_data):
    add_data()
    with pytest.raises(Refusal, match="a déjà des données"):
        run_demo()
    assert not Club.objects.exists()


def test_a_missing_starter_card_leaves_nothing_behind():
    Card.objects.filter(uid=sample_texts()[-1]["card"]).delete()
    with pytest.raises(Refusal, match="a été supprimée"):
        run_demo()
    assert not Club.objects.exists() and not Entry.objects.exists()


def test_the_sample_texts_respect_their_cards():
    checks = [
        one for text in sample_texts() for one in check(Card.objects.get(uid=text["card"]).constraints, text["body"])
    ]
    assert {one.state for one in checks} == {"met"}
