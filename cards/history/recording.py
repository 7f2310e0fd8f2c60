"""Writing the history, by comparing rows before and after: a bulk write sends no signal that a library could hear."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from cards.history.authors import current_origin
from cards.models import Card, Change, Deck
from cards.toolkit.text import fold

State = dict[str, Any]
RECORDED = ("cards.Deck", "cards.Board", "buildings.Building", "buildings.Category", "tiles.LandTile")
NOT_CONTENT = {"id", "key", "folded_name", "is_starter", "search_text", "times_drawn"}
DELETED_PICTURES_KEPT = timedelta(days=30)
_is_recording = ContextVar("is_recording", default=False)


@contextmanager
def recording(*things: Model | QuerySet[Any], action: str = "") -> Iterator[None]:
    """One transaction, which notes what it does to these rows of one model. They need not exist yet.

    Inside another recording it notes nothing, so that one save makes one entry.
    """
    if _is_recording.get():
        yield
        return
    first = things[0]
    model: Any = (first.model if isinstance(first, QuerySet) else first)._meta.concrete_model
    token = _is_recording.set(True)
    try:
        with transaction.atomic():
            before = _states(model, _ids(things), locked=True)
            yield
            _note(model, before, _states(model, {*before, *_ids(things)}), action)
    finally:
        _is_recording.reset(token)


def note_deletion(sender: Any, instance: Any, **signal: Any) -> None:
    """Private content takes its history with it, as a deck does its cards'."""
    if getattr(instance, "listed", True):
        _note(sender, _states(sender, {instance.pk}), {}, "")
    else:
        Change.objects.of(instance).delete()


def release_deleted_pictures() -> None:
    """A private deck's owners were told that deleting is final."""
    is_due = Q(listed=False) | Q(at__lt=timezone.now() - DELETED_PICTURES_KEPT)
    Change.objects.filter(is_due, is_gone=True, picture__isnull=False).update(picture=None)


def _ids(things: tuple[Model | QuerySet[Any], ...]) -> set[int]:
    groups = (thing.values_list("pk", flat=True) if isinstance(thing, QuerySet) else [thing.pk] for thing in things)
    return {pk for group in groups for pk in group if pk}


def _states(model: Any, ids: set[int], *, locked: bool = False) -> dict[int, State]:
    names = [field.attname for field in model._meta.concrete_fields if field.name not in NOT_CONTENT]
    rows = model.objects.filter(pk__in=ids).order_by("pk")
    states = {row.pop("pk"): row for row in (rows.select_for_update() if locked else rows).values("pk", *names)}
    if hasattr(model, "first_game"):
        picks = rows.filter(picks__isnull=False).order_by("picks__position")
        for pk, *card in picks.values_list("pk", "picks__building__name", "picks__colour"):
            states[pk].setdefault("cards", []).append(card)
    return states


def _note(model: Any, before: dict[int, State], after: dict[int, State], action: str) -> None:
    subject = model._meta.model_name
    shared = {"subject": subject, "at": timezone.now(), **current_origin()}
    private_decks = set(Deck.objects.filter(listed=False).values_list("pk", flat=True)) if model is Card else set()
    changes = []
    for pk, state in (before | after).items():
        old, new = before.get(pk), after.get(pk)
        if old == new:
            continue
        done = Change.Action.CHANGED if old and new else Change.Action.CREATED if new else Change.Action.DELETED
        label = str(model(**{name: state[name] for name in state.keys() - {"cards"}}))[:120]
        change = Change(object_id=pk, action=action or done, label=label, folded_label=fold(label), **shared)
        change.state = state
        change.replaced = {name: value for name, value in (old or {}).items() if value != state.get(name)}
        change.deck_id, change.picture_id = state.get("deck_id"), (old or {}).get("picture_id")
        change.listed = state.get("listed", change.deck_id not in private_decks)
        changes.append(change)
    Change.objects.bulk_create(changes, 500)
    if gone := before.keys() - after.keys():
        Change.objects.filter(subject=subject, object_id__in=gone).update(is_gone=True)
