"""The quick pad: a column of counts for each player."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from cards.buildings.rules import LargestSegment, Target
from cards.buildings.wording import counted, points, rule_sentence, signed
from cards.toolkit.endpoints import FORM, NEVER, WRITE, endpoint
from cards.toolkit.refusals import Refusal
from scoring.models import MAX_PLAYERS, Entry, Sheet
from scoring.presentation import presenting, wording
from scoring.rules.grid import Grid
from scoring.rules.pad import FIELD_OF_LINE, Pad
from scoring.rules.score import Line, Score
from scoring.rules.table import score_all
from scoring.sheets import access, selectors
from scoring.views import pad_cards, saving
from scoring.views.gates import ON_SHEET
from scoring.views.pad_cards import CardLine
from scoring.views.pad_form import PadForm, hints, six_lines
from scoring.views.sheets import sheet_or_404


@dataclass(frozen=True)
class PadColumn:
    """A column that holds a grid shows its counts, and has no form unless someone asked to count it by hand."""

    entry: Entry
    counts: Pad | None
    form: PadForm | None

    @property
    def covers_grid(self) -> bool:
        return self.form is not None and isinstance(self.entry.community, Grid)

    def for_script(self) -> dict[str, Any]:
        return {
            "id": self.entry.pk,
            "draft": saving.draft_key("pad", self.entry),
            "seen": str(self.form["seen"].value()) if self.form else None,
            "base": six_lines(base) | self.form.base_cards() if self.form and (base := self.form.base()) else None,
            "posted": bool(self.form and self.form.is_bound),
        }


def _card_lines(sheet: Sheet) -> list[CardLine]:
    return pad_cards.lines_for(selectors.counted_cards(sheet=sheet))


def _columns(request: HttpRequest, sheet: Sheet, lines: Sequence[CardLine]) -> list[PadColumn]:
    """A posted column that was left alone shows what is stored."""
    own = access.own_entries(request, sheet)
    if not own:
        raise PermissionDenied(_("Pour remplir cette colonne, demandez son lien à la personne qui a créé la feuille."))
    columns = []
    for column in presenting.sheet_view(sheet).columns:
        if (entry := column.entry) in own:
            counts = Pad.counted_on(column.grid, sheet.in_play, column.score) if column.grid else column.pad
            form = _posted_form(request, entry, lines)
            if not (form and form.was_touched()):
                has_form = not column.grid or request.GET.get("compter") == str(entry.pk)
                form = PadForm(None, entry=entry, shown=counts, lines=lines) if has_form else None
            columns.append(PadColumn(entry, counts, form))
    return columns


def _posted_form(request: HttpRequest, entry: Entry, lines: Sequence[CardLine]) -> PadForm | None:
    is_posted = f"{PadForm.prefix_of(entry)}-seen" in request.POST
    return PadForm(request.POST.copy(), entry=entry, shown=None, lines=lines) if is_posted else None


def _save(request: HttpRequest, sheet: Sheet, forms: list[PadForm]) -> tuple[list[str], list[saving.Question]]:
    """Save the columns that were written in, or give the errors or the questions that come first."""
    if errors := [message for form in forms for message in form.messages()]:
        return errors, []
    edits = [saving.Edit(form.entry, form.cleaned_data["seen"], form.base(), form.pad()) for form in forms]
    try:
        questions = saving.save(request, sheet, edits)
    except Refusal as refusal:
        return [str(refusal)], []
    if not saving.is_from_page(request):
        for form in forms:
            if any(question.entry == form.entry for question in questions):
                form.data[form.add_prefix("seen")] = str(form.entry.revision)  # type: ignore[index]
    return [], questions


def _warn_of_removed_columns(request: HttpRequest, sheet: Sheet, lines: Sequence[CardLine]) -> None:
    posted = {int(found[1]) for name in request.POST if (found := re.fullmatch("p([0-9]{1,15})-seen", name))}
    for pk in sorted(posted - {entry.pk for entry in sheet.entries.all()})[:MAX_PLAYERS]:
        form = _posted_form(request, Entry(pk=pk, seat=0), lines)
        if form and form.is_valid() and form.was_touched() and (typed := form.pad()):
            text = _("Une colonne a été retirée pendant votre saisie. Ceci n’est pas enregistré : %(counts)s.")
            messages.warning(request, text % {"counts": ", ".join(presenting.counts_in_words(typed, unlike=Pad()))})


def _rows(sheet: Sheet, columns: list[PadColumn], lines: Sequence[CardLine]) -> Iterator[dict[str, Any]]:
    hint = hints()
    sees_all = sum(1 for column in columns if column.form) == len(sheet.entries.all())
    for line, name in wording.line_names().items():
        cells = [
            (each.form[FIELD_OF_LINE[line]], "")
            if each.form
            else (None, presenting.count_of(each.counts or Pad(), line))
            for each in columns
        ]
        row: dict[str, Any] = {"line": line, "name": name, "hint": hint[line], "cells": cells}
        if line is Line.BUILDINGS and lines:
            yield from (_card_row(columns, each, sees_all=sees_all) for each in lines)
            row |= {"name": _("Autres bâtiments"), "hint": _("les points de chacun"), "is_spare": True}
        yield row


def _card_row(columns: list[PadColumn], line: CardLine, *, sees_all: bool) -> dict[str, Any]:
    """Every player gives their largest segment, unless the page can tell that nobody has the building."""

    def shown(column: PadColumn) -> str:
        value = pad_cards.values_of(column.counts, [line])[line.name]
        return ", ".join(map(str, value)) or "0" if isinstance(value, list) else str(value or 0)

    is_for_all = isinstance(line.card.rule, LargestSegment) and line.kind == "measure"
    hint = _("pour chaque joueur") if is_for_all else rule_sentence(line.card.rule) if line.kind == "copies" else ""
    return {
        "card_line": line,
        "name": line.label,
        "hint": hint,
        "needs": "" if is_for_all and not sees_all else " ".join(line.needs),
        "is_for_all": is_for_all,
        "cells": [(each.form[line.name], "") if each.form else (None, shown(each)) for each in columns],
    }


@endpoint(FORM, ON_SHEET, cache=NEVER)
def pad(request: HttpRequest, code: str) -> HttpResponse:
    sheet = sheet_or_404(code)
    lines = _card_lines(sheet)
    columns = _columns(request, sheet, lines)
    errors: list[str] = []
    questions: list[saving.Question] = []
    if request.method == "POST":
        _warn_of_removed_columns(request, sheet, lines)
        painted = next((column for column in columns if request.POST.get("paint") == str(column.entry.pk)), None)
        forms = [column.form for column in columns if column.form and column.form.is_bound and column is not painted]
        errors, questions = _save(request, sheet, forms)
        if not errors and not questions:
            address = sheet.get_absolute_url()
            if painted:
                back = "?bloc" if any(column.form for column in columns if column is not painted) else ""
                address = reverse("scoring:entry", args=[code, painted.entry.pk]) + back
            return saving.dropping_drafts(redirect(address), (saving.draft_key("pad", form.entry) for form in forms))
    context = {
        "sheet": sheet,
        "columns": columns,
        "rows": list(_rows(sheet, columns, lines)),
        "has_cards": bool(lines),
        "keypad_numbers": range(15),
        "may_edit": access.may_edit(request, sheet),
        "errors": errors,
        "questions": questions,
        "setup": {
            "columns": [column.for_script() for column in columns],
            "lines": {FIELD_OF_LINE[line]: name for line, name in wording.line_names().items()}
            | {line.name: line.title for line in lines},
        },
    }
    return render(request, "scoring/pad.html", context)


@csrf_exempt
@endpoint(WRITE, ON_SHEET)
def totals(request: HttpRequest, code: str) -> HttpResponse:
    """The running totals of what the boxes hold; nothing is saved."""
    sheet = sheet_or_404(code)
    lines = _card_lines(sheet)
    columns = _columns(request, sheet, lines)
    forms = [form for column in columns if (form := _posted_form(request, column.entry, lines))]
    pads = {form.entry.pk: form.pad() for form in forms if form.is_valid()}
    table = {entry.pk: pads.get(entry.pk, entry.community) for entry in sheet.entries.all()}
    scores = dict(zip(table, score_all(list(table.values())), strict=True))
    # A painted column's total moves too, when a pad takes a majority from it.
    shown = {pk: signed(score.total) if (score := scores[pk]) else "–" for pk in (each.entry.pk for each in columns)}
    return JsonResponse(
        {
            "totals": shown | {form.entry.pk: "?" for form in forms if form.errors},
            "buildings": {pk: counted(Target.BUILDING, pad.building_count) for pk, pad in pads.items() if pad},
            "points": {f"p{pk}-{name}": text for pk in pads for name, text in _points_by_card(scores[pk]).items()},
            "invalid": [form.add_prefix(name) for form in forms for name in form.errors],
            "errors": [message for form in forms for message in form.messages()],
        }
    )


def _points_by_card(score: Score | None) -> dict[str, str]:
    earned: Counter[str] = Counter()
    for item in score.items if score else ():
        if item.card:
            earned[pad_cards.copies_line(item.card)] += item.points
    return {name: points(total) for name, total in earned.items()}
