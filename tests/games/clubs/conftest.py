import pytest

from games.clubs.services.clubs import found_club
from tests.cast import account, signed_in


@pytest.fixture
def founder(db):
    return account("odile")


@pytest.fixture
def club(founder):
    return found_club(name="Les Dés Fêlés", founder=founder)


@pytest.fixture
def organiser(club, founder):
    return signed_in(founder)
