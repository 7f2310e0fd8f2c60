"""A club's score sheets: whom their columns count for, and who may write on them."""

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.test import Client

from cards.toolkit.refusals import Refusal
from games.clubs.services import sheets
from scoring.models import Sheet
from scoring.rules.pad import Pad
from scoring.sheets import access
from scoring.sheets import services as scoring
from tests.cast import signed_in
from tests.games.clubs.cast import member_of, player, table
from tests.scoring.grids import FORTY_ONE
from tests.scoring.test_sheets import counts, enter, holder, open_pad, url


@pytest.fixture
def sheet(club):
    sheet = sheets.start_club_sheet(club=club, players=[player(club, "Zoé"), player(club, "Noé")])
    enter(sheet, Pad(relics=9), Pad(relics=4))
    return sheet


@pytest.fixture
def tom(club):
    return member_of(club, "tom", playing_as="Tom")


def open_sheet(club, client):
    client.post(club.url("open_sheet"), {"players": [player(club, "Tom").pk, player(club, "Zoé").pk]}, follow=True)
    return Sheet.objects.get()


def rename(sheet, *names):
    ids = [*sheet.entries.values_list("pk", flat=True), None]
    scoring.rearrange(sheet=sheet, title="", played_on=sheet.played_on, players=list(zip(ids, names, strict=False)))


def winners(club):
    return list(club.plays.get().participations.filter(won=True).values_list("player__name", flat=True))


def answers(client, sheet):
    pages = (url("pad", sheet), url("entry", sheet, 0), url("settings", sheet), url("delete", sheet))
    return {client.get(page).status_code for page in pages}


def test_a_column_renamed_to_another_player_counts_for_them(club, sheet, organiser):
    player(club, "Léa")
    rename(sheet, "lea", "Noé")
    assert "lea gagne" in organiser.get(sheet.get_absolute_url()).text
    assert table(club) == {"Léa": (1, 1, 2), "Noé": (1, 0, 1)}
    rename(sheet, "Noé", "Léa")
    assert winners(club) == ["Noé"]


def test_an_added_column_counts_for_the_player_it_names(club, sheet):
    player(club, "Léa")
    rename(sheet, "Zoé", "Noé", "Léa")
    enter(sheet, Pad(relics=9), Pad(relics=4), Pad(relics=12))
    assert winners(club) == ["Léa"]


def test_one_player_never_has_two_columns(club, sheet):
    with pytest.raises(Refusal, match="compte déjà pour Noé"):
        rename(sheet, "Noé", "Noé")
    assert [entry.name for entry in sheet.entries.all()] == ["Zoé", "Noé"]
    assert winners(club) == ["Zoé"]


def test_the_sheet_says_whom_a_nickname_or_a_guest_counts_for(club, sheet, organiser):
    assert "La colonne" not in organiser.get(sheet.get_absolute_url()).text
    rename(sheet, "Mamie", "Noé", "Papi")
    page = " ".join(organiser.get(sheet.get_absolute_url()).text.split())
    assert "La colonne « Mamie » compte pour Zoé." in page
    assert "La colonne « Papi » est hors classement." in page


def test_a_column_given_to_another_player_takes_their_name(club, sheet, organiser):
    sheets.attach_sheet(club=club, sheet=sheet, players=[player(club, "Léa"), player(club, "Zoé")])
    assert [entry.name for entry in sheet.entries.all()] == ["Léa", "Zoé"]
    assert winners(club) == ["Léa"]


@pytest.mark.parametrize("complete", [False, True])
def test_a_removed_member_loses_their_rights_in_the_session_they_had(club, tom, complete):
    phone = signed_in(tom.user)
    sheet = open_sheet(club, phone)
    enter(sheet, Pad(relics=9), Pad(relics=4) if complete else None)
    assert answers(phone, sheet) == {200}
    tom.delete()
    for client in (phone, signed_in(tom.user)):
        assert answers(client, sheet) == {403}
        assert client.post(url("entry", sheet, 0), {"grid": FORTY_ONE}).status_code == 403
        assert client.post(url("delete", sheet)).status_code == 403
    phone.get(sheet.entries.first().invitation_url())
    assert phone.get(url("settings", sheet)).status_code == 403


def test_a_session_that_notes_no_link_follows_the_same_rules(club, tom, sheet):
    member, visitor = signed_in(tom.user), Client()
    for client in (member, visitor):
        session = client.session
        session[access.SESSION_KEY] = {sheet.code: [access.MAKER]}
        session.save()
        assert answers(client, sheet) == {200}
    tom.delete()
    assert (answers(member, sheet), answers(visitor, sheet)) == ({403}, {200})


def test_links_work_until_an_organiser_revokes_them(club, tom, organiser):
    maker = signed_in(tom.user)
    sheet = open_sheet(club, maker)
    correction, invitation = sheet.edit_url(), sheet.entries.first().invitation_url()
    assert maker.post(url("revoke", sheet)).status_code == 403
    tom.delete()
    corrector, invited = holder(correction), holder(invitation)
    maker.get(correction)
    assert corrector.post(url("revoke", sheet)).status_code == 403
    assert [client.get(url("pad", sheet)).status_code for client in (corrector, invited, maker)] == [200] * 3

    assert url("revoke", sheet) in organiser.get(url("settings", sheet)).text
    organiser.post(url("revoke", sheet))
    assert [answers(client, sheet) for client in (corrector, invited, maker)] == [{403}] * 3
    assert all("a été révoqué" in Client().get(link).text for link in (correction, invitation))
    assert corrector.get(sheet.get_absolute_url()).status_code == 200
    sheet.refresh_from_db()
    corrector.get(sheet.entries.first().invitation_url())
    assert answers(corrector, sheet) == {200, 403}
    assert answers(holder(sheet.edit_url()), sheet) == {200}


def test_revoking_a_clubs_links_spares_its_members_and_other_sheets(club, tom):
    maker = signed_in(tom.user)
    sheet, other = open_sheet(club, maker), scoring.start_sheet(names=["", ""])
    corrector, stranger = holder(sheet.edit_url()), holder(other.edit_url())
    assert sheets.revoke_sheet_links(club=club) == 1
    assert [answers(corrector, sheet), answers(maker, sheet), answers(stranger, other)] == [{403}, {200}, {200}]


def test_the_journal_names_who_changed_a_sheet(club, sheet, founder, organiser, tom):
    member = signed_in(tom.user)
    member.get(sheet.edit_url())
    member.post(url("entry", sheet, 1), {"grid": FORTY_ONE})
    visitor = holder(sheet.edit_url())
    visitor.post(url("pad", sheet), open_pad(visitor, sheet) | counts(sheet, 0, relics=10))
    organiser.post(url("delete", sheet))
    assert [(change.action, change.by, change.note) for change in club.changes.order_by("pk")] == [
        ("corrected", tom.user, ""),
        ("corrected", None, "Par un lien de la feuille, sans compte."),
        ("deleted", founder, ""),
    ]


def test_an_upgrade_takes_back_the_win_that_a_lone_zero_gave(club, sheet, monkeypatch):
    with monkeypatch.context() as stored:
        stored.setattr(Pad, "building_count", property(lambda pad: len(pad.buildings)))
        enter(sheet, Pad(relics=4, buildings=(0,)), Pad(relics=4))
    assert winners(club) == ["Zoé"]
    emit_post_migrate_signal(0, False, "default", plan=[(type("Migration", (), {"operations": []}), False)])
    assert sorted(winners(club)) == ["Noé", "Zoé"]
