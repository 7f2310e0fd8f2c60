"""Nominating a text, and what its author or their parent then decides."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit.confirming import Question, ask, must_ask
from cards.toolkit.endpoints import FORM, WRITE, endpoint
from cards.toolkit.refusals import Conflict
from games.livre_dor.access import entries, entry_from_link, reader_of, signed_path
from games.livre_dor.forms.consent import ConsentForm
from games.livre_dor.models import Entry
from games.livre_dor.services import consenting, nominating
from games.livre_dor.views.shared import BOOK, go_back, outcome_of
from games.tables.access import seats_of
from games.writing.models import Text


@endpoint(WRITE, BOOK)
def nominate(request: HttpRequest, pk: int) -> HttpResponse:
    reader = reader_of(request)
    known = Q(round__game__in=seats_of(request).values("game")) | Q(seat__in=reader.held_seats)
    text = get_object_or_404(Text.objects.filter(known).select_related("seat__game", "round__card"), pk=pk)
    entry = nominating.nominate(text=text)
    is_mine = reader.held_seats.filter(pk=text.seat_id).exists()
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "livre_dor/slots/nomination.html", {"text": text, "entry": entry, "is_mine": is_mine})
    if is_mine and "offer" in request.POST:
        return redirect("livre_dor:choices", entry.key)
    return go_back(request, text.seat.game.get_absolute_url(), _("Texte proposé : son auteur décidera."))


@endpoint(FORM, BOOK)
def choices(request: HttpRequest, key: str) -> HttpResponse:
    reader = reader_of(request)
    entry = get_object_or_404(entries().filter(reader.spoken_for), key=key)
    return _decide(request, entry, recorder="" if reader.is_author(entry) else _recorder(request, entry))


@endpoint(FORM, BOOK)
def author_link(request: HttpRequest, token: str) -> HttpResponse:
    return _decide(request, entry_from_link(token, "author"), recorder="", by_link=True)


def decide_as_author(request: HttpRequest, entry: Entry, *, back: str) -> HttpResponse:
    """For a higher app that has recognised the author by its own means."""
    return _decide(request, entry, recorder="", by_link=True, back=back)


def _recorder(request: HttpRequest, entry: Entry) -> str:
    if request.user.is_authenticated:
        return str(request.user)
    seat = reader_of(request).held_seats.filter(game=entry.game_id or 0).order_by("-is_host", "pk").first()
    return str(seat or _("Anonyme"))


def _decide(
    request: HttpRequest, entry: Entry, *, recorder: str, by_link: bool = False, back: str = ""
) -> HttpResponse:
    if "refuse" in request.POST:
        return _refuse(request, entry, by_link=by_link, back=back)
    data, uploads = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = ConsentForm(data, uploads, entry=entry, for_other=bool(recorder), with_sheet=not request.htmx)  # type: ignore[attr-defined]
    if form.is_valid():
        entry = consenting.give_consent(entry=entry, choices=form.choices(recorded_by=recorder), **form.sheet())
        if entry.asks_parent and not request.htmx:  # type: ignore[attr-defined]
            messages.add_message(request, *outcome_of(entry))
            return redirect(request.path)
        then = back or (request.path if by_link else entry.get_absolute_url())
        return _answered(request, entry, *outcome_of(entry), then=then)
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "livre_dor/_question.html", {"form": form}, status=422)
    links = {f"{holder}_path": signed_path(entry, holder) for holder in ("author", "parent")}
    context = {"entry": entry, "form": form, "by_link": by_link, "withdrawal_question": _withdrawal_question(entry)}
    return render(request, "livre_dor/choices.html", context | links | {"back": back})


def _refuse(request: HttpRequest, entry: Entry, *, by_link: bool, back: str) -> HttpResponse:
    """« Non merci » comes with the question's fields, and « Retirer du livre d’or » alone."""
    if must_ask(request):
        return ask(
            request,
            Question(_("Retirer du livre d’or"), [_withdrawal_question(entry)], _("Retirer du livre d’or")),
            back=request.path,
        )
    try:
        (consenting.decline if "signing" in request.POST else consenting.refuse)(entry=entry)
    except Conflict as conflict:
        entry.refresh_from_db()
        return _answered(request, entry, messages.WARNING, str(conflict), then=request.path)
    said = _("Ce texte est retiré du livre d’or.") if entry.is_given else _("Entendu : ce texte reste à la table.")
    table = entry.game.get_absolute_url() if entry.game and not by_link else reverse("livre_dor:home")
    return _answered(request, None, messages.SUCCESS, said, then=back or table)


def _withdrawal_question(entry: Entry) -> str:
    if entry.source and entry.source.body:
        return _(
            "Retirer ce texte du livre d’or ? Son titre et ses corrections seront effacés, et il quittera les recueils."
        )
    return _("Effacer ce texte et sa photo ? Le site n’en garde aucune copie.")


def _answered(request: HttpRequest, entry: Entry | None, level: int, message: str, *, then: str) -> HttpResponse:
    if request.htmx:  # type: ignore[attr-defined]
        context = {"entry": entry, "message": message, "level": messages.DEFAULT_TAGS[level]}
        return render(request, "livre_dor/_answered.html", context)
    messages.add_message(request, level, message)
    return go_back(request, then)
