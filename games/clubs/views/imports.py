"""Bringing a club's history in, taking it back, and sending it out."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.confirming import Question
from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted, refusals_in
from cards.toolkit.slow_work import run_apart, slow_download
from cards.toolkit.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from cards.toolkit.text import is_id
from games.clubs.access import Visit, one_of
from games.clubs.forms.imports import ChoicesForm, ImportForm, given_in, reading_mark
from games.clubs.imports.choices import topic_of
from games.clubs.selectors.export import results_file
from games.clubs.services import import_undoing, importing
from games.clubs.views.gates import ORGANISERS

IMPORTS_LISTED = 20
GROUPS = {"sheet": "sheets", "scoring": "scorings", "player": "names", "title": "names", "missing": "missing"}


@endpoint(FORM, ORGANISERS.back_to("import"), limit="creations")
def preview_import(visit: Visit) -> HttpResponse:
    data = posted(visit.request)
    if data and "undo" in data:
        return _undo(visit, visit.request.POST["undo"])
    form = ImportForm(data, None if data is None else visit.request.FILES)
    if form.is_valid():
        with refusals_in(form):
            files = form.contents()
            upload, summary = run_apart(importing.preview_files, visit.club, files)
            return _preview(visit, upload, importing.name_of(files), summary)
    return visit.render("import", form=form, imports=visit.club.imports.defer("undo", "choices")[:IMPORTS_LISTED])


@endpoint(WRITE, ORGANISERS.back_to("import"), creates=True)
def confirm_import(visit: Visit, pk: int) -> HttpResponse:
    """Nothing is imported under a reading that its organiser has not seen."""
    data = visit.request.POST
    given, page = given_in(data), data.get("page", "")
    is_seen = data.get("seen", reading_mark(given)) == reading_mark(given)
    if not page and is_seen:
        with suppress(importing.Unsettled):
            summary = run_apart(importing.import_upload, visit.club, pk, visit.user.pk, given)
            messages.success(visit.request, f"{_('Les parties sont importées.')} {summary}")
            return redirect(f"{visit.club.url('standings')}?saison=toutes")
    name, summary = run_apart(importing.preview_upload, visit.club, pk, given, int(page) if is_id(page) else 1)
    return _preview(visit, pk, name, summary, is_held_back=not page)


@slow_download
@endpoint(READ, ORGANISERS, limit="documents")
def export_results(visit: Visit) -> HttpResponse:
    extension, kind = ("xlsx", XLSX_TYPE) if visit.request.GET.get("format") == "xlsx" else ("csv", CSV_TYPE)
    response = HttpResponse(run_apart(results_file, visit.club.pk, extension), content_type=kind)
    response["Content-Disposition"] = f'attachment; filename="{visit.club.slug}-resultats.{extension}"'
    return response


def _undo(visit: Visit, pk: str) -> HttpResponse:
    done = one_of(visit.club.imports.defer("undo"), pk)
    if visit.must_ask:
        said = [
            _("Les parties qu’il a créées disparaissent, même corrigées depuis, avec les noms inutilisés."),
            _("Celles qu’il a modifiées ou retirées redeviennent ce qu’elles étaient."),
        ]
        title = _("Annuler l’import de « %(name)s » ?") % {"name": done}
        return visit.ask(Question(title, said, _("Annuler cet import")), "import")
    run_apart(import_undoing.undo_and_recount, visit.club, done.pk, visit.user.pk)
    return visit.done(_("L’import est annulé. Tout est recalculé."), "import")


def _preview(visit: Visit, upload: int, name: str, summary: importing.Summary, **context: Any) -> HttpResponse:
    form = ChoicesForm(summary.choices.settings)
    roles = {key for key in form.settings if topic_of(key) == "role"}
    tables = []
    for excerpt in summary.excerpts:
        columns = [(text, form.about(key) if key in roles else None, role) for text, key, role in excerpt.columns]
        roles -= {key for _text, key, _role in excerpt.columns}
        tables.append((excerpt, columns))
    fields = defaultdict(list)
    for key, setting in form.settings.items():
        if topic_of(key) != "role" or key in roles:
            fields[GROUPS.get(topic_of(key), "reading") if setting.value else "questions"].append(form.about(key))
    return visit.render(
        "import_preview",
        summary=summary,
        upload=upload,
        name=name,
        form=form,
        tables=tables,
        fields=dict(fields),
        games=sorted(set(summary.choices.titles.values()))[:500],
        **context,
    )
