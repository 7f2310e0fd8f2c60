import random
from types import SimpleNamespace

import pytest
import time_machine
from django.utils import timezone

from games.tables.services.settling import settle_due_games


@pytest.fixture
def wait():
    """Lets seconds pass with no visitor, then runs the ticker."""
    with time_machine.travel(timezone.now(), tick=False) as clock:

        def let_pass(seconds):
            clock.shift(seconds)
            settle_due_games()

        yield let_pass


@pytest.fixture(autouse=True)
def same_dice(request, monkeypatch):
    """A test meets the same throws and cards at each run."""
    lots = random.Random(request.node.nodeid)
    monkeypatch.setattr("games.models.secrets", SimpleNamespace(token_hex=lambda size: lots.randbytes(size).hex()))
