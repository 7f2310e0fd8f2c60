"""The rules of Dé-mots: pure functions over frozen states. docs/demots.md states them in words."""

from games.demots.rules.flow import apply, intervene, outcome, setup
from games.demots.rules.visibility import legal_moves, view, waiting_for

__all__ = ["apply", "intervene", "legal_moves", "outcome", "setup", "view", "waiting_for"]
