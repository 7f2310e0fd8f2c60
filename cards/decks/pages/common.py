from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.boards.town import Town
from cards.decks import ports
from cards.decks.access import may, may_list_decks
from cards.decks.effect_wording import sentence_on_any
from cards.decks.effects import Effect
from cards.decks.faces import Face, face_from
from cards.models import CardContent, Deck, Kind
from cards.toolkit.wording import quoting

PERMISSIONS = ("add_card", "change_card", "delete_card", "change_deck", "delete_deck")


@dataclass(frozen=True)
class Shown:
    """What `site/card.html` needs."""

    face: Face
    effect: str
    english: "Shown | None" = None


def shown(kind: str, content: CardContent, towns: Sequence[Town]) -> Shown:
    def sentence(face: Face) -> str:
        words = sentence_on_any(Effect.from_json(face.effect), towns) if face.effect and towns else ""
        return quoting(words, face.language, face.effect.get("task", ""))

    french = face_from(kind, content)
    english = french.in_language("en")
    return Shown(
        french, sentence(french), Shown(english, sentence(english)) if english.text and french.english else None
    )


def kind_or_404(kind: str) -> str:
    if kind not in Kind.values:
        raise Http404
    return kind


def deck_for(request: HttpRequest, pk: int, *permissions: str) -> Deck:
    deck = get_object_or_404(Deck, pk=pk)
    require(request, deck, *permissions)
    return deck


def require(request: HttpRequest, deck: Deck, *permissions: str) -> None:
    if not all(may(request.user, permission, deck) for permission in permissions):
        if not deck.listed:
            raise Http404
        raise PermissionDenied(_("Il faut être éditeur du site pour faire cela."))


def home_of(request: HttpRequest, deck: Deck) -> tuple[str, str]:
    if not deck.listed and (found := ports.clubs().home_of_deck(deck)):
        return found
    if may_list_decks(request.user):
        return _("Tous les paquets"), reverse("admin:cards_deck_changelist")
    return _("Accueil"), reverse("home")


def deck_page(
    request: HttpRequest, template: str, deck: Deck, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    # A private deck's owners may do everything, so its rules are asked once.
    can = {name: not deck.listed or may(request.user, name, deck) for name in PERMISSIONS}
    return render(request, f"cards/{template}.html", {"deck": deck, "can": can, **context}, status=status)
