"""Our own DÉFI cards: each permanent id with its card's fields."""

import tomllib
from pathlib import Path
from typing import Any

DEFIS: dict[str, dict[str, Any]] = {
    uid: {"family": family, "text": card.pop("text"), "level": card.pop("level"), "constraints": card}
    for family, cards in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
    for uid, card in cards.items()
}
