"""Importing with a preview, and exporting."""

import shutil
from pathlib import Path

from django.contrib import messages
from django.contrib.auth import get_user
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from cards.decks import selectors, spellings
from cards.decks.exchange import columns, staging
from cards.decks.exchange.batch import Batch
from cards.decks.exchange.documents import read_lines
from cards.decks.exchange.exporting import EXTENSIONS, export_deck
from cards.decks.exchange.gathering import gather
from cards.decks.exchange.importing import import_batch, summary
from cards.decks.exchange.plan import Step, make_plan
from cards.decks.pages.common import deck_for, deck_page, shown
from cards.decks.pages.import_forms import FilesForm, LinesForm
from cards.decks.picture_store import NAME
from cards.decks.views import picture_response
from cards.history.authors import authored_by
from cards.models import Change, Deck, Kind
from cards.toolkit.endpoints import FORM, READ, endpoint
from cards.toolkit.forms import show_refusal
from cards.toolkit.pagination import page_of
from cards.toolkit.refusals import Refusal
from cards.toolkit.slow_work import run_apart, slow_download

STEPS_PER_PAGE = 100
MOST_PRESSING_FIRST = ("refused", "updated", "created", "unchanged")
# A smaller import is over before another process would have started.
APART_FROM_ROWS = 500
APART_FROM_BYTES = 100_000


@endpoint(FORM, signed_in=True, limit="creations", upload_megabytes=320)
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    deck = deck_for(request, pk, "add_card", "change_card")
    pasting = "lines" in request.POST and deck.kind == Kind.DEFI
    sent = (request.POST, request.FILES) if request.method == "POST" and not pasting else ()
    files_form, lines_form = FilesForm(*sent, kind=deck.kind), LinesForm(request.POST if pasting else None)
    form = lines_form if pasting else files_form
    if form.is_valid():
        token, folder = staging.new_folder(deck_id=deck.pk, user_id=request.user.pk)
        try:
            batch = read_lines(form.cleaned_data["lines"]) if pasting else _gather(deck, files_form, folder)
            if not batch.entries:
                raise Refusal(_("Il n’y a aucune carte là-dedans."))
            if pasting:
                # Said here, where the list is still at hand to be corrected.
                make_plan(deck, batch).check()
        except Refusal as refusal:
            staging.discard(folder)
            show_refusal(form, refusal, "lines" if pasting else "files")
        else:
            defaults = {name: form.cleaned_data.get(name) for name in ("credit", "family", "level")}
            for entry in batch.entries:
                entry.defaults |= {name: value for name, value in defaults.items() if value}
            staging.save_batch(folder, batch)
            return redirect("cards:import_preview", deck.pk, token)
    context = {
        "files_form": files_form,
        "lines_form": lines_form,
        "headings": [columns.heading(name) for name in columns.FIELDS[deck.kind]],
        "effects": spellings.listed(spellings.EFFECTS),
        "targets": spellings.listed(spellings.TARGETS),
    }
    return deck_page(request, "import", deck, context, status=400 if form.errors else 200)


def _gather(deck: Deck, form: FilesForm, folder: Path) -> Batch:
    received = folder / "received"
    received.mkdir()
    files = []
    for number, file in enumerate(form.cleaned_data["files"]):
        files.append((file.name, received / str(number)))
        with files[-1][1].open("wb") as copy:
            shutil.copyfileobj(file, copy)
    try:
        plain = all(name.lower().endswith((".csv", ".txt", ".json")) for name, _path in files)
        if plain and sum(path.stat().st_size for _name, path in files) < APART_FROM_BYTES:
            return gather(deck.kind, files, folder)
        return run_apart(gather, deck.kind, files, folder)
    finally:
        # The originals still hold where and when they were taken.
        staging.discard(received)


@endpoint(FORM, signed_in=True)
def import_preview(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    deck = deck_for(request, pk, "add_card", "change_card")
    folder = staging.folder_of(deck_id=deck.pk, user_id=request.user.pk, token=token[:40])
    batch = staging.load_batch(folder)
    if batch is None:
        messages.info(request, _("Cet import est déjà terminé, ou il a expiré."))
        return redirect(deck)
    if "cancel" in request.POST:
        staging.discard(folder)
        return redirect("cards:import", deck.pk)
    if request.method == "POST":
        try:
            return _confirm(request, deck, batch, folder)
        except Refusal as refusal:
            messages.error(request, refusal.faults[-1].message)
    plan = make_plan(deck, batch)
    steps = sorted(plan.steps, key=lambda step: MOST_PRESSING_FIRST.index(step.outcome))
    page = page_of(request, steps, STEPS_PER_PAGE)
    towns = selectors.towns()
    rows = [
        (step, shown(deck.kind, step.card, towns) if step.card else None, _thumbnail(deck, token, step))
        for step in page
    ]
    return deck_page(request, "import_preview", deck, {"plan": plan, "page": page, "rows": rows})


def _thumbnail(deck: Deck, token: str, step: Step) -> str:
    if step.entry.staged:
        return reverse("cards:import_picture", args=[deck.pk, token, step.entry.typed["picture"]])
    return reverse("cards:thumbnail", args=[step.card.picture.name]) if step.card and step.card.picture else ""


def _confirm(request: HttpRequest, deck: Deck, batch: Batch, folder: Path) -> HttpResponse:
    slow = len(batch.entries) >= APART_FROM_ROWS
    order = (deck, batch, folder, request.POST.get("seen", ""), get_user(request))
    counts = run_apart(_import, *order) if slow else _import(*order)
    staging.discard(folder)
    messages.success(request, summary(counts))
    if deck.kind == Kind.IMAGE and counts["created"] and deck.cards.filter(selectors.UNDESCRIBED).exists():
        return redirect("cards:describe", deck.pk)
    return redirect(deck)


def _import(deck: Deck, batch: Batch, folder: Path, seen: str, author: object) -> dict[str, int]:
    with authored_by(author, Change.Source.IMPORT):
        return import_batch(deck=deck, batch=batch, folder=folder, previewed=seen).counts


@endpoint(READ, signed_in=True)
def import_picture(request: HttpRequest, pk: int, token: str, name: str) -> HttpResponse:
    if not NAME.fullmatch(name):
        raise Http404
    folder = staging.folder_of(deck_id=deck_for(request, pk, "add_card").pk, user_id=request.user.pk, token=token[:40])
    return picture_response(folder / name, small=True)


@endpoint(READ, signed_in=True, limit="documents")
@slow_download
def export(request: HttpRequest, pk: int, extension: str) -> HttpResponseBase:
    deck = deck_for(request, pk, "view_card")
    if extension not in EXTENSIONS:
        raise Http404
    _token, folder = staging.new_folder(deck_id=deck.pk, user_id=request.user.pk)
    path = folder / f"{slugify(deck.name) or deck.kind}.{extension}"
    try:
        slow = extension == "zip" or deck.cards.count() >= APART_FROM_ROWS
        _count = run_apart(export_deck, deck, extension, path) if slow else export_deck(deck, extension, path)
        return FileResponse(path.open("rb"), as_attachment=True)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(deck)
    finally:
        # An open file stays readable once erased; where it cannot be erased, the sweep takes it.
        staging.discard(folder)
