"""The context of a veillée's page. All of it comes from the viewer's view, or from closed rounds."""

from functools import cache
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.tables.table import Table
from games.tables.viewer import Viewer
from games.veillee import rules, scenery, selectors
from games.veillee.access import may_review
from games.veillee.rules.state import Phase
from games.veillee.rules.visibility import View
from games.writing.content import other_version
from games.writing.models import LONGEST_TEXT
from games.writing.page import ROUND_TEMPLATES, late_texts, own_draft, seat_looking, shown_texts, skipped_seats

COUNTED = {Phase.WRITE, Phase.SHORTLIST, Phase.VOTE, Phase.WALL}
PHASE_TEMPLATES = ROUND_TEMPLATES | {name: f"veillee/phases/{name}.html" for name in ("review", "shortlist", "wall")}


def context(table: Table, viewer: Viewer) -> dict[str, Any]:
    seen = _looking(table, viewer)
    if seen.phase == Phase.FINISHED:
        return _finale(table, viewer, seen) | late_texts(viewer, open_round=0)
    return own_news(table, viewer) | {
        "programme": lambda: selectors.programme(table),
        "laureates": lambda: selectors.winning_texts(table, seen.laureates[-1:]),
    }


def own_news(table: Table, viewer: Viewer) -> dict[str, Any]:
    page, number = progress(table, viewer), table.state.round.number
    late = late_texts(viewer, open_round=number if table.state.in_round else 0)
    return page | _stage(table, viewer, page["seen"]) | late


def progress(table: Table, viewer: Viewer) -> dict[str, Any]:
    """What is a function here is worked out only if a part that is not kept needs it."""
    seen = _looking(table, viewer)
    done, total = len(seen.done), len(seen.done) + seen.missing
    return {
        "seen": seen,
        "is_counted": seen.phase in COUNTED,
        "done": done,
        "total": total,
        "garland": mark_safe('<i class="lit"></i>' * done + "<i></i>" * seen.missing),
        "lanterns": lambda: scenery.lanterns(done, total),
        "roll_call": lambda: _roll_call(table, viewer, seen),
    }


def _looking(table: Table, viewer: Viewer) -> View:
    seat = seat_looking(viewer)
    reviewing = may_review(viewer.host) and not viewer.players
    return rules.view(table.state, seat.number if seat else None, reviewing=reviewing)


def _roll_call(table: Table, viewer: Viewer, seen: View) -> list[tuple[Any, str]]:
    states = dict.fromkeys(seen.waiting, "awaited") | dict.fromkeys(seen.done, "done")
    if not table.is_crowded:
        states |= {seat.number: "away" for seat in skipped_seats(viewer.table) if seat.number is not None}
    return [(seat, states.get(number, "away")) for number, seat in table.numbered.items() if not seat.is_gone]


def _stage(table: Table, viewer: Viewer, seen: View) -> dict[str, Any]:
    subject = selectors.subject_of(table, seen.round.number)
    face, street = selectors.as_read(table, subject)
    texts = shown_texts(table, seen.round.texts, with_hidden=seen.phase == Phase.REVIEW)
    return {
        # Steady for as long as one decision is open, so that news never disturbs someone typing or choosing.
        "stage_key": (seen.seat, seen.moment, seen.deciding, bool(seen.ballot), bool(seen.round.own_key)),
        "phase_template": _phase_template(seen),
        "face": face,
        "street": street,
        "other_version": None if viewer.seats else other_version(table, subject.card_id, subject.street),
        "own_text": own_draft(viewer, seen.round.number) if seen.phase == Phase.WRITE else None,
        "longest_text": LONGEST_TEXT,
        "desk_note": desk_note(table),
        "texts": [text for text in texts if not (text.mine and seen.deciding == "vote")],
        "awaited": [table.numbered[number] for number in seen.waiting[:1]] if seen.phase == Phase.READ else [],
        "hides_in_vote": bool(viewer.host and texts) and seen.phase in {Phase.SHORTLIST, Phase.VOTE},
        "vote_title": _("Lequel mérite la finale ?") if seen.phase == Phase.SHORTLIST else "",
        "skips_vote": not seen.options.vote,
        "wall": cache(lambda: selectors.wall(table, only=seen.round.number)),
    }


def desk_note(table: Table) -> str:
    """Who will read the text, and under what name."""
    screened = _("L’hôte lira votre texte, avec votre nom, avant les autres, et pourra le masquer.")
    voted = _("Votre texte sera lu sans votre nom, dévoilé seulement s’il gagne.")
    signed = _("Votre texte rejoindra le mur, avec votre nom.")
    note = voted if table.game.options["vote"] else signed
    return f"{screened} {note}" if selectors.is_screened(table) else note


def _phase_template(seen: View) -> str:
    if seen.deciding == "vote":
        return PHASE_TEMPLATES["vote"] if seen.ballot else "veillee/phases/empty_ballot.html"
    return PHASE_TEMPLATES[seen.phase]


def _finale(table: Table, viewer: Viewer, seen: View) -> dict[str, Any]:
    winners = [seat for seat in table.numbered.values() if seat.rank == 1 and seen.best_score]
    seat = None if viewer.shares_device else viewer.seat
    return {
        "seen": seen,
        "winners": winners,
        "is_tied": any(seat.rank == 1 for seat in table.seats),
        "fireside": lambda: scenery.fireside(winners, table.players),
        "lanterns": lambda: scenery.lanterns(table.state.seats, table.state.seats),
        "laureates": cache(lambda: selectors.winning_texts(table, seen.laureates)),
        "wall": cache(lambda: selectors.wall(table, only=len(seen.laureates))),
        "own_texts": [text for text in selectors.shown_texts_of(seat) if not text.won] if seat else [],
    }
