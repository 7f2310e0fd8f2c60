"""EPUB 3: a ZIP of XHTML pages."""

import io
import uuid
import zipfile
from pathlib import Path

from django.template.loader import render_to_string
from django.utils import timezone

from cards.decks.picture_store import MEDIA_TYPES
from cards.toolkit.light_pictures import fair_share, lightened
from games.livre_dor.printing.data import Book
from games.livre_dor.printing.pdf import attachments_of

CONTAINER = """<?xml version="1.0" encoding="utf-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"""


def as_epub(book: Book) -> bytes:
    pictures = attachments_of(book)
    sections = {f"section-{index}.xhtml": section for index, section in enumerate(book.sections, 1)}
    links = {number: (f"{name}#text-{number}", piece) for name, pieces in sections.items() for number, piece in pieces}
    front = ["cover.xhtml", "foreword.xhtml"] if book.foreword else ["cover.xhtml"]
    spine = [*front, *sections, "contents.xhtml", "authors.xhtml", "credits.xhtml"]
    context = {
        "book": book,
        "cover": book.cover_picture,
        "spine": spine,
        "links": links.values(),
        "authors": [(name, [links[number] for number in numbers]) for name, numbers in book.authors],
        "pictures": {name: MEDIA_TYPES[name.rpartition(".")[2]] for name in pictures},
        "identifier": uuid.uuid5(uuid.NAMESPACE_URL, f"{book.title}|{book.publisher}|{book.period}").urn,
        "modified": timezone.now().strftime("%Y-%m-%dT%H:%M:%SZ"),
    }
    pages: dict[str, str] = {"package.opf": render_to_string("livre_dor/epub/package.opf", context)}
    for name in spine:
        template = "section.xhtml" if name in sections else name
        pages[name] = render_to_string(f"livre_dor/epub/{template}", context | {"section": sections.get(name)})
    pages["style.css"] = Path(__file__).with_name("epub.css").read_text("utf-8")

    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        archive.writestr("META-INF/container.xml", CONTAINER)
        for name, content in pages.items():
            archive.writestr(f"book/{name}", content)
        share = fair_share(path.stat().st_size for path in pictures.values() if path.suffix == ".jpg")
        for name, path in pictures.items():
            picture = path.read_bytes()
            archive.writestr(f"book/{name}", lightened(picture, share) if path.suffix == ".jpg" else picture)
    return output.getvalue()
