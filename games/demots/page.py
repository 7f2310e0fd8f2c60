"""The context of a Dé-mots table's page. All of it comes from the viewer's view, or from the public log."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import Any

from django.utils.safestring import mark_safe

from cards.boards.drawing import square_icon, town_svg
from cards.boards.town import SquareKind
from cards.boards.wording import SQUARE_NAMES
from games.demots import board, finale, length, opening, rules
from games.demots.content import face_of, sentence_of, town_of, version_of
from games.demots.rules.state import Phase
from games.demots.rules.visibility import RoundView, View
from games.tables.journal import Happening, Journal
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.writing import selectors
from games.writing.content import edition_of, other_version
from games.writing.models import LONGEST_TEXT
from games.writing.page import ROUND_TEMPLATES, late_texts, own_draft, seat_looking, shown_texts, skipped_seats

LEGEND = (SquareKind.IMAGE, SquareKind.DEFI, SquareKind.SURPRISE)
PHASE_TEMPLATES = ROUND_TEMPLATES | {"opening": "demots/phases/opening.html", "reveal": "demots/phases/face_down.html"}


def context(table: Table, viewer: Viewer) -> dict[str, Any]:
    seen = _looking(table, viewer)
    town = town_of(table)
    # What is a function here is worked out only if a part that is not kept needs it.
    marks = cache(lambda: board.pawn_marks(table, town, seen, viewer.journal))
    page = _race(table) | {
        "seen": seen,
        "town": town,
        "town_svg": lambda: mark_safe(town_svg(town)),
        "legend": lambda: [(mark_safe(square_icon(kind)), SQUARE_NAMES[kind]) for kind in LEGEND],
        "marks": marks,
        "course": town.distance_to_bar[town.start],
        "marks_by_seat": lambda: sorted(marks(), key=lambda mark: mark.seat.number or 0),
        **_late(table, viewer, seen),
        "time_left": length.time_left(table),
    }
    if seen.phase == Phase.FINISHED:
        return page | finale.context(table)
    return page | _stage(table, viewer, seen) | _recap(table, viewer.journal)


def round_news(table: Table, viewer: Viewer, answered: Sequence[str]) -> dict[str, Any]:
    """Within a round, the board stands still. While others write or vote, so does the stage."""
    same_phase = {Phase.WRITE: ("reveal-", "write-"), Phase.VOTE: ("vote-",)}.get(table.state.phase, ())
    if all(decision.startswith(same_phase) for decision in answered):
        return _race(table)
    return _race(table) | _stage(table, viewer, _looking(table, viewer))


def own_round_news(table: Table, viewer: Viewer) -> dict[str, Any]:
    seen = _looking(table, viewer)
    return _race(table) | _stage(table, viewer, seen) | _late(table, viewer, seen)


def _late(table: Table, viewer: Viewer, seen: View) -> dict[str, Any]:
    return late_texts(viewer, open_round=seen.round.number if seen.round else 0)


def _looking(table: Table, viewer: Viewer) -> View:
    seat = seat_looking(viewer)
    return rules.view(table.state, seat.number if seat else None)


def _race(table: Table) -> dict[str, Any]:
    return {"race": lambda: _race_as_all_see_it(table)}


def _race_as_all_see_it(table: Table) -> dict[str, Any]:
    seen, seats = rules.view(table.state, None), table.numbered
    is_finishing = seen.phase in {Phase.WRITE, Phase.VOTE}
    skipped = skipped_seats(table) if is_finishing else []
    return {
        "runners": [
            (seats[number], pawn, number in seen.waiting, seats[number] in skipped)
            for number, pawn in enumerate(seen.pawns)
            if not pawn.gone
        ],
        "shows_who_is_done": is_finishing,
        "is_last_round": seen.last_round,
    }


def _stage(table: Table, viewer: Viewer, seen: View) -> dict[str, Any]:
    seats = table.numbered
    stage = {
        "seen": seen,
        "awaited": [seats[number] for number in seen.waiting],
        "stage_key": _stage_key(table, seen),
        "phase_template": PHASE_TEMPLATES.get(seen.deciding or seen.phase, "demots/phases/moving.html"),
        "paper_template": "demots/_paper.html",
        "offers": board.offers(table, town_of(table), seen),
        "actor": seats[seen.actor],
        "is_opening_again": table.state.serial > 0,
        "opening": [(seats[number], die) for number, die in seen.opening],
        "paper_seats": [
            other for other in viewer.awaited if other.paper and viewer.shares_device and seen.options.allows_paper
        ],
        "hides_in_vote": bool(viewer.host) and seen.phase == Phase.VOTE,
        "longest_text": LONGEST_TEXT,
    }
    if seen.turn == 1 and seen.phase == Phase.ROLL and not seen.bonus:
        told = (happening.event for happening in reversed(viewer.journal.happenings))
        stage["first_throw"] = opening.dice_thrown(table, told)
    if not viewer.seats and seen.round and seen.round.card is not None:
        street = edition_of(table).town.street_name(seen.round.square)
        stage["other_version"] = other_version(table, version_of(table, seen.round.kind, seen.round.card), street)
    return stage | (_round(table, viewer, seen, seen.round) if seen.round else {})


def _stage_key(table: Table, seen: View) -> object:
    """Steady for as long as one decision is open, so that news never disturbs someone typing or choosing."""
    decision = table.waiting.get(seen.seat) if seen.seat is not None else None
    if decision:
        return seen.seat, decision.id, seen.choices
    return seen.phase, table.state.serial, len(seen.waiting) > 0, sum(seat.is_removed for seat in table.seats)


def _round(table: Table, viewer: Viewer, seen: View, ongoing: RoundView) -> dict[str, Any]:
    return {
        "face": None if ongoing.card is None else face_of(table, ongoing.kind, ongoing.card),
        "street": town_of(table).street_name(ongoing.square) if ongoing.kind == "image" else "",
        "texts": shown_texts(table, ongoing.texts),
        "own_text": own_draft(viewer, ongoing.number) if seen.phase == Phase.WRITE else None,
    }


def _recap(table: Table, journal: Journal) -> dict[str, Any]:
    """The last result and SURPRISE card stay up for the rest of their turn, and until this viewer next plays."""
    happenings = journal.happenings
    this_turn = len(list(takewhile(lambda happening: not _opens_turn(happening), happenings))) + 1
    fresh = [happening.event for place, happening in enumerate(happenings) if place < this_turn or happening.is_news]
    closed = next((event for event in fresh if event["type"] == "round_closed"), None)
    drawn = next((event for event in fresh if event["type"] in {"surprise", "round_opened"}), None)
    rolled = next((event for event in fresh if event["type"] == "rolled"), None)
    recap: dict[str, Any] = {
        "result": cache(lambda: closed and next(iter(selectors.results(table, only=closed["round"])), None)),
        "last_roll": rolled and (table.numbered[rolled["seat"]], rolled["die"]),
    }
    if drawn and drawn["type"] == "surprise":
        recap["surprise"] = {
            "seat": table.numbered[drawn["seat"]],
            "is_prize": any(event.get("cause") == "votes" for event in fresh[fresh.index(drawn) :][:2]),
            "is_past": not any(happening.event is drawn for happening in happenings[:this_turn]),
            "face": face_of(table, "surprise", drawn["card"]),
            "effect": sentence_of(table, drawn["card"]),
        }
    return recap


def _opens_turn(happening: Happening) -> bool:
    return bool(happening.event["type"] == "rolled" and not happening.event["bonus"])
