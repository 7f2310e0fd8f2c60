"""Our own SURPRISE cards: each permanent id with its card's fields."""

from typing import Any

SURPRISES: dict[str, dict[str, Any]] = {
    "mot-juste": {"text": "Le mot juste vous attendait sous la douche.", "effect": {"kind": "forward", "steps": 3}},
    "chat-clavier": {"text": "Le chat a relu le chapitre trois.", "effect": {"kind": "back", "steps": 2}},
}
