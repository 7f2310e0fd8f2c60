"""Starting, reading, sharing and deleting a sheet."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from cards.buildings import selectors as buildings
from cards.buildings.card import Card
from cards.toolkit import news
from cards.toolkit.confirming import ask
from cards.toolkit.endpoints import FORM, NEVER, READ, endpoint
from cards.toolkit.fonts import missing_characters
from cards.toolkit.forms import refusals_in, show_refusal
from cards.toolkit.refusals import Refusal
from cards.toolkit.slow_work import slow_download
from scoring import notation
from scoring.boxes import services as boxes
from scoring.boxes.access import own_box
from scoring.boxes.selectors import card_finder, last_played
from scoring.models import Entry, Sheet
from scoring.notation import fault_wording
from scoring.presentation import pictures, presenting, wording
from scoring.presentation.drawing import drawing
from scoring.rules.scorer import score
from scoring.sheets import access, kept_photos, services
from scoring.sheets.ports import clubs
from scoring.views import questions
from scoring.views.forms import SettingsForm, StartForm
from scoring.views.gates import ON_SHEET, WITH_BOX
from scoring.views.starting import Again

EXAMPLE = """
F   F*  F   D   D1  D1  A   A
F   F   F@  D   D   D*c A2  A2
H   F   S   S   E   D   A2  A
H*t H   S   S   E   Eo  A   Ax
H   H@  H   E   F   F   .   .
H   D   D*  A   F   H   .   .
.   .   .   .   .   .   .   .
.   .   .   .   .   .   .   .

