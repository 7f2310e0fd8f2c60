import pytest

from cards.decks import hooks
from tests.cards.decks.deck_helpers import make_user, signed_in


@pytest.fixture(autouse=True)
def without_higher_apps(monkeypatch):
    for registry in ("proposal_rules", "deck_rules", "deck_homes"):
        monkeypatch.setattr(hooks, registry, [])


@pytest.fixture
def editor(db):
    return signed_in(make_user("edith", editor=True))


@pytest.fixture
def member(db):
    return signed_in(make_user("marius"))
