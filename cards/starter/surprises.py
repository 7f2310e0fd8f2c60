"""Our own SURPRISE cards: each permanent id with its card's fields."""

import tomllib
from pathlib import Path
from typing import Any

SURPRISES: dict[str, dict[str, Any]] = {
    uid: {"text": card.pop("text"), "effect": {"kind": kind, **card}}
    for kind, cards in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
    for uid, card in cards.items()
}
