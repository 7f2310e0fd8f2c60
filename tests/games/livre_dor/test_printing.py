import io
import random
import zipfile
from dataclasses import replace

import pytest
from PIL import Image
from pypdf import PdfReader

from cards.toolkit.light_pictures import fair_share, lightened
from games.livre_dor.files import store_photo
from games.livre_dor.printing import parts
from games.livre_dor.printing.data import Book, Piece
from games.livre_dor.printing.epub import as_epub
from games.livre_dor.printing.pdf import as_pdf, missing_in
from tests.cards.decks.sample_pictures import saved
from tests.games.livre_dor.samples import DAY, POEM, PROSE


def pdf_of(book):
    return PdfReader(io.BytesIO(as_pdf(book)))


def noisy_photo(seed):
    return saved(Image.frombytes("RGB", (400, 300), random.Random(seed).randbytes(360_000)), "JPEG")


def laid_out(page):
    """Each run of text with its distance from the left edge, which tells a left page from a right one."""
    runs = []
    page.extract_text(visitor_text=lambda text, matrix, *_rest: runs.append((text.strip(), round(matrix[4]))))
    return [run for run in runs if run[0]]


@pytest.mark.parametrize("chapters", [False, True], ids=["recueil", "keepsake"])
def test_a_book_set_in_parts_has_the_pages_of_one_set_whole(chapters, monkeypatch):
    bodies = [POEM, PROSE * 6, "Court.", PROSE, POEM]
    pieces = [Piece(body, DAY, "AB"[number % 2], f"Titre {number}") for number, body in enumerate(bodies)]
    if chapters:
        pieces = [replace(piece, chapter=f"Manche {number // 2}") for number, piece in enumerate(pieces)]
    book = Book("Essai", pieces, foreword="Chers lecteurs")
    whole = pdf_of(book)
    monkeypatch.setattr(parts, "PART_WEIGHT", 0)
    joined = pdf_of(book)
    assert list(map(laid_out, joined.pages)) == list(map(laid_out, whole.pages))
    marks = [[(mark.title, pdf.get_destination_page_number(mark)) for mark in pdf.outline] for pdf in (joined, whole)]
    assert marks[0] == marks[1]
    contents = next(page for page in joined.pages if "Table des" in page.extract_text())
    target = next(page for page in joined.pages if page.indirect_reference == contents.annotations[-1]["/Dest"][0])
    assert "Titre 4" in target.extract_text()
    assert joined.metadata.title == "Essai"


@pytest.mark.parametrize(
    "body",
    ["\n".join("x" * 2000), "x" + "\u0301\u0316" * 1999, "x" + "\u093e" * 3999, "\u0915\u094d" * 2000],
    ids=["lines", "marks", "spacing marks", "conjuncts"],
)
def test_a_freak_text_takes_a_few_pages(body):
    pages = pdf_of(Book("Essai", [Piece(body, DAY, title="Titre")])).pages
    assert len(pages) <= 16
    assert "".join(page.extract_text() for page in pages[4:-4]).count("x") >= body.count("x")


def test_the_cover_keeps_the_games_name_whole():
    cover = pdf_of(Book("Une partie de Dé-mots", [Piece("Court.", DAY)])).pages[0]
    assert "Dé-mots" in cover.extract_text()


def test_every_photo_of_a_book_is_in_it():
    photos = [noisy_photo(seed) for seed in range(6)]
    book = Book("Essai", [Piece("Court.", DAY, photo=store_photo(photo)) for photo in photos])
    pdf = as_pdf(book)
    assert all(photo in pdf for photo in photos)
    epub = zipfile.ZipFile(io.BytesIO(as_epub(book)))
    assert {epub.read(name) for name in epub.namelist() if name.endswith(".jpg")} == set(photos)


def test_heavy_photos_share_what_the_light_ones_leave():
    assert (fair_share([10, 500, 900], 610), fair_share([10, 20], 610)) == (300, 610)
    photo = noisy_photo(0)
    assert lightened(photo, len(photo)) == photo
    assert len(lightened(photo, len(photo) // 2)) <= len(photo) // 2


def test_a_book_names_the_characters_that_it_cannot_print():
    assert missing_in(Book("Été", [Piece("Bonjour 👋", DAY, signature="王明")])) == ["王", "明"]
