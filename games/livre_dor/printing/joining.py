"""Makes one PDF of a book's parts. These are jobs: pypdf takes 20 MB, which the server's workers are spared."""

import gc
import io
import json
from typing import TYPE_CHECKING

from cards.toolkit.jobs.manners import without_apps

if TYPE_CHECKING:
    from pypdf import PageObject

PAGE_LINK = "page:"


@without_apps
def length_and_pages(pdf: bytes) -> tuple[int, dict[str, int]]:
    """The template lists the page of each text in the keywords."""
    from pypdf import PdfReader

    with PdfReader(io.BytesIO(pdf)) as reader:
        return len(reader.pages), json.loads((reader.metadata.keywords if reader.metadata else None) or "{}")


@without_apps
def join(parts: list[bytes], *, title: str, author: str) -> bytes:
    """Empties the list as it goes, to hold each part only once."""
    from pypdf import PdfReader, PdfWriter

    book = PdfWriter()
    while parts:
        with PdfReader(io.BytesIO(parts.pop(0))) as reader:
            book.append(reader)
            book.reset_translation(reader)
        gc.collect()
    _link_pages(list(book.pages))
    book.metadata = {"/Title": title, "/Author": author}
    output = io.BytesIO()
    book.write(output)
    return output.getvalue()


def _link_pages(pages: list["PageObject"]) -> None:
    """A part cannot link to another's page, so the template writes the address `page:12`."""
    from pypdf.generic import ArrayObject, NameObject

    for link in (annotation.get_object() for page in pages for annotation in page.annotations or ()):
        address = str(link["/A"].get("/URI", "")) if "/A" in link else ""
        if address.startswith(PAGE_LINK):
            target = pages[int(address.removeprefix(PAGE_LINK)) - 1]
            link[NameObject("/Dest")] = ArrayObject([target.indirect_reference, NameObject("/Fit")])
            del link["/A"]
