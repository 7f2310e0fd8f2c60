"""Every way to read an entry, tried by everyone, at each stage of its life."""

import io
import zipfile

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import User
from games.livre_dor import files
from games.livre_dor.models import Audience, Entry, Favourite, Hider, Leaf, Recueil
from games.livre_dor.services import consenting
from games.livre_dor.services.moderating import moderate
from tests.cards.decks.sample_pictures import phone_photo
from tests.games.livre_dor.people import SECRET, answers, make_recueil, pdf_text, signed_in, url
from tests.games.livre_dor.samples import approve

TABLE = {"author", "tablemate"}
CLUB = TABLE | {"member", "organiser"}
EVERYONE = CLUB | {"outsider", "stranger"}
PUBLIC = {"audience": Audience.EVERYONE, "age": "adult"}
CHILD = {"audience": Audience.EVERYONE, "age": "child"}


def shows(response, words="hérisson"):
    assert response.status_code in {200, 404, 409}
    return response.status_code == 200 and words in response.text


def in_files(client, entry):
    """The recueil is filled by force, as if the entry had been readable when it was picked."""
    recueil = make_recueil(client)
    Leaf.objects.get_or_create(recueil=recueil, entry=entry, defaults={"position": 1})
    pdf, epub, csv, json = (client.get(url("download", recueil.key, kind)) for kind in ("pdf", "epub", "csv", "json"))
    return {
        "recueil page": shows(client.get(recueil.get_absolute_url())),
        "PDF": pdf.status_code == 200 and SECRET in pdf_text(pdf.content),
        "EPUB": epub.status_code == 200
        and SECRET in zipfile.ZipFile(io.BytesIO(epub.content)).read("book/section-1.xhtml").decode(),
        "CSV": shows(csv),
        "JSON": shows(json),
    }


def in_the_book(client, entry):
    empty = make_recueil(client, q="introuvable")
    return {
        "book": shows(client.get(url("home"))),
        "search": shows(client.get(url("home"), {"q": "herisson"})),
        "author": shows(client.get(url("home"), {"auteur": "noe"})),
        "game": shows(client.get(url("home"), {"partie": entry.sitting})),
        "card": shows(client.get(url("card", entry.prompt_id))),
        "index of authors": shows(client.get(url("facet", "auteurs")), "Noé"),
        "index of cards": shows(client.get(url("facet", "cartes")), entry.prompt_id),
        "random": entry.key in client.get(url("random")).url,
        "picking": shows(client.get(url("pick", empty.key))),
        **in_files(client, entry),
    }


def on_its_page(client, entry):
    return {
        "page": shows(client.get(entry.get_absolute_url())),
        "photo": client.get(url("photo", entry.key)).status_code == 200,
        "preview": client.get(url("preview", entry.key)).status_code == 200,
        "report form": shows(client.get(url("report", entry.key))),
        "favourite": client.post(url("favourite", entry.key), {"favourite": "yes"}).status_code == 302,
    }


def in_public(client, entry):
    return {
        "feed": shows(client.get(url("feed"))),
        "API": shows(client.get("/api/v1/livre-dor/")),
        "API search": shows(client.get("/api/v1/livre-dor/", {"q": "herisson", "livre": "tables"})),
        "API detail": shows(client.get(f"/api/v1/livre-dor/{entry.key}/")),
        "home page": shows(client.get(reverse("home"))),
        "public book": shows(client.get(url("home"), {"livre": "public"})),
    }


def with_parent(entry):
    consenting.record_parent(entry=entry, name="Camille", seen=entry.fingerprint)
    approve(entry)


def hidden(entry):
    approve(entry)
    moderate(entry=entry, act="hide", by=Hider.SITE)


def withdrawn(entry):
    approve(entry)
    consenting.refuse(entry=entry)


def game_deleted(entry):
    entry.game.delete()


def club_deleted(entry):
    entry.shelf.club.delete()


STAGES = {
    "nominated": (None, None, set()),
    "for the table": ({}, None, TABLE),
    "for the club": ({"audience": Audience.CLUB}, None, CLUB),
    "awaiting a moderator": (PUBLIC, None, CLUB),
    "awaiting a parent": (CHILD, None, CLUB),
    "public": (CHILD, with_parent, EVERYONE),
    "hidden": (PUBLIC, hidden, set()),
    "withdrawn": (PUBLIC, withdrawn, set()),
    "for the table, its game deleted": ({}, game_deleted, TABLE),
    "for the club, its club deleted": ({"audience": Audience.CLUB}, club_deleted, TABLE),
}


@pytest.mark.parametrize("stage", STAGES)
def test_only_the_chosen_readers_get_an_entry_by_any_way(club, sitting, stage):
    wishes, then, readers = STAGES[stage]
    entry = sitting.nominate() if wishes is None else sitting.consent(**wishes)
    Entry.objects.filter(pk=entry.pk).update(photo=files.store_photo(phone_photo()))
    entry.refresh_from_db()
    if then:
        then(entry)
    Entry.objects.filter(pk=entry.pk).update(featured_at=timezone.now())
    cast = {"author": sitting.author, "tablemate": sitting.tablemate, "member": club.member}
    cast |= {"organiser": club.organiser, "outsider": signed_in("outsider"), "stranger": Client()}
    page_readers = {"author", "organiser"} if stage == "hidden" else readers
    for who, client in cast.items():
        for ways, allowed in [
            (in_the_book(client, entry), who in readers),
            (on_its_page(client, entry), who in page_readers),
            (in_public(client, entry), readers == EVERYONE),
        ]:
            assert ways == dict.fromkeys(ways, allowed), who


