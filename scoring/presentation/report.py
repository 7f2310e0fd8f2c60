"""Reading a lone grid and reporting its score: what the API and the command share."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring import notation
from scoring.notation import fault_wording
from scoring.presentation import wording
from scoring.rules.grid import places
from scoring.rules.score import Item
from scoring.rules.scorer import score
from scoring.sheets import selectors


def report_on(text: str) -> dict[str, Any]:
    """The contract's seven integers and their explanation, or a Refusal with every fault."""
    reading = notation.read(text, selectors.card_finder())
    if reading.faults:
        raise fault_wording.refusal(reading.faults)
    result = score(reading.grid)
    language = get_language()
    titles: list[dict[str, Any]] = [
        {"line": None, "rule": "title", "points": 0, "message": message, "cells": []}
        for message in title_notices(reading)
    ]
    return {
        **result.lines,
        "total": result.total,
        "building_count": result.building_count,
        "explanation": _described(result.items, language),
        "near_misses": _described(result.misses, language),
        "notices": _described(result.notices, language) + titles,
    }


def title_notices(reading: notation.Reading) -> list[str]:
    if not reading.titles:
        return []
    return [
        _("Le texte au-dessus de la grille est ignoré : « %(text)s ».")
        % {"text": fault_wording.quoted(reading.titles[0])}
    ]


def _described(items: Sequence[Item], language: str | None) -> list[dict[str, Any]]:
    return [
        {
            "line": item.line,
            "rule": item.reason,
            "points": item.points,
            "message": wording.sentence(item, language),
            "cells": places(item.cells),
        }
        for item in items
    ]
