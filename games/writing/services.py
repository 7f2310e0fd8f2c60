"""Keeping what players write: drafts, texts handed in, texts that came too late, and closed rounds."""

import re
from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from cards.decks import editions
from cards.toolkit.refusals import Refusal
from games.models import Seat
from games.tables import store
from games.tables.services.settling import locked_table
from games.tables.table import Table
from games.writing.cleaning import cleaned, tidy
from games.writing.content import language_of, version_read, writes
from games.writing.models import LONGEST_TEXT, Round, Text
from games.writing.rules.texts import text_key
from games.writing.selectors import own_text, round_of_decision

# A refused text is kept for its author to shorten, within reason.
LONGEST_DRAFT = 3 * LONGEST_TEXT
PAGE = re.compile("[0-9a-f]{16}")
PUT_TEXT = """
    INSERT INTO demots_text
        (seat_id, round_number, key, body, paper, language, told, draft_version, late_body, hidden, votes, won)
    VALUES (%s, %s, %s, %s, %s, %s, %s, 0, '', false, 0, false)
    ON CONFLICT (seat_id, round_number)
    DO UPDATE SET body = excluded.body, paper = excluded.paper, language = excluded.language, told = excluded.told
"""
OUTDATE_DRAFTS = """
    UPDATE demots_text SET draft_version = %s WHERE seat_id = %s AND round_number = %s AND draft_version < %s
"""
CONTINUE_DRAFT = """
    INSERT INTO demots_text
        (seat_id, round_number, key, body, language, told, draft_version, draft_page,
        paper, late_body, hidden, votes, won)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, false, '', false, 0, false)
    ON CONFLICT (seat_id, round_number) DO UPDATE
    SET body = excluded.body, language = excluded.language, told = excluded.told, draft_version = excluded.draft_version
    WHERE demots_text.draft_page = excluded.draft_page AND demots_text.draft_version < excluded.draft_version
"""


def hand_in(
    table: Table,
    seat: Seat,
    round_number: int,
    body: str,
    *,
    paper: bool,
    base: Any = None,
    page: Any = None,
    version: Any = None,
    language: str = "",
    told: bool = False,
) -> None:
    """`base` is the version of the draft that the page last knew. Paper sets aside whatever was typed.

    `version` is that of the page's last keystroke: its drafts that are still on their way no longer count.
    """
    if (paper or base is not None) and (draft := own_text(seat, round_number)):
        _set_aside_unseen(draft, body, 0 if paper else base, page)
        store.update(draft, ("late_body",))
    key = _key(table, seat, round_number)
    store.rows(PUT_TEXT, [seat.pk, round_number, key, body, paper, language or version_read(table), told])
    if last_keystroke := _version_in(version):
        store.rows(OUTDATE_DRAFTS, [last_keystroke, seat.pk, round_number, last_keystroke])


def save_draft(
    *,
    code: str,
    seat_id: int,
    decision: str,
    typed: str,
    version: int | None,
    base: Any = None,
    page: str = "",
    told: bool = False,
) -> bool:
    typed = cleaned(typed)
    with locked_table(code) as table:
        seat = table.seat(seat_id)
        if not (round_number := _round_to_draft(table, seat, decision)):
            raise Refusal(_("Cette manche n’existe pas."))
        return keep(table, seat, round_number, typed, version, base, page, told)


def continue_draft(table: Table, seat: Seat, decision: str, body: str, version: int, page: str, told: bool) -> bool:
    """At a held table: a page starts or improves its own draft, in time. If False, call `save_draft`."""
    round_number = _round_to_draft(table, seat, decision)
    if not (round_number and page and version > 0 and table.state.awaits_text(seat.number, round_number)):
        return False
    row = [seat.pk, round_number, _key(table, seat, round_number), body[:LONGEST_DRAFT], version_read(table)]
    return bool(store.changed(CONTINUE_DRAFT, [*row, told, version, page]))


