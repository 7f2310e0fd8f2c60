"""Mon carnet, the download of one's data, and the deletion of an account."""

import io
import json
import zipfile
from copy import deepcopy

import pytest
from django.test import Client
from django.urls import reverse

from games.accounts.models import User
from games.clubs.services.clubs import found_club
from games.demots.models import Text
from games.livre_dor.models import Audience, Entry
from games.models import Seat
from scoring.sheets.services import start_sheet
from tests.games.livre_dor.people import PASSWORD, SECRET, SHEET, TEXTS, answers, pdf_text, signed_in, url
from tests.games.livre_dor.samples import approve


def notebook(client, **query):
    return [(note.piece.body, note.state) for note in client.get(url("notebook"), query).context["page"]]


def test_the_notebook_holds_ones_own_texts_even_those_never_read(sitting):
    Text.objects.filter(pk=sitting.text.pk).update(late_body="La fin, trop tard")
    sitting.api.play_until("write")
    sitting.api.move(1, {"type": "write", "text": "Pas encore lu"})
    assert notebook(sitting.author) == [("Pas encore lu", "draft"), (SECRET, "played"), ("La fin, trop tard", "late")]
    assert notebook(sitting.author, q="HERISSON") == [(SECRET, "played")]
    assert (notebook(sitting.host), notebook(Client())) == ([(TEXTS[0], "played")], [])
    assert "La fin, trop tard" in pdf_text(sitting.author.get(url("download_notebook", "pdf")).content)
    assert len(sitting.author.get(url("download_notebook", "json"), {"q": "fin tard"}).json()["entries"]) == 1


def test_the_notebook_shows_and_finds_its_authors_corrections(sitting):
    sitting.consent(body="Le hérisson aimait les points", title="Ponctuation")
    assert notebook(sitting.author, q="ponctuation points") == [("Le hérisson aimait les points", "played")]
    assert sitting.author.get(url("download_notebook", "json")).json()["entries"][0]["title"] == "Ponctuation"


def test_cookies_copied_before_signing_out_open_no_entrusted_text():
    typist, copied = signed_in("zoe"), Client()
    typist.post(url("paper"), SHEET, follow=True)
    copied.cookies = deepcopy(typist.cookies)
    assert SECRET in copied.get(url("entrusted")).text
    typist.post(reverse("accounts:sign_out"))
    assert SECRET not in copied.get(url("entrusted")).text
    assert copied.get(url("choices", Entry.objects.get().key)).status_code == 404


def test_a_text_is_offered_from_the_notebook(sitting):
    response = sitting.author.post(url("nominate", sitting.text.pk), {"offer": "yes"})
    assert response.url == url("choices", Entry.objects.get().key)


def test_the_download_holds_a_members_data_and_nobody_elses(sitting):
    signed_in("noe", sitting.author, email="noe@example.org")
    found_club(name="Les Plumes", founder=User.objects.get(username="noe"))
    found_club(name="D’un autre")
    sitting.consent(signing="pen_name", pen_name="Plume")
    sheet = start_sheet(names=["A", "B"], title="Dimanche", maker_id=User.objects.get(username="noe").pk)
    start_sheet(names=["A", "B"], title="D’un autre")
    archive = zipfile.ZipFile(io.BytesIO(sitting.author.get(url("download_data")).content))
    written = archive.read("donnees.json").decode()
    data = json.loads(written)
    assert (data["format"], data["account"]["email"]) == (1, "noe@example.org")
    assert [(club["club"], club["role"]) for club in data["clubs"]] == [("Les Plumes", "organiser")]
    assert [(own["title"], own["link"]) for own in data["score_sheets"]] == [("Dimanche", sheet.get_absolute_url())]
    assert [game["code"] for game in data["games"]] == [sitting.game.code]
    assert [text["text"] for text in data["texts"]] == [SECRET]
    assert [(entry["author"], entry["audience"]) for entry in data["livre_dor"]] == [("Plume", "table")]
    assert [word for word in ("Zoé", TEXTS[0], "md5$") if word in written] == []


