import re
from datetime import datetime
from io import StringIO

import pytest
import time_machine
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from cards.decks.constraint_checking import check
from cards.models import Card
from cards.toolkit.refusals import Refusal
from config.demo import results
from config.demo.book import sample_texts
from games.accounts import first_admin
from games.accounts.models import User
from games.clubs.models import Club, Play, Season
from games.clubs.selectors.events import Progress
from games.clubs.services.boxes import box_of
from games.livre_dor.models import Audience, Entry
from games.models import Game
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


def test_the_printed_badge_opens_a_childs_veillees_and_their_authors_page(client, monkeypatch):
    monkeypatch.setattr(results, "SHEETS", 1)
    code = re.search(r"[A-Z]{4} [A-Z]{4} [A-Z]{4}", run_demo())[0]
    client.post(reverse("badges:code"), {"code": code})
    client.post(reverse("badges:device"), {"device": "own"})
    club, home = Club.objects.get(), client.get(reverse("badges:home")).text
    author = club.url("author", club.players.get(name="Nour").pk)
    finished, this_week = Game.objects.order_by("pk")
    assert (finished.seats.get(rank=1).name, this_week.status) == ("Nour", "playing")
    assert author in home and this_week.get_absolute_url() in home
    assert "girafe" in client.get(author).text

    tournament, tonight, announced, fixtures = (Progress(event) for event in club.events.order_by("pk"))
    assert [len(each.missing) for each in tournament.rounds] == [0, 1]
    assert [len(each.missing) for each in tonight.rounds] == [1]
    assert announced.event.day > timezone.localdate() and not announced.rounds
    assert [len(each.tables) for each in fixtures.rounds] == [4] * 7
    assert club.imports.get().created == results.IMPORTED_WEEKS
    assert len(box_of(club).own_cards) == len(Sheet.objects.latest("pk").in_play) == 5


def test_a_class_of_its_own_shelves_only_what_parents_have_agreed_to(admin_user, client, monkeypatch):
    monkeypatch.setattr(results, "SHEETS", 1)
    call_command("demo", "--class", stdout=StringIO())
    client.force_login(admin_user)
    club = Club.objects.get(is_public=False)
    assert club.shelf.for_children and client.get(club.get_absolute_url()).context["only_writes"]
    counts = client.get(club.url("consents")).context["counts"]
    assert (counts["agreed"], counts["refused"], counts["child"]) == (6, 1, 2)
    assert Entry.objects.filter(shelf=club.shelf, reach=Audience.CLUB).count() == 6
