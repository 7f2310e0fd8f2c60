import pytest

from games.clubs.services.clubs import found_club, join_club
from tests.cards.decks.deck_helpers import make_user, signed_in


@pytest.fixture
def editor(db):
    return signed_in(make_user("edith", editor=True))


@pytest.fixture
def member(db):
    return signed_in(join_club(club=found_club(name="Les Plumes"), user=make_user("marius")).user)
