"""Acting on many cards of a deck at once."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.decks import services
from cards.decks.access import may
from cards.decks.editions import digest_of
from cards.decks.pages.common import deck_for
from cards.decks.pages.filters import CardFilter, list_address
from cards.decks.shortages import shortage_without
from cards.decks.typed_cards import InvalidField, read_words
from cards.models import Card, Deck, Kind, Level
from cards.toolkit.confirming import Question, ask
from cards.toolkit.endpoints import WRITE, endpoint
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import is_id

MOST_SPARED, MOST_NAMED = 500, 10


def actions(user: Any, deck: Deck) -> dict[str, str]:
    """What this user may do with a selection: each action with its label."""
    offered: dict[str, str] = {}
    if may(user, "change_card", deck):
        offered |= {"activate": _("Remettre en jeu"), "deactivate": _("Mettre de côté")}
        offered |= {f"level:{value}": _("Niveau : %(level)s") % {"level": label} for value, label in Level.choices}
        offered |= {"family": _("Changer la famille…")} if deck.kind == Kind.DEFI else {}
        offered |= {"credit": _("Changer le crédit…")} if deck.kind == Kind.IMAGE else {}
    others = Deck.objects.filter(kind=deck.kind, listed=True).exclude(pk=deck.pk)
    others_open = [other for other in others if may(user, "add_card", other)]
    offered |= {f"copy:{other.pk}": _("Copier vers « %(deck)s »") % {"deck": other} for other in others_open}
    if may(user, "delete_card", deck):
        offered |= {f"move:{other.pk}": _("Déplacer vers « %(deck)s »") % {"deck": other} for other in others_open}
        offered["delete"] = _("Supprimer…")
    return offered


@endpoint(WRITE, signed_in=True)
def bulk(request: HttpRequest, pk: int) -> HttpResponse:
    deck = deck_for(request, pk, "view_card")
    action, query = request.POST.get("action", ""), request.POST.get("query", "")[:1000]
    if "everything" in request.POST:
        spared = request.POST.get("except", "").split(",")[:MOST_SPARED]
        cards = CardFilter(QueryDict(query), deck).cards().exclude(pk__in=[each for each in spared if is_id(each)])
    else:
        cards = deck.cards.filter(pk__in=[each for each in request.POST.getlist("cards") if is_id(each)])
    if action not in actions(request.user, deck) or not cards.exists():
        messages.warning(request, _("Cochez des cartes, puis choisissez une action."))
    elif asking := _ask_first(request, deck, cards, action, back=list_address(deck, query)):
        return asking
    else:
        try:
            messages.success(request, carry_out(action, cards, request.POST.get("value", "")))
        except (InvalidField, Refusal) as refusal:
            messages.error(request, str(refusal))
    return redirect(list_address(deck, query))


def _ask_first(request: HttpRequest, deck: Deck, cards: QuerySet[Card], action: str, back: str) -> HttpResponse | None:
    """A yes holds only for the cards that the question was about."""
    verb = action.partition(":")[0]
    # Setting aside and moving can be undone, so a script that posts them is not stopped.
    takes_out = verb == "delete" or (verb in {"deactivate", "move"} and "warn" in request.POST)
    warning = shortage_without(deck, cards) if takes_out else ""
    if verb != "delete" and not warning:
        return None
    seen = fingerprint(cards)
    if "confirmed" in request.POST and request.POST.get("seen", seen) == seen:
        return None
    count = cards.count()
    some = [*cards.order_by("-pk")[:MOST_NAMED], *(["…"] if count > MOST_NAMED else [])]
    changed = _("La sélection a changé entre-temps : vérifiez-la.") if "confirmed" in request.POST else ""
    if verb == "delete":
        title = ngettext("Supprimer %(count)d carte ?", "Supprimer %(count)d cartes ?", count) % {"count": count}
        said, act = (
            [deletion_consequences(listed=deck.listed)],
            _("Supprimer"),
        )
    else:
        title, said, act = actions(request.user, deck)[action], [], _("Continuer quand même")
    question = Question(title, said, act, some, [each for each in (changed, warning) if each])
    return ask(request, question, back=back, adding={"seen": seen, "confirmed": ""})


def deletion_consequences(*, listed: bool) -> str:
    if not listed:
        return _("C’est définitif. Les parties commencées et le livre d’or gardent leurs cartes.")
    return _(
        "Les parties commencées et le livre d’or gardent leurs cartes. Dans l’administration, "
        "« Changements » permet d’en rétablir une (pendant 30 jours pour une image)."
    )


def fingerprint(cards: QuerySet[Card]) -> str:
    return digest_of(list(cards.order_by("pk").values_list("pk", flat=True)))


def carry_out(action: str, cards: QuerySet[Card], value: str) -> str:
    verb, _colon, argument = action.partition(":")
    if verb == "delete":
        count = services.delete_cards(cards=cards)
        return ngettext("%(count)d carte supprimée.", "%(count)d cartes supprimées.", count) % {"count": count}
    if verb in {"copy", "move"}:
        return _send(cards, Deck.objects.get(pk=argument), move=verb == "move")
    if verb in {"family", "credit"}:
        if not read_words(verb, value):
            raise Refusal(_("Écrivez la nouvelle valeur à côté de l’action."))
        count = services.change_cards(cards=cards, **{verb: read_words(verb, value)})
    elif verb == "level":
        count = services.change_cards(cards=cards, level=int(argument))
    else:
        count = services.change_cards(cards=cards, is_active=verb == "activate")
    return cards_changed(count)


def cards_changed(count: int) -> str:
    return ngettext("%(count)d carte modifiée.", "%(count)d cartes modifiées.", count) % {"count": count}


def _send(cards: QuerySet[Card], deck: Deck, *, move: bool) -> str:
    chosen = cards.count()
    count = services.send_cards(cards=cards, deck=deck, move=move)
    told = ngettext("%(count)d carte ajoutée à « %(deck)s ».", "%(count)d cartes ajoutées à « %(deck)s ».", count)
    left = ngettext("%(count)d y était déjà.", "%(count)d y étaient déjà.", chosen - count) % {"count": chosen - count}
    return told % {"count": count, "deck": deck} + (f" {left}" if chosen > count else "")
