"""One cast for all: an author, a tablemate, a club's member and organiser, an outsider, a moderator."""

from dataclasses import dataclass, field

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from games.accounts.models import User
from games.demots.models import Text
from games.livre_dor import hooks
from games.livre_dor.apps import MODERATORS
from games.livre_dor.models import Shelf
from tests.games.livre_dor.people import Sitting, signed_in


@pytest.fixture(autouse=True)
def database(db):
    pass


@dataclass
class Club:
    shelf: Shelf
    member: Client
    organiser: Client
    roles: dict = field(default_factory=dict)


@pytest.fixture
def club(monkeypatch):
    """Stands in for the higher app: every game feeds its shelf."""
    shelf = Shelf.objects.create(name="Les Plumes")
    roles = {"member": hooks.Role.READER, "organiser": hooks.Role.KEEPER}

    def roles_of(request):
        role = roles.get(request.user.get_username())
        return {shelf.pk: role} if role else {}

    monkeypatch.setattr(hooks, "_role_sources", [roles_of])
    monkeypatch.setattr(hooks, "_shelf_finders", [lambda game: shelf.pk])
    return Club(shelf, signed_in("member"), signed_in("organiser"), roles)


@pytest.fixture
def moderator():
    client = signed_in("moderator", is_staff=True)
    User.objects.get(username="moderator").groups.add(Group.objects.get(name=MODERATORS))
    return client


@pytest.fixture
def sitting():
    sitting = Sitting()
    assert Text.objects.filter(round__game=sitting.game).count() == 3
    return sitting
