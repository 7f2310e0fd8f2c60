"""Saving what the pad and the grid editor post, after asking about whatever it would replace."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from scoring import access, editing, merging, presenting, services
from scoring.drawing import drawing
from scoring.grid import Grid
from scoring.models import Entry, Sheet
from scoring.pad import Pad
from scoring.table import Community

SAVED_COOKIE = "saved_drafts"


@dataclass(frozen=True)
class Edit:
    """Someone saw `base` at the revision `seen`, and made it `mine`."""

    entry: Entry
    seen: int
    base: Community
    mine: Community


@dataclass(frozen=True)
class Question:
    entry: Entry
    mine: Community
    theirs: Community
    is_clash: bool
    answer: str

    @property
    def field(self) -> str:
        return _field(self.entry)

    @property
    def text(self) -> str:
        if self.is_clash:
            text = _("%(name)s : cette colonne vient de changer ailleurs. Que garder ?")
        elif isinstance(self.theirs, Grid):
            text = _("%(name)s : garder vos chiffres effacera la grille peinte. Que garder ?")
        else:
            text = _("%(name)s : garder votre grille effacera les chiffres du bloc rapide. Que garder ?")
        return text % {"name": self.entry}

    def options(self) -> list[dict[str, Any]]:
        return [
            {"value": "mine", "label": _("Ma saisie"), **self._shown(self.mine, self.theirs)},
            {"value": "theirs", "label": _("Ce qui est enregistré"), **self._shown(self.theirs, self.mine)},
        ]

    def _shown(self, community: Community, other: Community) -> dict[str, Any]:
        if isinstance(community, Grid):
            result = editing.score_in_place(community, self.entry)
            return {"total": result.total, "drawing": drawing(community, result)}
        if community is None:
            return {"total": None}
        counts = presenting.counts_in_words(community, unlike=other if isinstance(other, Pad) else Pad())
        return {"total": community.score().total, "counts": counts}


def is_from_page(request: HttpRequest) -> bool:
    """A script cannot answer questions: it is told of a clash once, and may then post again."""
    return "asks" in request.POST


def save(request: HttpRequest, sheet: Sheet, edits: Sequence[Edit]) -> list[Question]:
    """Write every edit, or none if there are questions to ask first. May raise a Refusal."""
    try:
        return _save(request, sheet, edits)
    except Conflict:
        # Another phone saved between this request's reading and its writing.
        entries = Entry.objects.filter(sheet=sheet).in_bulk()
        return _save(request, sheet, [replace(edit, entry=entries.get(edit.entry.pk, edit.entry)) for edit in edits])


def _save(request: HttpRequest, sheet: Sheet, edits: Sequence[Edit]) -> list[Question]:
    correcting = access.can_edit(request, sheet)
    columns, questions = {}, []
    for edit in edits:
        entry, stored = edit.entry, edit.entry.community
        is_stale = edit.seen != entry.revision
        mine, theirs = merging.outcomes(edit.base, edit.mine, stored) if is_stale else (edit.mine, stored)
        question = Question(entry, mine, theirs, is_stale, request.POST.get(_field(entry), ""))
        must_ask = mine != theirs if is_stale else is_from_page(request) and _changes_kind(stored, mine)
        if must_ask and (correcting or not sheet.completed_at):
            questions.append(question)
        columns[entry.pk] = theirs if question.answer == "theirs" else mine
    if any(question.answer not in ("mine", "theirs") for question in questions):
        return questions
    seen = {edit.entry.pk: edit.entry.revision for edit in edits}
    services.enter_columns(sheet=sheet, columns=columns, seen=seen, correcting=correcting, by=request.user)
    return []


def _field(entry: Entry) -> str:
    """An answer holds only for the revision that it was given about."""
    return f"keep-{entry.pk}-{entry.revision}"


def _changes_kind(stored: Community, mine: Community) -> bool:
    return stored is not None and isinstance(stored, Grid) != isinstance(mine, Grid)


def draft_key(way: str, entry: Entry) -> str:
    return f"tablee.{way}.{entry.sheet.code}.{entry.pk}"


def dropping_drafts(response: HttpResponse, keys: Iterable[str]) -> HttpResponse:
    """Tell `drafts.js`, on the next page, which drafts were saved. Until it hears so, it keeps them."""
    if value := "|".join(keys):
        response.set_cookie(SAVED_COOKIE, value, path=reverse("scoring:home"), samesite="Lax")
    return response
