from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from cards.decks import selectors
from cards.decks.constraints import SHAPES, InvalidConstraint, clean_constraints
from cards.decks.pages.card_form import CardForm, DeckCardForm, sent
from cards.decks.pages.common import Shown, deck_for, deck_page, kind_or_404, require, shown
from cards.decks.pages.filters import list_address
from cards.decks.typed_cards import InvalidField, read_effect, read_english_constraints
from cards.models import Card, Deck, Kind
from cards.toolkit.endpoints import FORM, WRITE, endpoint
from cards.toolkit.text import clean_line, clean_text


@endpoint(FORM, signed_in=True, creates=True, limit="additions")
def new_card(request: HttpRequest, pk: int) -> HttpResponse:
    deck = deck_for(request, pk, "add_card")
    return _card_page(request, deck, Card(deck=deck))


@endpoint(FORM, signed_in=True)
def card(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Card.objects.select_related("deck", "picture"), pk=pk)
    require(request, found.deck, "change_card" if request.method == "POST" else "view_card")
    return _card_page(request, found.deck, found)


@endpoint(WRITE, signed_in=True)
def preview(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, "cards/_preview.html", {"preview": draft_preview(kind_or_404(kind), request)})


def draft_preview(kind: str, request: HttpRequest) -> Shown:
    """The card as typed so far. What makes no sense yet is left off it."""
    typed = {name: clean_text(request.POST.get(name, "")[:1000]) for name in request.POST}
    draft = Card(text=typed.get("text", "").strip() or "…", family=clean_line(typed.get("family", "")))
    with suppress(InvalidConstraint, InvalidField):
        if kind == Kind.SURPRISE:
            draft.effect = read_effect(typed, selectors.street_names()).as_json()
        else:
            draft.constraints = clean_constraints({name: typed.get(name) for name in SHAPES})
            draft.constraints_en = read_english_constraints(typed, draft.constraints)
    draft.text_en, draft.task_en = typed.get("text_en", "").strip(), clean_line(typed.get("task_en", ""))
    return shown(kind, draft, selectors.towns() if draft.effect else ())


def first_preview(request: HttpRequest, form: CardForm) -> Shown | None:
    if form.kind != Kind.IMAGE and (request.method == "POST" or not form.content):
        return draft_preview(form.kind, request)
    return shown(form.kind, form.content, selectors.towns()) if form.content else None


def _card_page(request: HttpRequest, deck: Deck, card: Card) -> HttpResponse:
    form = DeckCardForm(*sent(request), card=card)
    back = list_address(deck, request.GET.get("retour", ""))
    if done := form.submit():
        messages.success(request, done)
        return redirect(reverse("cards:new_card", args=[deck.pk]) if "another" in request.POST else back)
    context = {"form": form, "card": card, "back": back, "preview": first_preview(request, form)}
    context["families"] = selectors.families(deck)
    if card.pk:
        context["in_livre_dor"] = selectors.livre_dor_counts([card.pk])[card.pk]
    return deck_page(request, "card", deck, context, status=400 if form.errors else 200)
