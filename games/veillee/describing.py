"""A seat's view as the API gives it."""

from typing import Any

from django.urls import reverse

from games.models import Seat
from games.tables.kinds.presentation import Description
from games.tables.table import Table
from games.veillee import rules, selectors
from games.veillee.access import may_review
from games.veillee.rules.state import Phase
from games.veillee.rules.visibility import View
from games.writing.content import described, version_read
from games.writing.models import Text
from games.writing.selectors import Result, contents


def describe(table: Table, seat: Seat) -> Description:
    seen = rules.view(table.state, seat.number, reviewing=may_review(seat))
    view = {
        "language": version_read(table),
        "rounds": seen.options.rounds,
        "vote": seen.options.vote,
        "screening": seen.options.screening,
        "last_round": seen.last_round,
        "moment": seen.moment,
        "waiting": seen.waiting,
        "round": _round(table, seen) if table.state.in_round else None,
        "results": [_result(table, seat, result) for result in _results(table, seen)],
    }
    moves = [move | {"text": ""} if move["type"] == "write" else move for move in rules.legal_moves(seen)]
    return Description("vote" if seen.phase == Phase.SHORTLIST else seen.phase.value, moves, view)


def _round(table: Table, seen: View) -> dict[str, Any]:
    face, street = selectors.as_read(table, selectors.subject_of(table, seen.round.number))
    shown = [text for text in seen.round.texts if not text.hidden or text.author is not None]
    if seen.deciding == "vote":
        shown = seen.ballot
    found = contents([seen.round.own_key, *(text.key for text in shown)])
    return {
        "number": seen.round.number,
        "stage": {Phase.SHORTLIST: "shortlist", Phase.READ: "final", Phase.VOTE: "final"}.get(seen.phase),
        "kind": face.kind,
        "card": described(face),
        "street": street,
        "your_text": found[seen.round.own_key][0] if seen.round.own_key else None,
        "texts": [
            _text(table, text.key, *found[text.key])
            | {"author": text.author, "yours": text.mine, "hidden": text.hidden}
            for text in shown
        ],
    }


def _results(table: Table, seen: View) -> list[Result]:
    """The whole wall at the end. Until then the latest round's winners or, with no vote, its texts."""
    if seen.phase == Phase.FINISHED:
        return selectors.wall(table)
    if seen.options.vote or not seen.laureates:
        return selectors.winning_texts(table, seen.laureates[-1:])
    return selectors.wall(table, only=len(seen.laureates))


def _result(table: Table, seat: Seat, result: Result) -> dict[str, Any]:
    return {
        "number": result.round.number,
        "card": described(result.round.face),
        "street": result.round.street_read,
        "texts": [_told(table, seat, text) for text in result.texts],
    }


def _told(table: Table, seat: Seat, text: Text) -> dict[str, Any]:
    return _text(table, text.key, text.body, text.photo) | {
        "author": text.seat.number if selectors.is_signed(table.game, text) else None,
        "yours": text.seat_id == seat.pk,
        "won": text.won,
        "votes": text.votes if text.won else None,
    }


def _text(table: Table, key: str, body: str, photo: str) -> dict[str, Any]:
    """A photo shows only in place of words, as on the pages."""
    address = reverse("veillee:photo", args=[table.game.code, photo]) if photo and not body else None
    return {"id": key, "text": body, "photo": address}
