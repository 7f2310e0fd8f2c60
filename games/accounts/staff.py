"""Staff status follows the groups: without it they would give nothing, and it must not outlast them."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.models import Group
from django.db.models import Q
from django.db.models.signals import m2m_changed, pre_delete

from games.accounts.models import User


def follow_groups() -> None:
    m2m_changed.connect(_follow_membership, sender=User.groups.through)
    pre_delete.connect(_follow_deletion, sender=Group)


def _follow_membership(*, instance: User | Group, action: str, pk_set: set[int] | None, **signal: Any) -> None:
    if action not in {"post_add", "pre_remove", "pre_clear"}:
        return
    own = {"user": instance} if isinstance(instance, User) else {"group": instance}
    memberships = User.groups.through.objects.filter(**own)
    if pk_set is not None:
        memberships = memberships.filter(**{"group__in" if "user" in own else "user__in": pk_set})
    pairs = set(memberships.filter(group__permissions__isnull=False).values_list("user", "group"))
    if not pairs:
        return
    users, groups = zip(*pairs, strict=True)
    if action == "post_add":
        User.objects.filter(pk__in=users).update(is_staff=True)
    else:
        _close_admin(users, leaving=groups)
    if isinstance(instance, User):
        instance.refresh_from_db(fields=["is_staff"])


def _follow_deletion(*, instance: Group, **signal: Any) -> None:
    instance.user_set.clear()


def _close_admin(users: Collection[int], *, leaving: Collection[int]) -> None:
    others = Group.objects.filter(permissions__isnull=False).exclude(pk__in=leaving)
    entitled = User.objects.filter(Q(is_superuser=True) | Q(user_permissions__isnull=False) | Q(groups__in=others))
    User.objects.filter(pk__in=users).exclude(pk__in=entitled).update(is_staff=False)
