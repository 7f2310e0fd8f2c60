"""Importing a history: all of a file, or nothing."""

import zlib
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.files import write_whole
from cards.toolkit.previews import PreviewStore, discard
from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.decoding import decode_text
from cards.toolkit.spreadsheets.limits import MEGABYTE, too_heavy
from cards.toolkit.text import clean_line
from games.accounts.models import User
from games.clubs.imports.bgstats import read_bgstats
from games.clubs.imports.history import History, Skipped
from games.clubs.imports.spreadsheet import read_spreadsheet
from games.clubs.models import Action, Club, Upload
from games.clubs.selectors.standings import add_up_in_advance
from games.clubs.services.import_planning import Plan, direction_notes, lookalike_notes, plan_import
from games.clubs.services.import_writing import write_plan
from games.clubs.services.locking import lock

MOST_BYTES = 30 * MEGABYTE
MOST_NEW_TITLES = 5000
STORE = PreviewStore("club-imports", timedelta(hours=12))
SAMPLE_PLAYS = 5


@dataclass(frozen=True)
class Summary:
    created: int
    updated: int
    unchanged: int
    skipped: list[Skipped]
    withdrawn: int
    notes: list[str]
    new_players: list[str]
    new_titles: list[str]
    span: tuple[date, date] | None
    sample: list[tuple[str, list[tuple[str, int, bool, float | None]]]]

    @property
    def counts(self) -> dict[str, int]:
        counts = {"created": self.created, "updated": self.updated, "unchanged": self.unchanged}
        return counts | {"skipped": len(self.skipped)}

    @property
    def changes_something(self) -> bool:
        return bool(self.created or self.updated or self.withdrawn)

    def __str__(self) -> str:
        sentence = _(
            "Nouvelles : %(created)d. Modifiées : %(updated)d. Inchangées : %(unchanged)d. Écartées : %(skipped)d."
        )
        return sentence % self.counts


def read_history(content: bytes) -> History:
    """A file is known by what it holds, not by its name."""
    if len(content) > MOST_BYTES:
        raise too_heavy(MOST_BYTES)
    start = content[:2000].lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n")
    is_json = start.startswith((b"{", b"[")) and not start.startswith(b"{\\rtf")
    history = read_bgstats(decode_text(content)) if is_json else read_spreadsheet(content)
    if not history.plays and not history.skipped:
        history.notes.append(_("Ce fichier ne contient aucune partie."))
    if len({play.title for play in history.plays}) > MOST_NEW_TITLES:
        raise Refusal(_("Ce fichier dépasse la limite de %(limit)d jeux.") % {"limit": MOST_NEW_TITLES}, code="too_big")
    return history


def preview_history(*, club: Club | None, history: History) -> Summary:
    plan = plan_import(club, history)
    summary = _summary(history, plan)
    return replace(summary, notes=[*summary.notes, *lookalike_notes(club, history, plan)]) if club else summary


@transaction.atomic
def import_history(*, club: Club, history: History, name: str = "", by: User | None = None) -> Summary:
    lock(club)
    plan = plan_import(club, history)
    summary = _summary(history, plan)
    write_plan(club, history.source, plan, by)
    if summary.changes_something:
        club.changes.create(action=Action.IMPORTED, by=by, note=f"{clean_line(name)} · {summary}".lstrip(" ·"))
    return summary


def preview_file(club: Club, content: bytes, name: str) -> tuple[int, Summary]:
    """Keeps the file for `import_upload`, once however often it is sent, and returns its id."""
    summary = preview_history(club=club, history=read_history(content))
    name = clean_line(name)[:120]
    twins = (upload for upload in club.uploads.filter(name=name) if _content_of(upload) == content)
    upload = next(twins, None) or club.uploads.create(name=name)
    write_whole(_path_of(upload), content, private=True)
    club.uploads.filter(pk=upload.pk).update(created_at=timezone.now())
    return upload.pk, summary


def import_upload(club: Club, upload_id: int, user_id: int) -> Summary:
    """Also adds up the new standings, so that the next page finds them ready."""
    upload = club.uploads.filter(pk=upload_id).first()
    if not upload or (content := _content_of(upload)) is None:
        raise Refusal(_("Ce fichier a déjà été importé, ou son aperçu a expiré."))
    history = read_history(content)
    summary = import_history(club=club, history=history, name=upload.name, by=User.objects.get(pk=user_id))
    upload.delete()
    add_up_in_advance(club)
    return summary


def delete_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - STORE.lifetime).delete()
    STORE.sweep()


def discard_file(instance: Upload, **signal: Any) -> None:
    transaction.on_commit(partial(discard, _path_of(instance).parent))


def _path_of(upload: Upload) -> Path:
    return STORE.folder(upload.club_id, upload.pk) / "file"


def _content_of(upload: Upload) -> bytes | None:
    try:
        return zlib.decompress(upload.content) if upload.content else _path_of(upload).read_bytes()
    except FileNotFoundError:
        return None


def _summary(history: History, plan: Plan) -> Summary:
    days = [play.day for play in history.plays]
    sample = [
        (
            str(play),
            [
                (plan.players[name].name if name else "", *end[:3])
                for name, end in sorted(play.seats, key=lambda seat: seat[1].place)
            ],
        )
        for play in plan.written[:SAMPLE_PLAYS]
    ]
    return Summary(
        created=len(plan.created),
        updated=len(plan.updated),
        unchanged=plan.unchanged,
        skipped=plan.skipped,
        withdrawn=len(plan.withdrawn),
        notes=[*history.notes, *direction_notes(history, plan)],
        new_players=[player.name for player in plan.new_players()],
        new_titles=[title.name for title in plan.new_titles()],
        span=(min(days), max(days)) if days else None,
        sample=sample,
    )
