"""Putting a recueil together."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from games.livre_dor.models import Entry, Leaf, Recueil

MOST_LEAVES = 600
ORDERS = {
    "date": ("entry__written_on", "entry"),
    "author": ("entry__author_key", "entry__written_on", "entry"),
    "street": ("entry__street", "entry__written_on", "entry"),
    "card": ("-entry__prompt__kind", "entry__prompt", "entry__written_on", "entry"),
}


@transaction.atomic
def add_entries(*, recueil: Recueil, chosen: QuerySet[Entry]) -> int:
    """Append them, oldest first, and say how many were new. Too many adds none."""
    Recueil.objects.select_for_update().get(pk=recueil.pk)
    new = chosen.exclude(leaves__recueil=recueil).order_by("written_on", "pk")
    ids = list(new.values_list("pk", flat=True)[: MOST_LEAVES + 1])
    if len(ids) + recueil.leaves.count() > MOST_LEAVES:
        reason = _("Un recueil tient %(count)d textes au plus. Choisissez une période plus courte.")
        raise Refusal(reason % {"count": MOST_LEAVES}, code="too_many")
    last = recueil.leaves.aggregate(last=Max("position"))["last"] or 0
    Leaf.objects.bulk_create(Leaf(recueil=recueil, entry_id=pk, position=last + n) for n, pk in enumerate(ids, 1))
    return len(ids)


def sort_leaves(*, recueil: Recueil, by: str) -> None:
    _number(list(recueil.leaves.order_by(*ORDERS[by])))


def is_ordered_by_hand(recueil: Recueil) -> bool:
    """Whether no sort would bring this order back."""
    ids = recueil.leaves.values_list("pk", flat=True)
    current = list(ids)
    return all(list(ids.order_by(*order)) != current for order in ORDERS.values())


def move_leaves(*, leaves: Sequence[Leaf], places: Mapping[int, int]) -> None:
    """Put some of these leaves, given by id, at new places counted from 1. The others keep their order."""
    order = [leaf for leaf in leaves if leaf.pk not in places]
    for leaf in sorted((leaf for leaf in leaves if leaf.pk in places), key=lambda leaf: places[leaf.pk]):
        order.insert(max(places[leaf.pk], 1) - 1, leaf)
    _number(order)


def delete_recueil(*, recueil: Recueil) -> None:
    """Its texts stay in the livre d'or."""
    recueil.delete()


def drop_leaf(*, leaf: Leaf) -> None:
    leaf.delete()


def put_on_cover(*, leaf: Leaf) -> None:
    Recueil.objects.filter(pk=leaf.recueil_id).update(cover=leaf.entry_id)


def _number(leaves: Sequence[Leaf]) -> None:
    moved = [Leaf(pk=leaf.pk, position=place) for place, leaf in enumerate(leaves, 1) if leaf.position != place]
    Leaf.objects.bulk_update(moved, ["position"], batch_size=200)
