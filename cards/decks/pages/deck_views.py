from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.decks import selectors, services
from cards.decks.faces import face_from
from cards.decks.languages import IN_ENGLISH
from cards.decks.pages import bulk
from cards.decks.pages.common import deck_for, deck_page, home_of, require, shown
from cards.decks.pages.filters import CardFilter
from cards.decks.proposals import waiting_for
from cards.decks.shortages import shortage
from cards.decks.typed_cards import LONGEST, InvalidField, read_words
from cards.models import Board, Card, Deck, Kind
from cards.toolkit.edits import EditForm
from cards.toolkit.endpoints import FORM, READ, endpoint
from cards.toolkit.pagination import page_of
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import is_id

CARDS_PER_PAGE = 48
DESCRIBED_AT_ONCE = 20


class NameForm(EditForm, forms.Form):
    name = forms.CharField(label=gettext_lazy("Nom du paquet"))


@endpoint(READ, signed_in=True)
def deck(request: HttpRequest, pk: int) -> HttpResponse:
    found = deck_for(request, pk, "view_card")
    filters = CardFilter(request.GET, found)
    page = page_of(request, filters.sorted_ids(), CARDS_PER_PAGE)
    cards = found.cards.select_related("picture").in_bulk(list(page))
    towns = selectors.towns() if found.kind == Kind.SURPRISE else []
    in_livre_dor = selectors.livre_dor_counts(list(page))
    context = {
        "filters": filters,
        "page": page,
        "rows": [(cards[pk], shown(found.kind, cards[pk], towns), in_livre_dor[pk]) for pk in page if pk in cards],
        "totals": found.cards.aggregate(
            all=Count("pk"),
            in_play=Count("pk", filter=Q(is_active=True)),
            in_english=Count("pk", filter=IN_ENGLISH),
            undescribed=Count("pk", filter=selectors.UNDESCRIBED & Q(picture__isnull=False)),
        ),
        "unprintable": selectors.unprintable(found),
        "shortage": shortage(found),
        "boards": Board.objects.defer("layout") if found.kind == Kind.SURPRISE else [],
        "actions": bulk.actions(request.user, found),
        "home": home_of(request, found),
        **(tabs(request) if found.listed else {}),
    }
    return deck_page(request, "deck", found, context)


def tabs(request: HttpRequest) -> dict[str, object]:
    decks = list(Deck.objects.filter(listed=True))
    firsts = [next((deck for deck in decks if deck.kind == kind), None) for kind in Kind]
    return {"site_decks": decks, "tabs": [deck for deck in firsts if deck], "waiting": waiting_for(request.user)}


@endpoint(FORM, signed_in=True)
def deck_settings(request: HttpRequest, pk: int) -> HttpResponse:
    found = deck_for(request, pk, "change_deck")
    action = request.POST.get("action")
    form = NameForm(request.POST if action == "rename" else None, initial={"name": found.name})
    try:
        if action == "delete":
            return _delete(request, found)
        if action == "default":
            services.make_default(deck=found)
        elif form.is_valid():
            services.rename_deck(deck=found, name=form.cleaned_data["name"])
        else:
            return deck_page(request, "deck_settings", found, {"form": form}, status=400 if form.errors else 200)
    except Refusal as refusal:
        return deck_page(request, "deck_settings", found, {"form": form, "refusal": refusal}, status=refusal.status)
    messages.success(request, _("Paquet enregistré."))
    return redirect(found)


def _delete(request: HttpRequest, deck: Deck) -> HttpResponse:
    require(request, deck, "delete_deck")
    if "confirmed" not in request.POST:
        raise Refusal(_("Cochez la case pour confirmer la suppression."))
    _label, home = home_of(request, deck)
    services.delete_deck(deck=deck)
    messages.success(request, _("Paquet « %(deck)s » supprimé.") % {"deck": deck})
    return redirect(home)


class DescriptionForm(EditForm, forms.Form):
    description = forms.CharField(
        label=gettext_lazy("Ce que montre l’image"), required=False, widget=forms.Textarea({"rows": 3, "lang": "fr"})
    )
    credit = forms.CharField(label=gettext_lazy("Crédit"), required=False)

    def __init__(self, request: HttpRequest, card: Card) -> None:
        initial = {"description": card.description, "credit": card.credit}
        super().__init__(request.POST or None, prefix=str(card.pk), initial=initial)
        self.card, self.face = card, face_from(Kind.IMAGE, card)

    def clean(self) -> None:
        for name, typed in list(self.cleaned_data.items()):
            try:
                self.cleaned_data[name] = read_words(name, typed)
            except InvalidField as error:
                self.add_error(name, str(error))


@endpoint(FORM, signed_in=True)
def describe(request: HttpRequest, pk: int) -> HttpResponse:
    """The pictures that lack a description or a credit, newest first, a screenful at a time."""
    found = deck_for(request, pk, "change_card")
    pictures = found.cards.exclude(picture=None).select_related("picture").order_by("-pk")
    missing = pictures.filter(selectors.UNDESCRIBED)
    posted = [each for each in request.POST.getlist("cards") if is_id(each)]
    cards = list((pictures.filter(pk__in=posted) if posted else missing)[:DESCRIBED_AT_ONCE])
    card_forms = [DescriptionForm(request, card) for card in reversed(cards)]
    if not posted or not all(form.is_valid() for form in card_forms):
        context = {"forms": card_forms, "count": missing.count()}
        return deck_page(request, "describe", found, context, status=400 if posted else 200)
    with transaction.atomic():
        for form in card_forms:
            services.save_card(card=form.card, values={name: form.cleaned_data[name] for name in form.changed_data})
    if cards:
        messages.success(request, _("Descriptions enregistrées."))
    for gone in sorted(set(posted[:DESCRIBED_AT_ONCE]) - {str(card.pk) for card in cards}):
        if typed := request.POST.get(f"{gone}-description", "").strip()[: LONGEST["description"]]:
            told = _("Une image a quitté ce paquet entre-temps. Votre description n’est pas enregistrée : « %(text)s »")
            messages.warning(request, told % {"text": typed})
    return redirect(request.path if missing.exclude(pk__in=posted).exists() else found)
