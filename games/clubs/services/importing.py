"""Importing a history: all of a file, or nothing."""

import zlib
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.files import write_whole
from cards.toolkit.previews import PreviewStore, discard
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_line
from games.accounts.models import User
from games.clubs.imports.choices import Choices, topic_of
from games.clubs.imports.files import MOST_BYTES as MOST_BYTES
from games.clubs.imports.files import File, read_files
from games.clubs.imports.history import History
from games.clubs.models import Action, Club, Upload
from games.clubs.selectors.standings import add_up_in_advance
from games.clubs.services.import_doubts import lookalike_notes
from games.clubs.services.import_missing import settle_missing
from games.clubs.services.import_planning import Plan, plan_import
from games.clubs.services.import_summary import Summary as Summary
from games.clubs.services.import_summary import summarise
from games.clubs.services.import_writing import write_plan
from games.clubs.services.locking import lock
from games.clubs.services.naming import by_spelling
from games.clubs.services.titles import site_titles

STORE = PreviewStore("club-imports", timedelta(hours=12))
HABITS_KEPT = 200
Given = Mapping[str, str] | None


class Unsettled(Refusal):
    """A fault or a question stands in the way."""


def choices_for(club: Club | None, given: Given = None) -> Choices:
    """With the club's names, and what it chose for its earlier files. How a game is won holds for any file."""
    titles = by_spelling(club.titles.all() if club else site_titles())
    earlier = list(club.imports.values_list("kind", "choices")[:HABITS_KEPT])[::-1] if club else []
    scoring = {key: value for _kind, made in earlier for key, value in made.items() if topic_of(key) == "scoring"}
    return Choices(
        given=given or {},
        players=frozenset(by_spelling(club.players.all()) if club else ()),
        titles={key: title.name for key, title in titles.items()},
        won_low=frozenset(key for key, title in titles.items() if title.lowest_wins),
        habits={"": scoring} | {kind: made | scoring for kind, made in earlier},
    )


def read_history(content: bytes, *, club: Club | None = None, given: Given = None) -> History:
    history = read_files([("", content)], choices_for(club, given))
    history.require_settled()
    return history


def preview_history(*, club: Club | None, history: History, name: str = "", page: int = 1) -> Summary:
    return _plan(club, history, name, page)[1]


@transaction.atomic
def import_history(*, club: Club, history: History, name: str = "", by: User | None = None) -> Summary:
    lock(club)
    name = clean_line(name)[:120]
    plan, summary = _plan(club, history, name)
    require_settled(summary)
    undo = write_plan(club, history.source, plan, by)
    if summary.changes_something:
        club.changes.create(action=Action.IMPORTED, by=by, note=f"{name} · {summary}".lstrip(" ·"))
        counts = {"created": summary.created, "updated": summary.updated, "withdrawn": summary.withdrawn}
        club.imports.create(name=name, kind=plan.choices.kind, choices=plan.choices.to_remember(), undo=undo, **counts)
    return summary


def require_settled(summary: Summary) -> None:
    if not summary.is_settled:
        raise Unsettled([*summary.faults, *(question.as_fault() for question in summary.choices.questions[:20])])


def name_of(files: Sequence[File]) -> str:
    return clean_line(", ".join(name for name, _content in files))[:120]


def preview_file(club: Club, content: bytes, name: str) -> tuple[int, Summary]:
    return preview_files(club, [(name, content)])


def preview_files(club: Club, files: Sequence[File]) -> tuple[int, Summary]:
    """Keeps the files for `import_upload`, once however often they are sent, and returns their id."""
    files, name = [(clean_line(name)[:120], content) for name, content in files], name_of(files)
    summary = preview_history(club=club, history=read_files(files, choices_for(club)), name=name)
    twins = (upload for upload in club.uploads.filter(name=name) if _files_of(upload) == files)
    if not (upload := next(twins, None)):
        upload = club.uploads.create(name=name)
        # After a restored backup, an id may come round again.
        discard(_path_of(upload).parent)
    for number, (own_name, content) in enumerate(files, 1):
        write_whole(_path_of(upload, number), content, private=True)
        if len(files) > 1:
            write_whole(_path_of(upload, number).with_suffix(".name"), own_name.encode(), private=True)
    club.uploads.filter(pk=upload.pk).update(created_at=timezone.now())
    return upload.pk, summary


def preview_upload(club: Club, upload_id: int, given: Given, page: int = 1) -> tuple[str, Summary]:
    upload, history = _read_upload(club, upload_id, given)
    return upload.name, preview_history(club=club, history=history, name=upload.name, page=page)


def import_upload(club: Club, upload_id: int, user_id: int, given: Given = None) -> Summary:
    """Also adds up the new standings, so that the next page finds them ready."""
    upload, history = _read_upload(club, upload_id, given)
    summary = import_history(club=club, history=history, name=upload.name, by=User.objects.get(pk=user_id))
    upload.delete()
    add_up_in_advance(club)
    return summary


def delete_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - STORE.lifetime).delete()
    STORE.sweep()


def discard_file(instance: Upload, **signal: Any) -> None:
    transaction.on_commit(partial(discard, _path_of(instance).parent))


def _plan(club: Club | None, history: History, name: str, page: int = 1) -> tuple[Plan, Summary]:
    plan = plan_import(club, history)
    notes = settle_missing(plan, history, name)
    return plan, summarise(history, plan, [*notes, *lookalike_notes(plan)], page)


def _read_upload(club: Club, upload_id: int, given: Given) -> tuple[Upload, History]:
    upload = club.uploads.filter(pk=upload_id).first()
    if not upload or not (files := _files_of(upload)):
        raise Refusal(_("Ce fichier a déjà été importé, ou son aperçu a expiré."))
    return upload, read_files(files, choices_for(club, given))


def _path_of(upload: Upload, number: int = 1) -> Path:
    return STORE.folder(upload.club_id, upload.pk) / ("file" if number == 1 else f"file-{number}")


def _files_of(upload: Upload) -> list[File]:
    if upload.content:
        return [(upload.name, zlib.decompress(upload.content))]
    files: list[File] = []
    try:
        while (path := _path_of(upload, len(files) + 1)).exists():
            named = path.with_suffix(".name")
            files.append((named.read_text("utf-8") if named.exists() else upload.name, path.read_bytes()))
    except FileNotFoundError:
        return []
    return files