def keep(
    table: Table,
    seat: Seat,
    round_number: int,
    typed: str,
    version: int | None = None,
    base: Any = None,
    page: Any = None,
    told: bool = False,
) -> bool:
    """Keep a draft; or, once it can no longer be handed in, keep it to show back to its author. True for a draft.

    Saves may arrive out of order, so an older `version` never replaces a newer one.
    """
    in_time: bool = table.state.awaits_text(seat.number, round_number)
    text = own_text(seat, round_number) or _first_draft(table, seat, round_number)
    if version is not None and version <= text.draft_version:
        return in_time
    body = cleaned(typed)[:LONGEST_DRAFT]
    if in_time:
        if _set_aside_unseen(text, body, base, page):
            table.announce("refresh")
        text.body, text.draft_page = body, _page_in(page)
        text.language, text.told = version_read(table), told
    elif (unshown := _unshown(text, tidy(body), page)) != text.late_body:
        text.late_body, text.draft_page = unshown, _late_mark(page)
        table.announce("refresh")
    text.draft_version = max(int(table.now * 1000), text.draft_version) if version is None else version
    store.update(text, ("body", "draft_version", "draft_page", "late_body", "language", "told"))
    return in_time


def keep_whole(draft: Text, body: str) -> None:
    """For its author, when the table hands in only as much as fits."""
    Text.objects.filter(pk=draft.pk).update(late_body=body)


def hide_past_text(text: Text) -> None:
    """By `save`, which the livre d'or listens to."""
    text.hidden = True
    text.save(update_fields=["hidden"])


def set_hidden(text: Text, *, hidden: bool) -> None:
    Text.objects.filter(pk=text.pk).update(hidden=hidden)


def close_round(
    table: Table, number: int, card: str, street: str, tallies: Iterable[tuple[str, int, bool]], tie_rolls: Any = ()
) -> None:
    """`card` is a version's digest. Each tally is a text's key, its votes, and whether it won."""
    closed = Round.objects.create(
        game=table.game,
        number=number,
        card_id=card,
        street=street,
        language=language_of(table.game),
        tie_rolls=list(tie_rolls),
    )
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE demots_text SET round_id = %s, votes = %s, won = %s WHERE key = %s",
            [(closed.pk, votes, won, key) for key, votes, won in tallies],
        )
    editions.count_draw(card)


def _round_to_draft(table: Table, seat: Seat, decision: str) -> int | None:
    return round_of_decision(table, decision) if writes(table.game) and seat.number is not None else None


def _first_draft(table: Table, seat: Seat, round_number: int) -> Text:
    key = _key(table, seat, round_number)
    store.rows(PUT_TEXT, [seat.pk, round_number, key, "", False, version_read(table), False])
    text = own_text(seat, round_number)
    assert text
    return text


def _set_aside_unseen(draft: Text, body: str, base: Any, page: Any) -> bool:
    """A page left open on an old draft must not destroy what another has written since.

    A page knows its own drafts, even those whose acknowledgement never reached it.
    """
    if page and page == draft.draft_page:
        return False
    unseen = (known := _version_in(base)) is not None and draft.draft_version > known
    if lost := unseen and not tidy(body).startswith(tidy(draft.body)):
        draft.late_body = tidy(draft.body)
    return lost


def _version_in(sent: Any) -> int | None:
    digits = str(sent)[:15]
    return int(digits) if digits.isascii() and digits.isdigit() else None


def _unshown(text: Text, late: str, page: Any) -> str:
    """A page's last drafts trail its hand-in. They take back its own late ones, never what another page wrote."""
    if late and late == text.body and text.draft_page == _late_mark(page):
        return ""
    return text.late_body if text.body.startswith(late) else late


def _late_mark(page: Any) -> str:
    return f"~{_page_in(page)[:15]}"


def _page_in(sent: Any) -> str:
    return sent if isinstance(sent, str) and PAGE.fullmatch(sent) else ""


def _key(table: Table, seat: Seat, round_number: int) -> str:
    assert seat.number is not None
    return text_key(table.chance, round_number, seat.number)
