"""Texts that their authors offer to the club's book as they hand them in: at a shared device, nobody can ask later."""

from django.db import transaction

from games.clubs.models import Offer
from games.clubs.selectors.works import corrections_of
from games.livre_dor.access import can_be_nominated
from games.livre_dor.models import Audience, Consent
from games.livre_dor.services.consenting import Choices, give_consent
from games.livre_dor.services.nominating import nominate
from games.models import Seat, Status


def offer_text(*, seat: Seat, round_number: int | None = None, recorded_by: str = "") -> None:
    """By default, the seat's latest."""
    texts = seat.texts.filter(round_number=round_number) if round_number else seat.texts.all()
    if text := texts.order_by("round_number").last():
        Offer.objects.get_or_create(text=text, defaults={"recorded_by": recorded_by})
        enter_offered_texts()


def enter_offered_texts() -> None:
    """Only once the veillée is over, since a signed text would tell who wrote it."""
    ready = Offer.objects.filter(text__seat__game__status=Status.FINISHED).select_related("text__seat__game")
    for offer in ready.order_by("pk"):
        with transaction.atomic():
            claimed, _by_model = Offer.objects.filter(pk=offer.pk).delete()
            if claimed and can_be_nominated(offer.text) and not offer.text.seat.game.has_automata:
                _enter(offer)


def _enter(offer: Offer) -> None:
    """A sheet that is only a photo stays proposed, until someone types it."""
    text, entry = offer.text, nominate(text=offer.text)
    if entry.consent == Consent.ASKED and entry.shelf_id and text.body:
        body = corrections_of([text]).get(text.pk, text.body)
        choices = Choices(body=body, signature=text.seat.name, audience=Audience.CLUB, recorded_by=offer.recorded_by)
        give_consent(entry=entry, choices=choices)
