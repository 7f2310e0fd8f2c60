"""The « Éditeurs » group, which manages content and nothing else."""

from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group, Permission
from django.db.models.signals import m2m_changed

from cards.models import StarterItem
from cards.starter.loading import claim_new

GROUP_NAME = "Éditeurs"
CONTENT_APPS = ("cards", "buildings", "tiles", "workshop")
# The mark holds the group's id, so that the group is still known once renamed.
GROUP_MARK = "editors-group:"


def editors_group() -> Group | None:
    mark = StarterItem.objects.filter(key__startswith=GROUP_MARK).first()
    return Group.objects.filter(pk=int(mark.key.removeprefix(GROUP_MARK))).first() if mark else None


def grant_new_permissions() -> None:
    """Each permission is granted once: one that an admin took away stays away, as does a deleted group."""
    if claim_new("group", ["editors"]):
        StarterItem.objects.create(key=f"{GROUP_MARK}{Group.objects.get_or_create(name=GROUP_NAME)[0].pk}")
    rows = Permission.objects.filter(content_type__app_label__in=CONTENT_APPS)
    permissions = {
        f"{app}.{name}": pk for app, name, pk in rows.values_list("content_type__app_label", "codename", "pk")
    }
    new = claim_new("editors-permission", permissions)
    if new and (group := editors_group()):
        group.permissions.add(*(permissions[name] for name in new))


def open_the_admin_to_new_editors() -> None:
    m2m_changed.connect(_make_staff, sender=get_user_model().groups.through)


def _make_staff(*, instance: Any, action: str, reverse: bool, pk_set: set[int], **signal: object) -> None:
    """Without staff status, which is easy to forget, the group would give nothing."""
    if action != "post_add" or (group := editors_group()) is None:
        return
    users, groups = (pk_set, {instance.pk}) if reverse else ({instance.pk}, pk_set)
    if group.pk in groups:
        get_user_model().objects.filter(pk__in=users).update(is_staff=True)
        if not reverse:
            instance.is_staff = True
