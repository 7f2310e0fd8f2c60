from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from cards.decks.access import may
from cards.decks.selectors import unprintable
from cards.models import Board, Deck, Kind
from cards.toolkit.endpoints import READ, endpoint
from cards.toolkit.fonts import missing_characters
from cards.toolkit.slow_work import slow_download
from cards.workshop import printing
from cards.workshop.companion import Companion
from cards.workshop.selectors import public_decks


@endpoint(READ)
def companion(request: HttpRequest) -> HttpResponse:
    return render(request, "workshop/companion.html", {"companion": Companion(request.GET)})


@endpoint(READ)
def print_and_play(request: HttpRequest) -> HttpResponse:
    decks = sorted(public_decks(), key=lambda deck: Kind.values.index(deck.kind))
    boards = list(Board.objects.all())
    names = [[board.name, *(street["name"] for street in board.layout["streets"])] for board in boards]
    context = {
        "decks": [(deck, unprintable(deck)) for deck in decks],
        "boards": [(board, missing_characters(*words)) for board, words in zip(boards, names, strict=True)],
    }
    return render(request, "workshop/print.html", context)


@endpoint(READ, limit="documents")
@slow_download
def deck_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    deck = get_object_or_404(Deck, pk=pk)
    if not deck.listed and not may(request.user, "view_card", deck):
        raise Http404
    return printing.deck_pdf_response(request, deck)


@endpoint(READ, limit="documents")
@slow_download
def board_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    return printing.board_pdf_response(request, get_object_or_404(Board, pk=pk))
