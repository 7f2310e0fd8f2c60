"""Who may read the history, and put a card back."""

from typing import Any

from django.db.models import QuerySet

from cards.decks.access import may, may_see_private
from cards.history_admin.wording import MODELS
from cards.models import Change


def visible_changes(user: Any) -> QuerySet[Change]:
    changes = Change.objects.filter(subject__in=visible_subjects(user)).select_related("author", "deck")
    return changes if may_see_private(user) else changes.filter(listed=True).exclude(deck__listed=False)


def visible_subjects(user: Any) -> list[str]:
    return [
        name
        for name, model in MODELS.items()
        if any(user.has_perm(f"{model._meta.app_label}.{verb}_{name}") for verb in ("view", "change"))
    ]


def may_restore(user: Any, change: Change) -> bool:
    permission = "add_card" if change.is_gone else "change_card"
    return bool(change.deck and change.earlier_version and may(user, permission, change.deck))
