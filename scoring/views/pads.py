"""The quick pad: a column of counts for each player."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from cards.buildings.wording import signed
from cards.toolkit.refusals import Refusal
from scoring import access, presenting, services, wording
from scoring.models import Entry, Sheet
from scoring.pad import Pad
from scoring.pad_form import FIELD_OF_LINE, PadForm, hints
from scoring.views.sheets import sheet_or_404


@dataclass(frozen=True)
class PadColumn:
    """A column that holds a grid shows its counts, and has no form unless someone asked to count it by hand."""

    entry: Entry
    counts: Pad | None
    form: PadForm | None


def _columns(request: HttpRequest, sheet: Sheet) -> list[PadColumn]:
    own = access.own_entries(request, sheet)
    if not own:
        raise PermissionDenied(_("Pour remplir cette colonne, demandez son lien à la personne qui a créé la feuille."))
    columns = []
    for column in presenting.sheet_view(sheet).columns:
        if (entry := column.entry) in own:
            counts = Pad.of(column.score) if column.grid and column.score else column.pad
            posted = f"{PadForm.prefix_of(entry)}-seen" in request.POST
            has_form = posted or not column.grid or request.GET.get("compter") == str(entry.pk)
            form = PadForm(request.POST.copy() if posted else None, entry=entry, shown=counts) if has_form else None
            columns.append(PadColumn(entry, counts, form))
    return columns


def _save(request: HttpRequest, sheet: Sheet, forms: list[PadForm]) -> list[str]:
    """Save the columns that were written in, or say why not."""
    if errors := [message for form in forms for message in form.messages()]:
        return errors
    touched = [form for form in forms if form.was_touched()]
    try:
        services.enter_columns(
            sheet=sheet,
            columns={form.entry.pk: form.pad() for form in touched},
            seen={form.entry.pk: form.cleaned_data["seen"] for form in touched},
            correcting=access.can_edit(request, sheet),
            by=request.user,
        )
    except Refusal as refusal:
        for form in touched:
            form.data[form.add_prefix("seen")] = str(form.entry.revision)  # type: ignore[index]
        return [str(refusal)]
    return []


def _rows(columns: list[PadColumn]) -> list[dict[str, Any]]:
    def cell(column: PadColumn, name: str) -> tuple[object, str]:
        if column.form:
            return column.form[name], ""
        value = getattr(column.counts, name)
        return None, " + ".join(map(signed, value)) or "0" if isinstance(value, tuple) else str(value)

    hint = hints()
    return [
        {"line": line, "name": name, "hint": hint[line], "cells": [cell(each, FIELD_OF_LINE[line]) for each in columns]}
        for line, name in wording.line_names().items()
    ]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def pad(request: HttpRequest, code: str) -> HttpResponse:
    sheet = sheet_or_404(code)
    columns = _columns(request, sheet)
    errors: list[str] = []
    if request.method == "POST":
        painted = next((column for column in columns if request.POST.get("paint") == str(column.entry.pk)), None)
        forms = [column.form for column in columns if column.form and column.form.is_bound and column is not painted]
        if not (errors := _save(request, sheet, forms)):
            if painted is None:
                return redirect(sheet)
            back = "?bloc" if any(column.form for column in columns if column is not painted) else ""
            return redirect(reverse("scoring:entry", args=[code, painted.entry.pk]) + back)
    context = {"sheet": sheet, "columns": columns, "rows": _rows(columns), "errors": errors}
    return render(request, "scoring/pad.html", context)


@csrf_exempt
@require_POST
def totals(request: HttpRequest, code: str) -> HttpResponse:
    """The running totals; nothing is saved."""
    forms = [column.form for column in _columns(request, sheet_or_404(code)) if column.form and column.form.is_bound]
    found = {
        form.entry.pk: "?" if form.errors else signed(counts.score().total) if (counts := form.pad()) else "–"
        for form in forms
    }
    invalid = [form.add_prefix(name) for form in forms for name in form.errors]
    return JsonResponse({"totals": found, "invalid": invalid, "errors": [m for form in forms for m in form.messages()]})
