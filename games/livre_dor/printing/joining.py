"""Makes one PDF of a book's parts."""

import gc
import io

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import ArrayObject, NameObject

PAGE_LINK = "page:"


def length_and_keywords(pdf: bytes) -> tuple[int, str]:
    with PdfReader(io.BytesIO(pdf)) as reader:
        return len(reader.pages), (reader.metadata.keywords if reader.metadata else None) or "{}"


def join(parts: list[bytes], *, title: str, author: str) -> bytes:
    """Empties the list as it goes, to hold each part only once."""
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


def _link_pages(pages: list[PageObject]) -> None:
    """A part cannot link to another's page, so the template writes the address `page:12`."""
    for link in (annotation.get_object() for page in pages for annotation in page.annotations or ()):
        address = str(link["/A"].get("/URI", "")) if "/A" in link else ""
        if address.startswith(PAGE_LINK):
            target = pages[int(address.removeprefix(PAGE_LINK)) - 1]
            link[NameObject("/Dest")] = ArrayObject([target.indirect_reference, NameObject("/Fit")])
            del link["/A"]
