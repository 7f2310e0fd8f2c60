"""A member proposes a card; an editor accepts or declines it."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cards.decks.access import may_propose, may_review
from cards.decks.selectors import identities, identity
from cards.decks.services import fill_card
from cards.history.recording import recording
from cards.models import Card, Deck, Proposal
from cards.toolkit.refusals import Conflict, Forbidden
from cards.toolkit.text import clean_line, fold

MOST_PENDING = 20


def waiting_for(user: Any) -> int | None:
    """How many proposals await an editor; None for anyone else."""
    return Proposal.objects.filter(status=Proposal.Status.PENDING).count() if may_review(user) else None


def matching(proposals: QuerySet[Proposal], search: str) -> QuerySet[Proposal]:
    """By their words or their author's name, whatever the case and the accents."""
    if not (words := fold(clean_line(search)).split()[:10]):
        return proposals
    rows = proposals.values_list(
        "pk", "title", "text", "description", "family", "author__username", "author__display_name"
    )
    texts = {pk: fold(" ".join(parts)) for pk, *parts in rows}
    return proposals.filter(pk__in=[pk for pk, text in texts.items() if all(word in text for word in words)])


def propose(*, author: Any, kind: str, values: Mapping[str, Any]) -> Proposal:
    if not may_propose(author):
        raise Forbidden(_("Seuls les membres d’un club peuvent proposer une carte."))
    proposal = Proposal(author=author, kind=kind, **values)
    pending = list(Proposal.objects.filter(author=author, status=Proposal.Status.PENDING))
    if identity(proposal) in map(identity, pending):
        raise Conflict(_("Vous avez déjà proposé cette carte."), code="twin")
    if identity(proposal) in identities(Card.objects.filter(deck__kind=kind, deck__listed=True)):
        raise Conflict(_("Cette carte existe déjà sur le site."), code="twin")
    if len(pending) >= MOST_PENDING:
        reason = _("Vous avez déjà %(count)d cartes en attente. Laissez aux éditeurs le temps de les lire.")
        raise Conflict(reason % {"count": MOST_PENDING}, code="too_many")
    proposal.save()
    return proposal


def accept(*, proposal: Proposal, deck: Deck, values: Mapping[str, Any], reply: str = "") -> Card:
    """`values` is the card as the editor has touched it up."""
    if proposal.status != Proposal.Status.PENDING:
        raise _settled()
    card = fill_card(card=Card(deck=deck), values={"picture": proposal.picture, **values})
    with recording(card):
        _settle(proposal, status=Proposal.Status.ACCEPTED, reply=reply)
        card.save()
    return card


def decline(*, proposal: Proposal, reply: str = "") -> None:
    _settle(proposal, status=Proposal.Status.DECLINED, reply=reply)


def withdraw(*, author: Any, proposal_id: int) -> None:
    """A card that was accepted stays in its deck."""
    Proposal.objects.filter(author=author, pk=proposal_id).delete()


def _settle(proposal: Proposal, **answer: str) -> None:
    if not Proposal.objects.filter(pk=proposal.pk, status=Proposal.Status.PENDING).update(**answer):
        raise _settled()


def _settled() -> Conflict:
    return Conflict(_("Cette proposition a déjà reçu une réponse, ou a été retirée."), code="settled")
