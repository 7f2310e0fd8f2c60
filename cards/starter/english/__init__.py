"""The English of our own cards: each permanent id with the fields that it adds to the French card."""

import csv
import tomllib
from pathlib import Path
from typing import Any

Fields = dict[str, Any]
HERE = Path(__file__).parent


def english_images() -> dict[str, Fields]:
    rows = csv.DictReader((HERE / "images.csv").read_text("utf-8").splitlines())
    return {row["key"]: {"title_en": row["title"], "description_en": row["description"]} for row in rows}


def english_defis() -> dict[str, Fields]:
    return {
        uid: {"text_en": card.pop("text"), "same_task": card.pop("same_task"), "constraints_en": card}
        for uid, card in _read("defis.toml").items()
    }


def english_surprises() -> dict[str, Fields]:
    cards = _read("surprises.toml")
    return {uid: {"text_en": card["text"], "task_en": card.get("task", "")} for uid, card in cards.items()}


def _read(name: str) -> dict[str, Fields]:
    return tomllib.loads((HERE / name).read_text("utf-8"))
