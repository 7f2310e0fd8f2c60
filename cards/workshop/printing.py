"""Answers a request for a deck's or a board's PDF. The caller has checked who may have it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from cards.boards.town import Town
from cards.boards.wording import town_in
from cards.decks.faces import face_of
from cards.decks.languages import page_language
from cards.models import Board, Deck
from cards.toolkit.refusals import Refusal
from cards.workshop.documents import Document, board_document, deck_document, pdf_of
from cards.workshop.selectors import town_of

CARDS_PER_SHEET = 9
CARDS_PER_BOOKLET = 30 * CARDS_PER_SHEET


def deck_pdf_response(request: HttpRequest, deck: Deck) -> HttpResponse:
    """`?dos=1` adds the backs, and `?plateau=ID` names the streets as that board does.

    A deck too thick for one file gets a list of booklets, `?cahier=N`.
    """
    asked = request.GET.get("plateau", "")
    boards = [board for board in Board.objects.all() if asked in {"", str(board.pk)}]
    if asked and not boards:
        return _refused(request, Refusal(_("Ce plateau n’existe plus."), status=404))
    cards = deck.cards.filter(is_active=True).select_related("picture").order_by("pk")
    count = cards.count()
    if not count:
        return _refused(request, Refusal(_("Ce paquet n’a aucune carte en jeu."), status=404))
    starts = {str(number): start for number, start in enumerate(range(0, count, CARDS_PER_BOOKLET), 1)}
    booklet, name, backs = "1", deck.name, request.GET.get("dos") == "1"
    if len(starts) > 1:
        booklet = request.GET.get("cahier", "")
        if booklet not in starts:
            booklets = [(number, start + 1, min(start + CARDS_PER_BOOKLET, count)) for number, start in starts.items()]
            return render(request, "workshop/booklets.html", {"deck": deck, "booklets": booklets})
        name = f"{deck.name} ({booklet}/{len(starts)})"
    faces = [face_of(card).in_language(page_language()) for card in cards[starts[booklet] :][:CARDS_PER_BOOKLET]]
    towns = [town_in(page_language(), town) for town in [town_of(board) for board in boards] or [town_of(None)]]
    return _pdf_response(request, deck_document(name, deck.kind, faces, *towns, backs=backs), name, public=deck.listed)


def board_pdf_response(request: HttpRequest, board: Board) -> HttpResponse:
    town = town_in(page_language(), Town.from_json(board.layout))
    return _pdf_response(request, board_document(board.name, town), board.name, public=True)


def _pdf_response(request: HttpRequest, document: Document, name: str, *, public: bool) -> HttpResponse:
    try:
        response = HttpResponse(pdf_of(document, public=public), content_type="application/pdf")
    except Refusal as refusal:
        return _refused(request, refusal)
    file_name = slugify(f"de-mots {name.replace('/', ' ')}")
    response["Content-Disposition"] = content_disposition_header(True, f"{file_name}.pdf") or ""
    response["Cache-Control"] = "private, no-cache"
    return response


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"title": _("Impression impossible"), "explanation": str(refusal)}
    return render(request, "site/error.html", context, status=refusal.status)
