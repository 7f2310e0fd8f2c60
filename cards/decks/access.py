"""Who may do what with decks, proposals and pictures."""

from typing import Any, TypeVar

from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from cards.decks import ports
from cards.models import Card, Change, Deck, Picture, Proposal

M = TypeVar("M", bound=Model)


def may_see_private(user: Any) -> bool:
    """Every club's decks, buildings and categories, in the admin."""
    return bool(user.is_superuser)


def visible_content(user: Any, rows: QuerySet[M]) -> QuerySet[M]:
    return rows if may_see_private(user) else rows.filter(listed=True)


def may(user: Any, permission: str, deck: Deck) -> bool:
    """The site's decks follow the `cards` permissions. A private deck is for its owners and the site's admins."""
    if not user.is_active:
        return False
    if not deck.listed:
        return may_see_private(user) or ports.clubs().manages_deck(user, deck)
    enough = (permission, "change_card") if permission == "view_card" else (permission,)
    return any(user.has_perm(f"cards.{name}") for name in enough)


def may_list_decks(user: Any) -> bool:
    return bool(user.is_staff and user.has_perm("cards.view_deck"))


def may_review(user: Any) -> bool:
    return bool(user.has_perm("cards.change_proposal"))


def may_propose(user: Any) -> bool:
    if not user.is_active:
        return False
    return may_review(user) or ports.clubs().may_propose(user)


def shown_pictures(deck: Deck | None = None) -> QuerySet[Picture]:
    """Those that whoever knows their name may see: the site's own, and those that a table has played with."""
    decks = Q(deck__listed=True) | Q(deck=deck.pk) if deck and deck.pk else Q(deck__listed=True)
    return Picture.objects.filter(Q(in_a_game=True) | Exists(Card.objects.filter(decks, picture=OuterRef("pk"))))


def may_see_picture(user: Any, digest: str) -> bool:
    if shown_pictures().filter(pk=digest).exists():
        return True
    if not user.is_active:
        return False
    proposals = Proposal.objects.filter(picture=digest)
    if (proposals if may_review(user) else proposals.filter(author=user)).exists():
        return True
    holders = [model.objects.filter(picture=digest).values("deck") for model in (Card, Change)]
    decks = Deck.objects.filter(Q(pk__in=holders[0]) | Q(pk__in=holders[1]))
    return any(may(user, "view_card", deck) for deck in decks)
