from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from cards.models import Board, Deck, Kind
from cards.workshop import printing
from cards.workshop.companion import Companion
from cards.workshop.selectors import public_decks


@require_safe
def companion(request: HttpRequest) -> HttpResponse:
    return render(request, "workshop/companion.html", {"companion": Companion(request.GET)})


@require_safe
def print_and_play(request: HttpRequest) -> HttpResponse:
    decks = sorted(public_decks(), key=lambda deck: Kind.values.index(deck.kind))
    return render(request, "workshop/print.html", {"decks": decks, "boards": Board.objects.defer("layout")})


@require_safe
def deck_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    decks = Deck.objects.all() if request.user.is_staff else Deck.objects.filter(listed=True)
    return printing.deck_pdf_response(request, get_object_or_404(decks, pk=pk))


@require_safe
def board_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    return printing.board_pdf_response(request, get_object_or_404(Board, pk=pk))
