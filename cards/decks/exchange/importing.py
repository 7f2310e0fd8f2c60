from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.decks.exchange.batch import Batch
from cards.decks.exchange.plan import Plan, make_plan
from cards.decks.picture_store import write_picture
from cards.decks.services import CONTENT, write_cards
from cards.history.recording import recording
from cards.models import Deck, Picture
from cards.toolkit.refusals import Conflict, Unknown


def import_batch(*, deck: Deck, batch: Batch, folder: Path, previewed: str = "") -> Plan:
    """All of the batch, or nothing and a Refusal. A deck that is not saved yet is created with it.

    `previewed` is the digest of the plan that the user agreed to.
    """
    # The slow parts come before the transaction, for which the games on SQLite must wait.
    planned_from = _contents(deck)
    plan = _checked_plan(deck, batch, previewed)
    names = {entry.typed["picture"] for entry in batch.entries if entry.staged}
    pictures = [write_picture((folder / name).read_bytes(), name.rpartition(".")[2]) for name in names]
    with transaction.atomic():
        if not deck.pk:
            with recording(deck):
                deck.save()
        if not Deck.objects.select_for_update().filter(pk=deck.pk):
            raise Unknown(_("Ce paquet vient d’être supprimé."))
        if _contents(deck) != planned_from:
            plan = _checked_plan(deck, batch, previewed)
        Picture.objects.bulk_create(pictures, ignore_conflicts=True)
        write_cards(step.card for step in plan.changing if step.card)
    return plan


def _checked_plan(deck: Deck, batch: Batch, previewed: str) -> Plan:
    plan = make_plan(deck, batch)
    plan.check()
    if previewed and plan.changing and plan.digest != previewed:
        raise Conflict(_("Le paquet a changé depuis cet aperçu. Rien n’a été importé : voici le nouvel aperçu."))
    return plan


def _contents(deck: Deck) -> list[object]:
    return list(deck.cards.order_by("pk").values_list("uid", "is_active", *CONTENT)) if deck.pk else []


def summary(counts: dict[str, int]) -> str:
    created, updated, unchanged = counts["created"], counts["updated"], counts["unchanged"]
    parts = (
        ngettext("%(count)d carte créée", "%(count)d cartes créées", created) % {"count": created},
        ngettext("%(count)d modifiée", "%(count)d modifiées", updated) % {"count": updated},
        ngettext("%(count)d inchangée", "%(count)d inchangées", unchanged) % {"count": unchanged},
    )
    return ", ".join(parts) + "."
