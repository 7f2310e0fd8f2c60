import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from games.accounts.models import User
from games.livre_dor.apps import MODERATORS

pytestmark = pytest.mark.django_db
LEAVING = {
    "removed": lambda user, group: user.groups.remove(group),
    "removed by the group": lambda user, group: group.user_set.remove(user),
    "cleared": lambda user, group: user.groups.clear(),
    "emptied": lambda user, group: group.user_set.clear(),
    "deleted": lambda user, group: group.delete(),
}


def is_staff(user):
    return User.objects.get(pk=user.pk).is_staff


@pytest.mark.parametrize("name", ["Éditeurs", MODERATORS])
@pytest.mark.parametrize("way", LEAVING)
def test_staff_status_comes_and_goes_with_a_group(name, way):
    zoe, group = User.objects.create_user("zoe"), Group.objects.get(name=name)
    zoe.groups.add(group, Group.objects.create(name="Sans droits"))
    assert is_staff(zoe)
    LEAVING[way](zoe, group)
    assert not is_staff(zoe)


def test_other_rights_keep_the_admin_open(admin_user):
    editors = Group.objects.get(name="Éditeurs")
    moderator, reader = User.objects.create_user("zoe"), User.objects.create_user("noe")
    moderator.groups.add(Group.objects.get(name=MODERATORS))
    reader.user_permissions.add(Permission.objects.get(codename="view_user"))
    editors.user_set.add(admin_user, moderator, reader)
    editors.user_set.clear()
    assert [is_staff(user) for user in (admin_user, moderator, reader)] == [True, True, True]


@pytest.mark.parametrize("groups", [[], [MODERATORS]])
def test_changing_groups_in_the_admin_settles_the_status(admin_client, groups):
    zoe = User.objects.create_user("zoe")
    zoe.groups.add(Group.objects.get(name="Éditeurs"))
    chosen = [group.pk for group in Group.objects.filter(name__in=groups)]
    fields = {"username": "zoe", "is_active": "on", "is_staff": "on", "groups": chosen}
    assert admin_client.post(reverse("admin:accounts_user_change", args=[zoe.pk]), fields).status_code == 302
    assert is_staff(zoe) == bool(groups)


def test_titles_are_elided_for_every_model(admin_client, admin_user):
    pages = [reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_add") for model in admin.site._registry]
    pages.append(reverse("admin:accounts_user_change", args=[admin_user.pk]))
    titles = {title for page in pages for title in re.findall("<(?:h1|title)>([^<·]*)", admin_client.get(page).text)}
    assert {"Ajout d’utilisateur", "Modification d’utilisateur", "Ajout de groupe"} <= titles
    assert [title for title in titles if re.search(r"\bde [aeéiou]", title)] == []


def test_the_forms_of_accounts_and_groups_know_their_submission_and_their_start(admin_client):
    assert 'name="submission"' in admin_client.get(reverse("admin:accounts_user_add")).text
    group = reverse("admin:auth_group_change", args=[Group.objects.get(name=MODERATORS).pk])
    assert 'name="started_from"' in admin_client.get(group).text
