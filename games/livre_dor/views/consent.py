"""Nominating a text, and what its author or their parent then decides."""

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from games.demots.models import Text
from games.livre_dor.access import entries, entry_from_link, reader_of, signed_path
from games.livre_dor.forms.consent import ConsentForm, ParentForm
from games.livre_dor.models import Entry
from games.livre_dor.services import consenting, nominating
from games.livre_dor.views.reading import photo_response
from games.livre_dor.views.shared import FORM, READ, WRITE, from_htmx, go_back, page
from games.viewer import seats_of


@page(WRITE)
def nominate(request: HttpRequest, pk: int) -> HttpResponse:
    reader = reader_of(request)
    known = Q(round__game__in=seats_of(request).values("game")) | Q(seat__in=reader.held_seats)
    text = get_object_or_404(Text.objects.filter(known).select_related("seat__game", "round__card"), pk=pk)
    entry = nominating.nominate(text=text)
    is_mine = reader.held_seats.filter(pk=text.seat_id).exists()
    if from_htmx(request):
        return render(request, "livre_dor/slots/nomination.html", {"text": text, "entry": entry, "is_mine": is_mine})
    if is_mine and "offer" in request.POST:
        return redirect("livre_dor:choices", entry.key)
    return go_back(request, text.seat.game.get_absolute_url(), _("Texte proposé : son auteur décidera."))


@page(FORM)
def choices(request: HttpRequest, key: str) -> HttpResponse:
    reader = reader_of(request)
    entry = get_object_or_404(entries().filter(reader.spoken_for), key=key)
    return _decide(request, entry, recorder="" if reader.is_author(entry) else _recorder(request, entry))


@page(FORM)
def author_link(request: HttpRequest, token: str) -> HttpResponse:
    return _decide(request, entry_from_link(token, "author"), recorder="", by_link=True)


@page(FORM)
def parent_link(request: HttpRequest, token: str) -> HttpResponse:
    entry = _awaiting_parent(token)
    if "revoke" in request.POST:
        consenting.revoke_parent(entry=entry)
        return go_back(request, request.path, _("Votre accord est retiré : ce texte n’est plus public."))
    form = ParentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            consenting.record_parent(entry=entry, name=form.cleaned_data["name"], seen=request.POST.get("seen", ""))
            return go_back(request, request.path)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "livre_dor/parent.html", {"entry": entry, "form": form, "token": token})


@page(READ)
def parent_photo(request: HttpRequest, token: str) -> HttpResponse:
    return photo_response(_awaiting_parent(token).photo)


def _awaiting_parent(token: str) -> Entry:
    entry = entry_from_link(token, "parent")
    if not entry.needs_parent:
        raise Http404
    return entry


def _recorder(request: HttpRequest, entry: Entry) -> str:
    if request.user.is_authenticated:
        return str(request.user)
    seat = reader_of(request).held_seats.filter(game=entry.game_id or 0).order_by("-is_host", "pk").first()
    return str(seat or _("Anonyme"))


def _decide(request: HttpRequest, entry: Entry, *, recorder: str, by_link: bool = False) -> HttpResponse:
    table = entry.game.get_absolute_url() if entry.game and not by_link else reverse("livre_dor:home")
    if "refuse" in request.POST:
        consenting.refuse(entry=entry)
        said = _("Ce texte est retiré du livre d’or.") if entry.is_given else _("Entendu : ce texte reste à la table.")
        return _answered(request, entry, said) if from_htmx(request) else go_back(request, table, said)
    form = ConsentForm(request.POST if request.method == "POST" else None, entry=entry, for_other=bool(recorder))
    if form.is_valid():
        wishes, drop_photo = form.choices(recorded_by=recorder), form.cleaned_data.get("drop_photo", False)
        entry = consenting.give_consent(entry=entry, choices=wishes, drop_photo=drop_photo)
        said = _("Merci ! Ce texte est au livre d’or.")
        if from_htmx(request):
            return _answered(request, entry, said, given=True)
        if entry.awaits_parent:
            return redirect(request.path)
        return go_back(request, request.path if by_link else entry.get_absolute_url(), said)
    if from_htmx(request):
        return render(request, "livre_dor/_question.html", {"form": form, "unfolded": True}, status=422)
    links = {f"{holder}_path": signed_path(entry, holder) for holder in ("author", "parent")}
    return render(request, "livre_dor/choices.html", {"entry": entry, "form": form, "by_link": by_link, **links})


def _answered(request: HttpRequest, entry: Entry, message: str, *, given: bool = False) -> HttpResponse:
    return render(request, "livre_dor/_answered.html", {"entry": entry, "message": message, "given": given})
