"""The rules of La veillée: pure functions over frozen states. docs/veillee.md states them in words."""

from games.veillee.rules.flow import apply, intervene, outcome, setup
from games.veillee.rules.visibility import legal_moves, view, waiting_for

__all__ = ["apply", "intervene", "legal_moves", "outcome", "setup", "view", "waiting_for"]
