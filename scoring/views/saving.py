"""Saving what the pad and the grid editor post, after asking about whatever it would replace."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit.edits import STATE_FIELD, Clash, render_clashes
from cards.toolkit.refusals import Conflict
from scoring.models import Entry, Sheet
from scoring.presentation import editing, presenting
from scoring.presentation.drawing import drawing
from scoring.rules.grid import Grid
from scoring.rules.pad import Pad
from scoring.rules.table import Community
from scoring.sheets import access, merging, services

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
    is_stale: bool
    posted: Mapping[str, Any]

    @cached_property
    def clash(self) -> Clash:
        mine, theirs = self._shown(self.mine, self.theirs), self._shown(self.theirs, self.mine)
        return Clash(str(self.entry.pk), self.entry, mine, theirs, self.entry.revision)

    @property
    def answer(self) -> str:
        return self.clash.choice(self.posted)

    @property
    def html(self) -> str:
        return render_clashes([self.clash], self.posted)

    @property
    def reason(self) -> str:
        if self.is_stale:
            text = _("%(name)s : cette colonne vient de changer ailleurs.")
        elif isinstance(self.theirs, Grid):
            text = _("%(name)s : garder vos chiffres effacera la grille peinte.")
        else:
            text = _("%(name)s : garder votre grille effacera les chiffres du bloc rapide.")
        return text % {"name": self.entry}

    def _shown(self, community: Community, other: Community) -> str:
        if community is None:
            return ""
        if isinstance(community, Grid):
            result = editing.score_in_place(community, self.entry)
            context = {"total": result.total, "drawing": drawing(community, result)}
        else:
            counts = presenting.counts_in_words(community, unlike=other if isinstance(other, Pad) else Pad())
            context = {"total": editing.score_in_place(community, self.entry).total, "counts": counts}
        return render_to_string("scoring/_version.html", context)


def is_from_page(request: HttpRequest) -> bool:
    """A script cannot answer questions: it is told of a clash once, and may then post again."""
    return STATE_FIELD in request.POST


def save(request: HttpRequest, sheet: Sheet, edits: Sequence[Edit]) -> list[Question]:
    """Write every edit, or none if there are questions to ask first. May raise a Refusal."""
    try:
        return _save(request, sheet, edits)
    except Conflict:
        # Another phone saved between this request's reading and its writing.
        entries = Entry.objects.filter(sheet=sheet).in_bulk()
        return _save(request, sheet, [replace(edit, entry=entries.get(edit.entry.pk, edit.entry)) for edit in edits])


def _save(request: HttpRequest, sheet: Sheet, edits: Sequence[Edit]) -> list[Question]:
    correcting = access.may_edit(request, sheet)
    columns, questions = {}, []
    for edit in edits:
        entry, stored = edit.entry, edit.entry.community
        is_stale = edit.seen != entry.revision
        mine, theirs = merging.outcomes(edit.base, edit.mine, stored) if is_stale else (edit.mine, stored)
        question = Question(entry, mine, theirs, is_stale, request.POST)
        must_ask = mine != theirs if is_stale else is_from_page(request) and _changes_kind(stored, mine)
        if must_ask and (correcting or not sheet.completed_at):
            questions.append(question)
        columns[entry.pk] = theirs if question.answer == "theirs" else mine
    if not all(question.answer for question in questions):
        return questions
    seen = {edit.entry.pk: edit.entry.revision for edit in edits}
    services.enter_columns(sheet=sheet, columns=columns, seen=seen, correcting=correcting, by=request.user)
    return []


def _changes_kind(stored: Community, mine: Community) -> bool:
    return stored is not None and isinstance(stored, Grid) != isinstance(mine, Grid)


def draft_key(way: str, entry: Entry) -> str:
    return f"tablee.{way}.{entry.sheet.code}.{entry.pk}"


def dropping_drafts(response: HttpResponse, keys: Iterable[str]) -> HttpResponse:
    """Tell `drafts.js`, on the next page, which drafts were saved. Until it hears so, it keeps them."""
    if value := "|".join(keys):
        response.set_cookie(SAVED_COOKIE, value, path=reverse("scoring:home"), samesite="Lax")
    return response