1 = 3
2 = 5
""".strip()


def sheet_or_404(code: str) -> Sheet:
    return get_object_or_404(Sheet.objects.prefetch_related("entries"), code=code)


def editable_sheet(request: HttpRequest, code: str) -> Sheet:
    sheet = sheet_or_404(code)
    if not access.may_edit(request, sheet):
        if clubs().standing_of(request, sheet):
            raise PermissionDenied(_("Pour modifier cette feuille, adressez-vous à un organisateur du club."))
        raise PermissionDenied(_("Seule la personne qui a créé cette feuille peut la modifier."))
    return sheet


@endpoint(FORM, WITH_BOX, creates=True, limit="creations")
def home(request: HttpRequest) -> HttpResponse:
    if "again" in request.POST:
        return _start_again(request)
    model = Again.named(request, request.POST.get("comme") or request.GET.get("comme", ""))
    names = {f"name_{seat}": name for seat, name in enumerate(model.names, start=1)} if model else {}
    form = StartForm(request.POST or None, initial={**names, "count": len(names)} if names else {})
    cards = model.cards if model and model.cards else last_played(request)
    if form.is_valid():
        reading = notation.read(form.cleaned_data["grid"], card_finder(request))
        if form.cleaned_data["grid"] and reading.faults:
            show_refusal(form, fault_wording.refusal(reading.faults))
        else:
            sheet = _start(request, form.names(), cards if form.cleaned_data["with_cards"] else ())
            entries = list(sheet.entries.all())
            if not reading.faults:
                services.enter_columns(sheet=sheet, columns={entries.pop(0).pk: reading.grid})
            return _first_page(sheet, request.POST.get("way", ""), entries[0])
    sheets = list(access.my_sheets(request)[:20])
    worth_repeating = (sheet for sheet in sheets if sheet.cards or any(entry.name for entry in sheet.entries.all()))
    again = model or Again.of(request, next(worth_repeating, None))
    context = {"form": form, "sheets": sheets, "again": again, "model": model, "cards": cards}
    return render(request, "scoring/home.html", context)


def _start(request: HttpRequest, names: Sequence[str], cards: Sequence[Card]) -> Sheet:
    box = boxes.open_own_box(request) if own_box(request) else None
    sheet = services.start_sheet(names=names, maker_id=request.user.pk, in_play=cards, box=box)
    access.grant(request, sheet)
    return sheet


def _start_again(request: HttpRequest) -> HttpResponse:
    if not (again := Again.named(request, request.POST["again"])):
        messages.error(request, _("Cette feuille a été supprimée."))
        return redirect("scoring:home")
    with transaction.atomic():
        sheet = _start(request, again.names, again.cards)
        clubs().sheet_repeated(request, again.sheet, sheet)
    return _first_page(sheet, again.way, sheet.entries.all()[0])


def _first_page(sheet: Sheet, way: str, entry: Entry) -> HttpResponse:
    if way == "pad":
        return redirect("scoring:pad", sheet.code)
    if way == "phones":
        return redirect(f"{sheet.get_absolute_url()}?inviter")
    return redirect("scoring:entry", sheet.code, entry.pk)


@endpoint(READ, ON_SHEET, cache=NEVER)
def detail(request: HttpRequest, code: str) -> HttpResponse:
    polled = request.GET.get("revision") if request.htmx else None  # type: ignore[attr-defined]
    if polled:
        current = Sheet.objects.filter(code=code).values_list("pk", "revision", "links_version").first()
        if current is None:
            return render(request, "scoring/_gone.html")
        pk, *versions = current
        if [polled, request.GET.get("liens", "0")] == list(map(str, versions)):
            news.wait_for(request, [Sheet.topic_of(pk)])
            return HttpResponse(status=204)
    sheet = sheet_or_404(code)
    may_edit = access.may_edit(request, sheet)
    open_entries = access.own_entries(request, sheet) if may_edit or not sheet.completed_at else []
    view = presenting.sheet_view(sheet)
    context = {
        "sheet": sheet,
        "view": view,
        "with_photo": kept_photos.entries_with_photo(sheet),
        "lacking": missing_characters(sheet, *sheet.entries.all(), *view.notices),
        "may_edit": may_edit,
        "open_entries": open_entries,
        "to_enter": [entry for entry in open_entries if not entry.lines],
    }
    return render(request, "scoring/sheet.html#sheet" if polled else "scoring/sheet.html", context)


@endpoint(READ, ON_SHEET, cache=NEVER)
def unlock(request: HttpRequest, code: str, key: str) -> HttpResponse:
    sheet = sheet_or_404(code)
    if (right := access.right_for(sheet, key)) is None:
        if not sheet.links_version:
            raise Http404
        raise PermissionDenied(_("Ce lien a été révoqué. Demandez le nouveau à la personne qui tient la feuille."))
    if request.method == "GET":
        access.grant(request, sheet, right)
    return redirect(sheet)


@endpoint(FORM, ON_SHEET, cache=NEVER, creates=True)
def settings(request: HttpRequest, code: str) -> HttpResponse:
    sheet = editable_sheet(request, code)
    form = SettingsForm(request.POST or None, sheet=sheet)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_in(form):
            services.rearrange(
                sheet=sheet, title=data["title"], played_on=data["played_on"], players=form.players(), by=request.user
            )
            return redirect(sheet)
    context = {"sheet": sheet, "form": form, "may_revoke": access.may_revoke(request, sheet)}
    return render(request, "scoring/settings.html", context)


@endpoint(FORM, ON_SHEET)
def revoke(request: HttpRequest, code: str) -> HttpResponse:
    sheet = editable_sheet(request, code)
    if not access.may_revoke(request, sheet):
        raise PermissionDenied(_("Seuls les organisateurs du club peuvent révoquer ces liens."))
    if request.method != "POST":
        return ask(request, questions.revoking(), back=sheet.get_absolute_url())
    services.revoke_links(sheets=Sheet.objects.filter(pk=sheet.pk))
    # Without an account, the link was this visitor's only right.
    if not access.may_edit(request, sheet := sheet_or_404(code)):
        access.grant(request, sheet)
    messages.success(request, _("Les anciens liens ne fonctionnent plus."))
    return redirect("scoring:settings", code)


@endpoint(FORM, ON_SHEET)
def delete(request: HttpRequest, code: str) -> HttpResponse:
    sheet = editable_sheet(request, code)
    if request.method != "POST":
        question = questions.deleting(sheet, has_club=bool(clubs().standing_of(request, sheet)))
        return ask(request, question, back=sheet.get_absolute_url())
    try:
        services.delete_sheet(sheet=sheet, by=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("scoring:sheet", code)
    messages.success(request, _("La feuille est supprimée."))
    return redirect("scoring:home")


@endpoint(READ, ON_SHEET, cache=NEVER, limit="documents")
@slow_download
def picture(request: HttpRequest, code: str) -> HttpResponse:
    sheet = sheet_or_404(code)
    try:
        content = pictures.sheet_picture(sheet)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(sheet)
    disposition = f'attachment; filename="reterra-{sheet.played_on.isoformat()}.png"'
    return HttpResponse(content, content_type="image/png", headers={"Content-Disposition": disposition})


@endpoint(READ)
def help_page(request: HttpRequest) -> HttpResponse:
    example, rules = notation.parse(EXAMPLE), wording.line_rules()
    context = {
        "lines": [(line, name, rules[line]) for line, name in wording.line_names().items()],
        "example": EXAMPLE,
        "drawing": drawing(example, score(example)),
        "categories": buildings.categories(),
        "cards": buildings.all_cards(),
    }
    return render(request, "scoring/help.html", context)
