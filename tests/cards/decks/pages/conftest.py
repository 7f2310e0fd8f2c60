import pytest

from games.clubs.services.clubs import found_club, join_club
from tests.cast import account, signed_in


@pytest.fixture
def editor(db):
    return signed_in(account("edith", role="editor"))


@pytest.fixture
def member(db):
    return signed_in(join_club(club=found_club(name="Les Plumes"), user=account("marius")).user)
