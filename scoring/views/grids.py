"""The grid editor, on its own or for one player of a sheet."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from cards.buildings.wording import points, signed
from cards.decks.pictures.photos import ACCEPT
from cards.toolkit.endpoints import FORM, NEVER, WRITE, endpoint
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import UNSTORABLE
from scoring import notation
from scoring.boxes.selectors import card_finder, last_played
from scoring.models import Entry
from scoring.notation import files
from scoring.presentation import editing, presenting, tracing
from scoring.rules.faults import Code, GridError
from scoring.rules.grid import Grid
from scoring.rules.pad import Pad
from scoring.sheets import access, kept_photos, selectors
from scoring.views import saving
from scoring.views.forms import StartForm
from scoring.views.gates import ON_SHEET
from scoring.views.sheets import sheet_or_404


def own_entry(request: HttpRequest, code: str, pk: int) -> Entry:
    sheet = sheet_or_404(code)
    if all(entry.pk != pk for entry in sheet.entries.all()):
        raise Http404
    for entry in access.own_entries(request, sheet):
        if entry.pk == pk:
            return entry
    raise PermissionDenied(_("Pour remplir cette colonne, demandez son lien à la personne qui a créé la feuille."))


def posted_grid(request: HttpRequest, entry: Entry | None) -> tuple[str, notation.Reading]:
    """The text to show again, and what it says. A file takes the place of the text, unless it is unreadable."""
    text = request.POST.get("grid", "")
    if isinstance(file := request.FILES.get("file"), UploadedFile):
        try:
            text = files.text_of(file.read(notation.MAX_BYTES + 1))
        except GridError as error:
            return text, notation.Reading(faults=list(error.faults))
    reading = notation.read(text, selectors.card_finder(sheet=entry.sheet) if entry else card_finder(request))
    return UNSTORABLE.sub("�", text), reading


def _stored(entry: Entry | None) -> tuple[str, notation.Reading]:
    if entry and isinstance(entry.community, Grid):
        return notation.to_text(entry.community), notation.Reading(entry.community)
    return "", notation.Reading()


def _seen(request: HttpRequest, entry: Entry) -> int:
    seen = request.POST.get("seen", "")
    return int(seen) if seen.isdecimal() and len(seen) < 10 else entry.revision


def _address(name: str, entry: Entry | None) -> str:
    return reverse(f"scoring:entry_{name}", args=[entry.sheet.code, entry.pk]) if entry else reverse(f"scoring:{name}")


def _editor(
    request: HttpRequest,
    entry: Entry | None,
    text: str,
    reading: notation.Reading,
    refusal: str = "",
    questions: Sequence[saving.Question] = (),
) -> HttpResponse:
    stored_text, stored = _stored(entry)
    sheet = entry.sheet if entry else None
    posted = request.method == "POST"
    setup = {
        "draft": saving.draft_key("grid", entry) if entry else "tablee.grid",
        "revision": entry.revision if entry else 0,
        "posted": posted,
        "state": editing.state_of(reading, text),
        "stored": editing.state_of(stored, stored_text) if entry else None,
        "preview": _address("verdict", entry),
        "look": reverse("scoring:look"),
        "terrains": _address("terrains", entry),
        "keptPhoto": _address("photo", entry)
        if entry and entry.pk in kept_photos.entries_with_photo(entry.sheet)
        else None,
        "maxBytes": notation.MAX_BYTES,
        "words": editing.words() | tracing.words(),
    }
    context: dict[str, Any] = {
        "sheet": sheet,
        "entry": entry,
        "text": text,
        "refusal": refusal,
        "questions": questions,
        "seen": entry.revision if entry else 0,
        "before": stored_text,
        "verdict": editing.verdict_on(reading, entry, painting=not posted),
        "palette": editing.palette(sheet, sheet.in_play if sheet else last_played(request)),
        "may_set_cards": sheet and access.may_edit(request, sheet),
        "setup": setup,
        "photo_types": ACCEPT,
    }
    if entry and saving.is_from_page(request):
        context |= {"seen": _seen(request, entry), "before": UNSTORABLE.sub("", request.POST.get("before", ""))}
    if entry and isinstance(entry.community, Pad):
        context["counts"] = presenting.counts_in_words(entry.community, unlike=Pad())
    return render(request, "scoring/editor.html", context)


@endpoint(FORM)
def lone_grid(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _editor(request, None, "", notation.Reading())
    text, reading = posted_grid(request, None)
    if request.POST.get("then") == "sheet" and not reading.faults:
        form = StartForm(initial={"grid": notation.to_text(reading.grid)})
        return render(request, "scoring/home.html", {"form": form, "cards": last_played(request)})
    return _editor(request, None, text, reading)


@endpoint(FORM, ON_SHEET, cache=NEVER)
def entry_grid(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    try:
        entry = own_entry(request, code, pk)
    except Http404:
        if not saving.is_from_page(request):
            raise
        reason = _("Cette colonne a été supprimée. Votre grille n’est pas enregistrée, mais la voici.")
        response = _editor(request, None, *posted_grid(request, None), reason)
        response.status_code = 404
        return response
    if request.method != "POST":
        return _editor(request, entry, *_stored(entry))
    text, reading = posted_grid(request, entry)
    if reading.faults:
        return _editor(
            request,
            entry,
            text,
            reading,
            _("Cette grille n’est pas enregistrée : voyez plus bas ce qui est à corriger."),
        )
    if not any(reading.grid.cells):
        return _editor(request, entry, text, reading, _("La grille est vide : peignez-la avant de valider."))
    before = notation.read(request.POST.get("before", ""), selectors.card_finder(sheet=entry.sheet))
    edit = saving.Edit(entry, _seen(request, entry), None if before.faults else before.grid, reading.grid)
    try:
        photo = kept_photos.cleaned(request.POST.get("kept_photo", ""))
        questions = saving.save(request, entry.sheet, [edit])
    except Refusal as refusal:
        return _editor(request, entry, text, reading, str(refusal))
    if questions:
        return _editor(request, entry, text, reading, questions=questions)
    kept_photos.keep(entry=entry, jpeg=photo)
    response = redirect("scoring:pad", code) if "bloc" in request.GET else redirect(entry.sheet)
    return saving.dropping_drafts(response, [saving.draft_key("grid", entry)])


@csrf_exempt
@endpoint(WRITE, ON_SHEET)
def verdict(request: HttpRequest, code: str = "", pk: int = 0) -> HttpResponse:
    """Asked after each stroke. `typed` asks for the grid back, and for every fault; nothing is saved."""
    entry = own_entry(request, code, pk) if code else None
    text, reading = posted_grid(request, entry)
    typed = "typed" in request.POST
    unread = any(fault.code in (Code.TOO_LARGE, Code.NOT_TEXT) for fault in reading.faults)
    found = editing.verdict_on(reading, entry, painting=not typed)
    explained = found.explanation or {"total": 0, "lines": []}
    return JsonResponse(
        {
            "html": render_to_string("scoring/_verdict.html", {"verdict": found}),
            "total": signed(explained["total"]) if found.explanation or not found.faults else "?",
            "lines": {line["key"]: [signed(line["points"]), line["cells"]] for line in explained["lines"]},
            "points": found.building_points,
            "faults": [[fault.message, cells, fault.code] for fault, cells in found.faults],
            "state": editing.state_of(reading, text) if typed and not unread else None,
            "revision": entry.revision if entry else 0,
            "stored": points(entry.total) if entry and entry.lines else "–",
        }
    )
