import datetime
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.decks.faces import Face
from cards.models import Card, Kind
from games.livre_dor.access import reader_of
from games.livre_dor.forms.consent import ChoicesForm
from games.livre_dor.forms.fields import DayInput, PhotoField, StreetField, TextField, decode_photo
from games.livre_dor.models import Audience, Shelf
from games.tables.ports import private_content

EARLIEST_YEAR = 1950
PROMPTS = [
    ("defi", gettext_lazy("Un DÉFI, que je recopie")),
    ("image", gettext_lazy("Une IMAGE, que je décris")),
    ("card", gettext_lazy("Une carte de ce site")),
]
STATEMENTS = [
    ("own", gettext_lazy("Je suis l’auteur de ce texte")),
    ("agreed", gettext_lazy("J’ai posé ces questions à l’auteur, qui est d’accord")),
]


def cards_for(request: HttpRequest) -> QuerySet[Card]:
    known = Q(deck__listed=True) | Q(deck__in=private_content(request, "decks"))
    return Card.objects.filter(known, deck__kind__in=[Kind.IMAGE, Kind.DEFI]).select_related("deck", "picture")


class PaperForm(ChoicesForm):
    prompt_kind = forms.ChoiceField(
        label=gettext_lazy("Sur quoi a-t-il été écrit ?"), choices=PROMPTS, initial="defi", widget=forms.RadioSelect
    )
    prompt = TextField(
        label=gettext_lazy("La consigne, ou l’image en quelques mots"), rows=2, max_length=600, required=False
    )
    card = forms.TypedChoiceField(label=gettext_lazy("La carte"), coerce=int, required=False)
    street = StreetField()
    written_on = forms.DateField(label=gettext_lazy("Écrit le"), initial=timezone.localdate, widget=DayInput)
    votes = forms.IntegerField(
        label=gettext_lazy("Voix reçues (facultatif)"), min_value=0, max_value=99, required=False
    )
    photo = PhotoField()
    statement = forms.ChoiceField(
        label=gettext_lazy("L’accord de l’auteur"),
        choices=STATEMENTS,
        widget=forms.RadioSelect,
        error_messages={"required": gettext_lazy("Il faut l’accord de l’auteur.")},
    )

    def __init__(self, request: HttpRequest, *, shelf: Shelf | None, initial: dict[str, Any]) -> None:
        posted = request.method == "POST"
        super().__init__(request.POST if posted else None, request.FILES if posted else None, initial=initial)
        self.cards = {card.pk: card for card in cards_for(request)}
        self.offer("card", [("", "…"), *self._cards_by_deck()])
        self.other_shelves = [other for other in reader_of(request).shelves if other != shelf]
        club = [(Audience.CLUB.value, _("Le club « %(name)s »") % {"name": shelf})] if shelf else []
        private = (Audience.TABLE.value, _("L’auteur et qui a saisi le texte"))
        self.offer("audience", [private, *club, (Audience.EVERYONE.value, Audience.EVERYONE.label)])
        self.offer_ages(shelf)

    def clean_written_on(self) -> datetime.date:
        day: datetime.date = self.cleaned_data["written_on"]
        if day.year < EARLIEST_YEAR or day > timezone.localdate() + datetime.timedelta(1):
            raise forms.ValidationError(_("Indiquez une date entre %(year)d et aujourd’hui.") % {"year": EARLIEST_YEAR})
        return day

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        needed = "card" if data.get("prompt_kind") == "card" else "prompt"
        if data.get(needed) == "":
            self.add_error(needed, _("Indiquez sur quoi ce texte a été écrit."))
        data["photo"] = decode_photo(self)
        return data

    def chosen_prompt(self) -> Card | Face:
        data = self.cleaned_data
        return (
            self.cards[data["card"]]
            if data["prompt_kind"] == "card"
            else Face(data["prompt_kind"], text=data["prompt"])
        )

    def _cards_by_deck(self) -> list[tuple[str, list[tuple[int, str]]]]:
        decks: dict[str, list[tuple[int, str]]] = {}
        for card in sorted(self.cards.values(), key=lambda card: (card.deck_id, str(card))):
            name = Truncator(card.text or card.description or card.title).chars(90)
            decks.setdefault(f"{card.deck.get_kind_display()} · {card.deck}", []).append((card.pk, name))
        return [(deck, sorted(cards, key=lambda card: card[1])) for deck, cards in decks.items()]
