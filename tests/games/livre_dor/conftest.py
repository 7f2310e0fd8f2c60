"""A club's member and organiser, a moderator, and a table that has played a round."""

from dataclasses import dataclass

import pytest
from django.test import Client

from games.accounts.models import User
from games.clubs import models as clubs
from games.clubs.services.clubs import found_club, join_club
from games.demots.models import Text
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
    group: clubs.Club

    def admit(self, username):
        join_club(club=self.group, user=User.objects.get(username=username))


@pytest.fixture
def club():
    member, organiser = signed_in("member"), signed_in("organiser")
    group = found_club(name="Les Plumes", founder=User.objects.get(username="organiser"))
    club = Club(group.shelf, member, organiser, group)
    club.admit("member")
    return club


@pytest.fixture
def moderator():
    return signed_in("moderator", role="moderator")


@pytest.fixture
def sitting(request):
    """At the club, when the test has one."""
    sitting = Sitting()
    if "club" in request.fixturenames:
        clubs.ClubTable.objects.create(club=request.getfixturevalue("club").group, game=sitting.game)
    assert Text.objects.filter(round__game=sitting.game).count() == 3
    return sitting
