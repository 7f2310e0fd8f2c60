"""« Ma boîte », and the cards in play on a sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.buildings.card import Card
from cards.buildings.wording import card_title
from cards.toolkit.endpoints import FORM, NEVER, WRITE, endpoint
from cards.toolkit.forms import posted
from cards.toolkit.refusals import Conflict, Refusal
from scoring.boxes import access, services, terrains
from scoring.boxes.selectors import Offer
from scoring.models import Box, Sheet
from scoring.rules import counts
from scoring.rules.pad import Pad
from scoring.sheets import services as sheets
from scoring.views.card_forms import CardForm, all_valid, box_forms, in_play_forms, mark_of, renamed, values_of
from scoring.views.gates import ON_SHEET, WITH_BOX
from scoring.views.sheets import editable_sheet


@endpoint(FORM, ON_SHEET, cache=NEVER, creates=True, limit="additions")
def in_play(request: HttpRequest, code: str) -> HttpResponse:
    sheet = editable_sheet(request, code)
    offer = Offer.to(request, sheet)
    forms = in_play_forms(posted(request), sheet.in_play, offer)
    lineups = {mark_of(*lineup.cards): lineup for lineup in offer.lineups()}
    refusal = ""
    if request.method == "POST" and all_valid(forms):
        try:
            if "lineup" not in request.POST:
                corrected = [form.card for form in forms if form.card and form.card != form.stored]
                _put_in_play(request, sheet, [form.card for form in forms if form.card], corrected, renamed(forms))
            elif lineup := lineups.get(request.POST["lineup"]):
                _put_in_play(request, sheet, lineup.cards, (), {})
            else:
                raise Conflict(_("Ces cartes viennent d’être modifiées : choisissez de nouveau."))
            return redirect(_way_back(request, sheet))
        except Refusal as error:
            refusal = str(error)
    context = {
        "sheet": sheet,
        "forms": forms,
        "refusal": refusal,
        "has_errors": not all_valid(forms),
        "lineups": {mark: lineup for mark, lineup in lineups.items() if lineup.cards != sheet.in_play},
        "known": {mark_of(card): values_of(card) for card in offer.cards},
        "back": _way_back(request, sheet),
    }
    return render(request, "scoring/in_play.html", context)


def _put_in_play(
    request: HttpRequest, sheet: Sheet, cards: Sequence[Card], corrected: Sequence[Card], new_names: Mapping[Card, Card]
) -> None:
    before = _asked_of_pads(sheet)
    sheets.set_cards(sheet=sheet, cards=cards, by=request.user, renamed=new_names)
    if _asked_of_pads(sheet) - before:
        messages.warning(request, _("Une carte déjà comptée demande d’autres chiffres : complétez le bloc rapide."))
    try:
        if cards:
            services.remember(box=services.open_box_for(request, sheet), in_play=cards, corrected=corrected)
    except Refusal as refusal:
        messages.warning(request, _("Ces cartes ne sont gardées que sur cette feuille.") + f" {refusal}")


def _asked_of_pads(sheet: Sheet) -> set[object]:
    """What the cards that pads have counted need, beside their number of copies."""
    pads = (entry.community for entry in sheet.entries.order_by("seat") if isinstance(entry.community, Pad))
    used = (built.card.rule for pad in pads for built in pad.built)
    return {asked for rule in used if (asked := counts.counted_on_each(rule) or counts.measure_for(rule))}


def _way_back(request: HttpRequest, sheet: Sheet) -> str:
    ways = {str(entry.pk): reverse("scoring:entry", args=[sheet.code, entry.pk]) for entry in sheet.entries.all()}
    ways["bloc"] = reverse("scoring:pad", args=[sheet.code])
    return ways.get(request.GET.get("vers", ""), sheet.get_absolute_url())


@endpoint(FORM, WITH_BOX, cache=NEVER, creates=True, limit="additions")
def own(request: HttpRequest) -> HttpResponse:
    return _editing(request, access.own_box(request))


@endpoint(FORM, ON_SHEET, cache=NEVER, creates=True, limit="additions")
def shared(request: HttpRequest, code: str) -> HttpResponse:
    box = get_object_or_404(Box, code=code)
    if access.may_edit(request, box):
        return _editing(request, box)
    if request.method == "POST":
        raise PermissionDenied(_("Cette boîte n’est pas la vôtre : copiez ses cartes pour les modifier."))
    return render(request, "scoring/shared_box.html", _contents(box))


@endpoint(WRITE, ON_SHEET, creates=True, limit="additions")
def copy(request: HttpRequest, code: str) -> HttpResponse:
    source = get_object_or_404(Box, code=code)
    try:
        left_out = services.copy_into(box=services.open_own_box(request), source=source)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("scoring:shared_box", code)
    if left_out:
        text = _("Votre boîte garde ses propres valeurs pour : %(cards)s. Le reste est copié.")
        messages.warning(request, text % {"cards": ", ".join(map(card_title, left_out))})
    else:
        messages.success(request, _("Ces cartes sont dans votre boîte."))
    return redirect("scoring:home")


def _contents(box: Box | None) -> dict[str, Any]:
    return {"box": box, "played": Offer(box).played() if box and box.is_personal else []}


def _editing(request: HttpRequest, box: Box | None) -> HttpResponse:
    if box and "forget_terrains" in request.POST:
        terrains.forget(box)
        messages.success(request, _("Les terrains appris sont oubliés."))
        return redirect(request.path)
    kept, new = box_forms(posted(request), box.own_cards if box else ())
    refusal = ""
    if request.method == "POST" and all_valid([*kept, *new]):
        try:
            if _save(request, box, [*kept, *new]):
                messages.success(request, _("La boîte est enregistrée. Les feuilles déjà commencées ne changent pas."))
            return redirect(request.path)
        except Refusal as error:
            refusal = str(error)
    context = {"kept": kept, "new": new, "refusal": refusal, "has_errors": not all_valid([*kept, *new])}
    context["is_adding"] = not kept or any(form.card or form.errors for form in new)
    return render(request, "scoring/box.html", context | _contents(box))


@transaction.atomic
def _save(request: HttpRequest, box: Box | None, forms: Sequence[CardForm]) -> bool:
    faces: dict[str, Card] = {}
    for card in (form.card for form in forms if form.card):
        if faces.setdefault(card.face, card) != card:
            raise Refusal(_("« %(name)s » figure deux fois : gardez-en une seule.") % {"name": card_title(card)})
    changes = {form.stored.face: form.card for form in forms if form.stored and form.card != form.stored}
    added = [form.card for form in forms if form.card and not form.stored]
    if changes or added:
        target = box if box and not box.is_personal else services.open_own_box(request)
        services.edit_cards(box=target, changes=changes, added=added)
    return bool(changes or added)
