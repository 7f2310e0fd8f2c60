import csv
import datetime
import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from cards.toolkit.text import clean_line, clean_text, is_blank
from games.livre_dor.models import Entry, Recueil
from games.livre_dor.printing.data import Book, Piece
from games.livre_dor.printing.epub import as_epub
from games.livre_dor.printing.pdf import as_pdf
from games.livre_dor.services import compiling
from tests.games.livre_dor.people import SECRET, TEXTS, make_recueil, pdf_text, url
from tests.games.livre_dor.samples import AWKWARD, DAY, POEM, PROSE, cards, write_entry

A5 = (420, 595)


def order(recueil):
    return "".join(leaf.entry.body for leaf in recueil.leaves.all())


def pages_of(content):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]


@pytest.fixture
def abc():
    for days, (body, signature) in enumerate([("a", "Zoé"), ("b", "Émile"), ("c", "Léa")]):
        write_entry(body, signature=signature, written_on=DAY + datetime.timedelta(days))


def test_a_period_or_single_texts_are_picked(client, abc):
    recueil = make_recueil(client, du="2024-03-13", au="2024-03-14")
    assert order(recueil) == "bc"
    client.post(url("pick", recueil.key), {"entry": [*Entry.objects.values_list("pk", flat=True), "x", "9" * 30]})
    assert order(recueil) == "bca"


def test_texts_are_sorted_moved_and_removed(client, abc):
    recueil = make_recueil(client)
    a, b, c = (leaf.pk for leaf in recueil.leaves.all())
    for action, expected in [
        ({"sort": "author"}, "bca"),
        ({"up": a}, "bac"),
        ({"up": b}, "bac"),
        ({"down": b}, "abc"),
        ({f"place-{a}": 99, f"place-{b}": 2, f"place-{c}": 1}, "cba"),
        ({"drop": b}, "ca"),
        ({"sort": "date"}, "ac"),
    ]:
        client.post(recueil.get_absolute_url(), action)
        assert order(recueil) == expected, action


def test_too_many_texts_add_none(client, abc, monkeypatch):
    monkeypatch.setattr(compiling, "MOST_LEAVES", 2)
    recueil = make_recueil(client)
    assert "2 textes au plus" in client.post(url("pick", recueil.key), {"all": "yes"}).text
    assert client.get(url("download", recueil.key, "pdf")).status_code == 409


def test_the_pdf_is_a_whole_a5_book_whose_contents_and_index_are_right(client):
    defi = cards("defi").create(deck=cards("defi").first().deck, text="Un éloge du soir")
    write_entry(PROSE * 6, title="Les miettes", signature="Zoé", street="Boulevard du Crime")
    write_entry(POEM, signature="Émile", prompt=defi)
    recueil = make_recueil(client)
    client.post(
        url("edit_recueil", recueil.key), {"title": "Œuvres", "foreword": "Chers lecteurs", "readers": "public"}
    )
    response = client.get(url("download", recueil.key, "pdf"))
    assert response["Content-Disposition"] == 'attachment; filename="oeuvres.pdf"'
    sizes = [tuple(map(round, page.mediabox[2:])) for page in PdfReader(io.BytesIO(response.content)).pages]
    assert (set(sizes), len(sizes) % 4) == ({A5}, 0)

    pages = pages_of(response.content)
    first = {
        words: next(number for number, page in enumerate(pages, 1) if words in page)
        for words in (
            "Œuvres",
            "Chers lecteurs",
            "Les miettes",
            "Un éloge du soir",
            "Table des",
            "Index des",
            "OpenMoji",
        )
    }
    assert list(first.values()) == sorted(set(first.values()))
    story, poem = first["Les miettes"], first["Un éloge du soir"]
    assert poem - story > 1
    assert "BOULEVARDDUCRIME" in pages[story - 1].replace(" ", ""), "A long text starts under its picture"
    assert re.search(rf"Les miettes\D*{story}\D*La lune a perdu sa clé\D*{poem}\b", pages[first["Table des"] - 1])
    assert re.search(rf"Émile\D*{poem}\D*Zoé\D*{story}\b", pages[first["Index des"] - 1])


@pytest.fixture
def awkward(client):
    for body in AWKWARD.values():
        write_entry(body, signature=body[:60].strip(), title=body[:80].strip(), street=body[:60].strip())
    recueil = make_recueil(client)
    Recueil.objects.update(title=AWKWARD["markup"][:80], subtitle="W" * 120, foreword=AWKWARD["long word"])
    return lambda extension: client.get(url("download", recueil.key, extension)).content


def test_awkward_texts_stay_text_and_stay_on_the_page(awkward):
    content = awkward("pdf")
    text = pdf_text(content)
    assert "*gras* _italique_ $x^2$ <b>&amp;</b> ]]> `code`" in text
    assert "👏🏽" in text
    runs = re.findall(
        "a+", "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages).replace("\u200b", "")
    )
    assert max(map(len, runs)) < 80
    assert sum(len(run) for run in runs if len(run) > 3) >= 8000
    assert text.count("oui") >= 300


def test_the_epub_is_well_formed_and_lists_every_file(awkward):
    archive = zipfile.ZipFile(io.BytesIO(awkward("epub")))
    first = archive.infolist()[0]
    assert (first.filename, first.compress_type, archive.read(first)) == ("mimetype", 0, b"application/epub+zip")
    items = ElementTree.fromstring(archive.read("book/package.opf")).findall(".//{*}item")
    assert {f"book/{item.get('href')}" for item in items} == set(archive.namelist()[2:]) - {"book/package.opf"}
    pages = [ElementTree.fromstring(archive.read(name)) for name in archive.namelist() if name.endswith(".xhtml")]
    assert any("<b>&amp;</b> ]]>" in "".join(page.itertext()) for page in pages)


def test_json_and_csv_hold_the_texts_as_typed(client):
    write_entry(POEM)
    write_entry("=1+1")
    recueil = make_recueil(client)
    exported = client.get(url("download", recueil.key, "json")).json()
    assert (exported["format"], [entry["text"] for entry in exported["entries"]]) == (1, [POEM, "=1+1"])
    table = client.get(url("download", recueil.key, "csv")).content.decode("utf-8-sig")
    assert [row["texte"] for row in csv.DictReader(io.StringIO(table))] == [POEM, "'=1+1"]
    assert client.get(url("download", recueil.key, "exe")).status_code == 404


def test_the_keepsake_holds_what_the_table_has_read_and_nothing_secret(sitting):
    sitting.api.play_until("write")
    sitting.api.move(0, {"type": "write", "text": "Encore secret"})
    sitting.api.host("hide", text=sitting.game.seats.get(name="Léa").texts.get(round_number=1).key)
    text = pdf_text(sitting.tablemate.get(url("keepsake", sitting.game.code, "pdf")).content)
    assert [words in text for words in ("Zoé, Noé, Léa", SECRET, TEXTS[0], TEXTS[2], "Encore")] == [True] * 3 + [
        False
    ] * 2


@settings(max_examples=8)
@given(st.lists(st.text().map(clean_text).filter(lambda body: not is_blank(body)), min_size=5, max_size=10))
def test_any_text_can_be_set(bodies):
    pieces = [Piece(body, DAY, signature=clean_line(body)[:60]) for body in bodies]
    book = Book("Essai", pieces, foreword=bodies[0])
    assert len(PdfReader(io.BytesIO(as_pdf(book))).pages) >= len(pieces)
    archive = zipfile.ZipFile(io.BytesIO(as_epub(book)))
    assert ElementTree.fromstring(archive.read("book/section-1.xhtml")).find(".//{*}span") is not None
