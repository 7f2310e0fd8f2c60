import pytest

from cards.decks.services import create_deck
from tests.cast import account, signed_in


@pytest.fixture
def editor(db):
    return signed_in(account("edith", role="editor"))


@pytest.fixture
def deck(db):
    deck = create_deck(kind="defi", name="100 % classe")
    deck.cards.create(text="Écrivez l’éloge d’un zébu.", family="Ferme")
    deck.cards.create(text="Racontez Noël à un yack.", family="Fêtes", level=2, is_active=False)
    return deck
