"""A name that leaves a club, with the seats and the texts behind it."""

import pytest
from django.urls import reverse

from games.accounts.models import Guest, User
from games.clubs.services import clubs, roster
from games.demots.models import Text
from games.livre_dor.models import Audience, Consent, Entry
from games.livre_dor.notebook import notes_of
from games.livre_dor.services.accounts import delete_account
from games.livre_dor.services.consenting import Choices, give_consent
from games.livre_dor.services.nominating import nominate
from games.tables.services import seating
from tests.cast import signed_in
from tests.games.clubs.cast import member_of, player, record, table
from tests.games.clubs.online import finish, open_table, use
from tests.games.livre_dor.people import SHEET, url
from tests.games.livre_dor.samples import approve


@pytest.fixture
def noe(club):
    return member_of(club, "noe", playing_as="Noé").user


@pytest.fixture
def entry(club, noe):
    """A public text that Noé wrote at a table of his club."""
    host = open_table(club, "demots", "Zoé", "Noé", "Léa")
    seat = host.game.seats.get(name="Noé")
    seat.holders.update(user=noe)
    use(host, "start")
    finish(host.game.code)
    text = Text.objects.filter(seat=seat, round__isnull=False).first()
    wishes = Choices(text.body, "Noé", audience=Audience.EVERYONE, by_child=False)
    approve(entry := give_consent(entry=nominate(text=text), choices=wishes))
    assert entry.is_public
    return entry


def assert_withdrawn(entry, client):
    entry.refresh_from_db()
    assert (entry.consent, entry.body, entry.signature, entry.source.seat.name) == (Consent.WITHDRAWN, "", "", "")
    assert client.get("/api/v1/livre-dor/").json()["count"] == 0


@pytest.mark.parametrize("erase_texts", [False, True])
def test_a_deleted_account_withdraws_what_it_wrote_at_a_clubs_table(club, noe, entry, client, erase_texts):
    delete_account(user=noe, erase_texts=erase_texts)
    assert_withdrawn(entry, client)
    assert entry.source.seat.texts.exclude(body="").exists() != erase_texts
    assert sorted(table(club)) == ["Ancien joueur 1", "Léa", "Zoé"]


def test_an_account_that_an_administrator_deletes_leaves_its_clubs_too(club, noe, entry, admin_client):
    assert admin_client.post(reverse("admin:accounts_user_delete", args=[noe.pk]), {"post": "yes"}).status_code == 302
    assert_withdrawn(entry, admin_client)
    assert sorted(table(club)) == ["Ancien joueur 1", "Léa", "Zoé"]


def test_a_deleted_account_leaves_a_seat_that_shared_its_device(club, noe, entry, client):
    entry.game.seats.filter(name="Noé").update(shared_device=True)
    delete_account(user=noe)
    assert_withdrawn(entry, client)


def test_erasing_a_player_withdraws_their_entries_and_leaves_them_their_notebook(club, noe, entry, organiser):
    written = [note.piece.body for note in notes_of(noe.guests.all())]
    organiser.post(club.url("edit_player", player(club, "Noé").pk), {"act": "erase"})
    assert_withdrawn(entry, organiser)
    assert [note.piece.body for note in notes_of(noe.guests.all())] == written != []
    for page in (url("notebook"), entry.game.get_absolute_url(), reverse("games:mine")):
        assert signed_in(noe).get(page).status_code == 200


def test_erasing_a_latecomer_takes_their_name_off_the_table_and_its_sheet(club):
    record(club, "Tom > Léa")
    host = open_table(club, "reterra", "Zoé")
    seating.join(code=host.game.code, name="Tom", guest=Guest.objects.create(token_hash="tom"))
    use(host, "start")
    game = finish(host.game.code)
    roster.erase_player(player=player(club, "Tom"))
    assert sorted(game.seats.values_list("name", flat=True)) == ["", "Zoé"]
    assert sorted(club.plays.get(game=game).sheet.entries.values_list("name", flat=True)) == ["", "Zoé"]


def test_a_deleted_organiser_is_no_longer_named_as_having_recorded_a_consent(club, founder, noe, organiser):
    sheet = SHEET | {"audience": Audience.CLUB}
    signed_in(noe).post(url("paper"), sheet, query_params={"livre": club.shelf.key})
    organiser.post(url("choices", Entry.objects.get().key), sheet | {"agreed": "on"})
    assert Entry.objects.get().recorded_by == "odile"
    clubs.set_role(member=noe.memberships.get(), role="organiser")
    delete_account(user=founder)
    assert Entry.objects.get().recorded_by == "un ancien membre"


def test_a_deleted_club_leaves_no_public_sheet_that_nobody_could_withdraw(club, noe, organiser):
    for typist, body in ((signed_in(noe), "Saisi par Noé"), (organiser, "Saisi par Odile")):
        sheet = SHEET | {"audience": Audience.EVERYONE, "age": "adult", "body": body}
        typist.post(url("paper"), sheet, query_params={"livre": club.shelf.key})
        approve(Entry.objects.get(body=body))
    delete_account(user=User.objects.get(username="noe"))
    assert Entry.objects.filter(reach=Audience.EVERYONE).count() == 2
    club.delete()
    assert list(Entry.objects.values_list("body", "reach")) == [("Saisi par Odile", Audience.EVERYONE)]


@pytest.mark.parametrize("kind", ["demots", "reterra"])
def test_the_others_finish_a_clubs_game_after_a_name_is_erased(club, noe, kind):
    host = open_table(club, kind, "Zoé", "Noé", "Léa", "Tom")
    host.game.seats.get(name="Noé").holders.update(user=noe)
    use(host, "start")
    roster.erase_player(player=player(club, "Noé"))
    page = signed_in(noe).get(host.game.get_absolute_url())
    assert (page.status_code, "Noé" in page.text) == (200, False)
    delete_account(user=noe)
    finish(host.game.code)
    assert sorted(table(club)) == ["Léa", "Tom", "Zoé"]