@pytest.mark.parametrize("erase_texts", [False, True])
def test_deleting_an_account_leaves_the_game_whole_without_the_name(club, sitting, erase_texts):
    signed_in("noe", sitting.author)
    entry = sitting.consent(audience=Audience.CLUB)
    sitting.api.play_until("finished")
    ranks = list(Seat.objects.values_list("pk", "rank"))
    sitting.author.post(url("delete_account"), {"password": PASSWORD} | ({"erase_texts": "on"} if erase_texts else {}))
    assert not User.objects.filter(username="noe").exists()
    assert list(Seat.objects.values_list("pk", "rank")) == ranks
    page = sitting.page(sitting.host)
    assert ("Noé" in page, TEXTS[0] in page, SECRET in page) == (False, True, not erase_texts)
    assert "Noé" not in pdf_text(sitting.host.get(url("keepsake", sitting.game.code, "pdf")).content)
    assert club.member.get(entry.get_absolute_url()).status_code == 404
    assert notebook(sitting.author) == []


def test_the_others_finish_a_game_that_a_deleted_member_was_in(sitting):
    sitting.api.join("Tom")
    signed_in("noe", sitting.author)
    sitting.api.play_until("vote")
    sitting.author.post(url("delete_account"), {"password": PASSWORD, "erase_texts": "on"})
    assert sitting.api.play_until("finished", seats=[0, 2, 3])["winners"]


def test_sheets_typed_for_a_club_stay_and_private_ones_go(club):
    for audience in (Audience.TABLE, Audience.CLUB):
        club.member.post(url("paper"), SHEET | {"audience": audience}, query_params={"livre": club.shelf.key})
    club.member.post(url("delete_account"), {"password": PASSWORD})
    assert list(Entry.objects.values_list("reach", "recorded_by")) == [(Audience.CLUB, "un ancien membre")]


def test_a_wrong_password_a_last_admin_or_a_last_organiser_stops_the_deletion(sitting):
    signed_in("noe", sitting.author)
    assert "pas le mot de passe" in sitting.author.post(url("delete_account"), {"password": "faux"}).text
    admin = signed_in("admin", is_superuser=True)
    assert "seul administrateur" in admin.post(url("delete_account"), {"password": PASSWORD}).text
    found_club(name="Les Plumes", founder=User.objects.get(username="noe"))
    assert "Personne d’autre n’organise" in sitting.author.post(url("delete_account"), {"password": PASSWORD}).text
    assert (User.objects.count(), Seat.objects.get(pk=sitting.text.seat_id).name) == (2, "Noé")


def test_an_account_that_an_administrator_deletes_leaves_no_entry_that_nobody_could_withdraw(sitting):
    signed_in("noe", sitting.author)
    sitting.consent()
    admin, member = signed_in("admin", is_staff=True, is_superuser=True), User.objects.get(username="noe")
    assert admin.post(reverse("admin:accounts_user_delete", args=[member.pk]), {"post": "yes"}).status_code == 302
    assert (Entry.objects.get().body, Seat.objects.get(pk=sitting.text.seat_id).name) == ("", "")


def test_a_public_sheet_outside_any_club_goes_with_its_typist():
    typist = signed_in("typist")
    typist.post(url("paper"), SHEET | {"audience": Audience.EVERYONE, "age": "adult"})
    approve(Entry.objects.get())
    typist.post(url("delete_account"), {"password": PASSWORD})
    assert not Entry.objects.exists()


@pytest.mark.parametrize(("leavers", "reach"), [(["host"], Audience.EVERYONE), (["host", "author"], Audience.NOBODY)])
def test_a_text_from_a_shared_device_stays_only_while_someone_can_withdraw_it(sitting, leavers, reach):
    Seat.objects.filter(pk=sitting.text.seat_id).update(shared_device=True)
    entry = sitting.nominate()
    sitting.host.post(url("choices", entry.key), answers(agreed="on", audience=Audience.EVERYONE, age="adult"))
    approve(entry)
    for name in leavers:
        signed_in(name, getattr(sitting, name)).post(url("delete_account"), {"password": PASSWORD})
    entry.refresh_from_db()
    assert entry.reach == reach
    assert entry.recorded_by != "Zoé"
