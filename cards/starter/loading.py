"""Starter content loads once: an upgrade adds what is new and touches nothing else."""

from collections.abc import Iterable

from django.apps import apps
from django.db import transaction

from cards.models import StarterItem


@transaction.atomic
def load_starter_content() -> None:
    for app in apps.get_app_configs():
        if load := getattr(app, "load_starter_content", None):
            load()


def claim_new(prefix: str, keys: Iterable[str]) -> set[str]:
    """Those of these keys that this site has never loaded. They count as loaded from now on."""
    loaded = set(StarterItem.objects.filter(key__startswith=f"{prefix}:").values_list("key", flat=True))
    new = {key for key in keys if f"{prefix}:{key}" not in loaded}
    StarterItem.objects.bulk_create(StarterItem(key=f"{prefix}:{key}") for key in new)
    return new
