"""The « Éditeurs » group, which manages content and nothing else."""

from django.contrib.auth.models import Group, Permission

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
