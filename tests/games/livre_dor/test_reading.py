import datetime
import io
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cards.toolkit.dates import long_date
from games.clubs.models import Season
from games.livre_dor.contents import FACETS, school_year
from games.livre_dor.models import Audience
from games.livre_dor.typography import lay_out, polish
from tests.games.livre_dor.people import url
from tests.games.livre_dor.samples import AWKWARD, DAY, POEM, PROSE, cards, write_entry

ATOM = "{http://www.w3.org/2005/Atom}"


def listed(client, address):
    return [entry.body for entry in client.get(address).context["entries"]]


def test_french_typography():
    assert polish('Il dit: "C\'est fini!" Vraiment ?...') == "Il dit\xa0: «\xa0C’est fini\xa0!\xa0» Vraiment ?…"
    assert polish("à 12:30 sur http://a.fr/?b") == "à 12:30 sur http://a.fr/?b"
    assert [long_date(datetime.date(2024, 3, day)) for day in (1, 11)] == ["1er mars 2024", "11 mars 2024"]


def test_a_poem_keeps_its_lines_stanzas_and_indentation():
    poem = lay_out(POEM)
    assert (poem.is_verse, [len(stanza) for stanza in poem.stanzas]) == (True, [4, 4])
    assert poem.stanzas[1][1] == "    en chemise de nuit,"
    assert not lay_out(PROSE).is_verse


@given(st.text("ab é'\".;:!?«»\n\t"))
def test_setting_a_text_keeps_every_letter_on_its_line(body):
    def letters(lines):
        return [word for line in lines if (word := "".join(filter(str.isalpha, line)))]

    assert letters(line for stanza in lay_out(body).stanzas for line in stanza) == letters(body.split("\n"))


def test_pages_show_each_entry_once_newest_first_across_circles(club):
    for number in range(30):
        audience = Audience.CLUB if number % 3 else Audience.EVERYONE
        day = DAY + datetime.timedelta(number // 7)
        write_entry(f"n{number}", audience=audience, written_on=day, shelf=club.shelf if number % 6 else None)
    seen, address = [], "?"
    while address:
        page = club.member.get(url("home") + address).context
        seen, address = seen + [entry.body for entry in page["entries"]], page["next_address"]
    assert seen == [f"n{number}" for number in reversed(range(30))]


def test_a_page_costs_the_same_queries_however_many_entries_it_shows():
    def queries():
        with CaptureQueriesContext(connection) as captured:
            Client().get(url("home"))
        return len(captured)

    write_entry()
    few = queries()
    for card in cards()[:15]:
        write_entry(prompt=card)
    assert queries() == few


def test_each_index_leads_to_its_texts(client):
    write_entry("A", signature="Émile", street="Rue A & B", written_on=datetime.date(2023, 8, 31))
    write_entry("B", signature="emile", written_on=datetime.date(2023, 9, 1))
    write_entry("C", signature="", prompt=cards("defi").first())
    indexes = {
        name: [
            (heading.count, listed(client, heading.address))
            for heading in client.get(url("facet", name)).context["headings"]
        ]
        for name in FACETS
    }
    assert indexes == {
        "auteurs": [(2, ["B", "A"])],
        "cartes": [(2, ["B", "A"]), (1, ["C"])],
        "rues": [(1, ["A"])],
        "sortes": [(2, ["B", "A"]), (1, ["C"])],
        "saisons": [(2, ["C", "B"]), (1, ["A"])],
        "parties": [],
    }


def test_browsing_by_game(sitting):
    entry = sitting.consent()
    write_entry("Ailleurs")
    (heading,) = sitting.host.get(url("facet", "parties")).context["headings"]
    assert listed(sitting.host, heading.address) == [entry.body]


def test_a_club_is_browsed_by_its_own_seasons(club):
    Season.objects.update(name="Printemps", first_day="2024-03-01", last_day="2024-05-31")
    write_entry(audience=Audience.CLUB, shelf=club.shelf)
    headings = club.member.get(url("facet", "saisons"), {"livre": club.shelf.key}).context["headings"]
    assert [(heading.label, heading.count) for heading in headings] == [("Printemps", 1)]
    assert school_year(DAY).name == "2023-2024"


def test_favourites_are_marked_and_unmarked_without_an_account(client):
    entry, _other = write_entry("Aimé"), write_entry("Autre")
    for wanted, expected in [("yes", ["Aimé"]), ("yes", ["Aimé"]), ("no", [])]:
        client.post(url("favourite", entry.key), {"favourite": wanted})
        assert listed(client, url("home") + "?livre=favoris") == expected
    assert client.post(url("favourite", entry.key), {"next": "//example.org/"}).url == entry.get_absolute_url()


def test_chance_offers_another_text(client):
    first, second = write_entry("Un"), write_entry("Deux")
    assert client.get(url("random"), {"sauf": first.key}).url == second.get_absolute_url()


@pytest.mark.parametrize("name", ["du", "au", "suite", "auteur", "carte", "sorte", "partie", "rue", "page", "sauf"])
def test_a_mangled_address_is_no_error(client, name):
    entry = write_entry()
    for value in ("\x00", "9" * 40, "2024-13-45", "0001-01-01", f"9999-12-31.{'9' * 40}"):
        for page in (url("home"), url("random"), url("facet", "saisons"), entry.get_absolute_url()):
            assert client.get(page, {name: value}).status_code in {200, 302}


def test_a_wrong_date_is_named(client):
    assert "«\xa0hier\xa0» n’est pas une date" in client.get(url("home"), {"du": "hier"}).text
    assert client.get("/api/v1/livre-dor/", {"du": "hier"}).json()["errors"][0]["code"] == "invalid"


@pytest.mark.parametrize("kind", ["image", "defi"])
def test_a_public_entry_has_a_preview(client, kind):
    entry = write_entry(AWKWARD["long word"], prompt=cards(kind).first())
    assert (
        f'og:image" content="http://testserver{url("preview", entry.key)}"' in client.get(entry.get_absolute_url()).text
    )
    assert Image.open(io.BytesIO(client.get(url("preview", entry.key)).content)).size == (1200, 630)


def test_the_feed_is_atom_whatever_the_texts_hold(client):
    written = [write_entry(body) for body in AWKWARD.values()]
    items = ElementTree.fromstring(client.get(url("feed")).content).findall(f"{ATOM}entry")
    assert [item.find(f"{ATOM}id").text for item in items] == [
        f"http://testserver{entry.get_absolute_url()}" for entry in reversed(written)
    ]
    assert "&lt;b&gt;" in items[2].find(f"{ATOM}summary").text


def test_the_api_is_paged_searchable_and_read_only(client):
    for number in range(21):
        write_entry(f"Écrivain {number}", signature="", votes=3)
    write_entry("Autre")
    first = client.get("/api/v1/livre-dor/", {"q": "ecrivain"}).json()
    second = client.get(first["next"]).json()
    assert list(first) == ["count", "next", "previous", "results"]
    assert (first["count"], len(first["results"]), second["next"]) == (21, 20, None)
    (last,) = second["results"]
    assert (last["text"], last["author"], last["date"], last["votes"]) == ("Écrivain 0", None, "2024-03-12", 3)
    assert client.get(last["prompt"]["picture"]).status_code == 200
    assert client.post("/api/v1/livre-dor/").status_code == 405
    assert client.get("/api/v1/livre-dor/", {"page": 9}).json()["errors"][0]["code"] == "not_found"
