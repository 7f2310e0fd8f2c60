from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from cards.toolkit.slow_work import run_apart
from cards.toolkit.spreadsheets.writing import CSV_TYPE
from cards.toolkit.text import fold
from games.livre_dor.printing import data, epub, pdf


def book_response(book: data.Book, extension: str) -> HttpResponse:
    if not book.pieces:
        raise Conflict(_("Il n’y a encore aucun texte à mettre dans ce livre."), code="empty")
    match extension:
        case "pdf":
            content, media_type = pdf.as_pdf(book), "application/pdf"
        case "epub":
            content, media_type = run_apart(epub.as_epub, book), "application/epub+zip"
        case "json":
            content, media_type = data.as_json(book), "application/json"
        case "csv":
            content, media_type = data.pieces_as_csv(book.pieces), CSV_TYPE
        case _:
            raise Http404
    return attachment(content, media_type, f"{slugify(fold(book.title)) or 'recueil'}.{extension}")


def attachment(content: bytes, media_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-store"}
    return HttpResponse(content, media_type, headers=headers)