def test_only_its_author_decides_for_a_text(club, sitting, moderator):
    entry = sitting.consent(audience=Audience.CLUB)
    for other in (sitting.host, sitting.tablemate, club.member, club.organiser, moderator, Client()):
        assert other.get(url("choices", entry.key)).status_code == 404
        assert other.post(url("choices", entry.key), answers(**PUBLIC)).status_code == 404
        assert other.post(url("choices", entry.key), {"refuse": "yes"}).status_code == 404
    entry.refresh_from_db()
    assert entry.reach == Audience.CLUB


def test_only_the_table_nominates_and_gets_the_booklet(club, sitting):
    for other in (club.member, club.organiser, Client()):
        assert other.post(url("nominate", sitting.text.pk)).status_code == 404
        assert other.get(url("keepsake", sitting.game.code, "pdf")).status_code == 404
    assert not Entry.objects.exists()


def test_a_clubs_book_and_recueils_are_closed_to_outsiders(club, sitting):
    sitting.consent(audience=Audience.CLUB)
    recueil, outsider = make_recueil(club.member, club.shelf.key), signed_in("outsider")
    own_pages = [url(name, recueil.key) for name in ("recueil", "edit_recueil", "pick")]
    shelf_pages = [f"{url(name)}?livre={club.shelf.key}" for name in ("home", "random", "paper", "recueils")]
    for page in [*own_pages, *shelf_pages, url("download", recueil.key, "json"), url("moderation", club.shelf.key)]:
        assert outsider.get(page).status_code == 404, page
        assert club.organiser.get(page).status_code in {200, 302}, page
    assert outsider.post(url("delete_recueil", recueil.key)).status_code == 404
    assert club.member.get(url("moderation", club.shelf.key)).status_code == 404
    assert Recueil.objects.exists()


def test_leaving_the_club_closes_its_texts_in_favourites_and_recueils(club, sitting):
    entry = sitting.consent(audience=Audience.CLUB)
    club.member.post(url("favourite", entry.key), {"favourite": "yes"})
    recueil = make_recueil(club.member, club.shelf.key)
    assert shows(club.member.get(url("home"), {"livre": "favoris"}))
    club.group.members.filter(user__username="member").delete()
    assert Favourite.objects.exists()
    assert not shows(club.member.get(url("home"), {"livre": "favoris"}))
    assert club.member.get(url("download", recueil.key, "json")).status_code == 404
    assert club.member.post(url("delete_recueil", recueil.key)).status_code == 404
    assert shows(club.organiser.get(url("download", recueil.key, "json")))


def test_an_organiser_takes_a_recueil_out_of_the_club_only_once_its_editor_is_gone(club):
    recueil, public = make_recueil(club.member, club.shelf.key), {"title": "Pour tous", "readers": "public"}
    assert list(club.organiser.post(url("edit_recueil", recueil.key), public).context["form"].errors) == ["readers"]
    User.objects.get(username="member").delete()
    assert "Pour tous" in club.organiser.post(url("edit_recueil", recueil.key), public, follow=True).text


def test_a_recueil_holds_only_what_all_of_its_readers_may_read(club, sitting):
    signed_in("noe", sitting.author)
    club.admit("noe")
    sizes = {}
    for audience in (Audience.TABLE, Audience.CLUB):
        sitting.consent(audience=audience)
        sizes[audience] = [
            make_recueil(sitting.author, to).leaves.count() for to in ("tables", club.shelf.key, "public")
        ]
    assert sizes == {Audience.TABLE: [1, 0, 0], Audience.CLUB: [1, 1, 0]}


def test_moderators_do_not_see_a_private_text_until_it_is_reported(sitting, moderator):
    entry = sitting.consent()
    admin_pages = [
        reverse("admin:livre_dor_entry_changelist"),
        reverse("admin:livre_dor_entry_change", args=[entry.pk]),
        reverse("admin:livre_dor_queuedentry_changelist"),
        entry.get_absolute_url(),
    ]
    assert [shows(moderator.get(page)) for page in admin_pages] == [False] * 4
    sitting.tablemate.post(url("report", entry.key), {"reason": "Méchant"})
    assert [shows(moderator.get(page)) for page in admin_pages] == [True] * 4
    editor = signed_in("editor", is_staff=True)
    assert [editor.get(page).status_code for page in admin_pages] == [403, 403, 403, 404]


def test_a_public_entry_gives_away_neither_its_club_nor_its_table_nor_a_hidden_name(club, sitting):
    entry = sitting.consent(**PUBLIC, signing="pen_name", pen_name="Plume grise")
    approve(entry)
    for page in (entry.get_absolute_url(), url("home"), url("feed"), "/api/v1/livre-dor/", url("facet", "parties")):
        shown = Client().get(page).text
        assert [
            secret for secret in ("Noé", sitting.game.code, club.shelf.name, club.shelf.key) if secret in shown
        ] == []
    assert not shows(Client().get(url("home"), {"q": "Noé"}))
