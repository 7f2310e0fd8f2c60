"""Opening a table, or a practice game, and changing its options."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, NEVER, WRITE, endpoint
from cards.toolkit.forms import refusals_in
from cards.toolkit.refusals import Refusal
from games.accounts.guests import ensure_guest
from games.models import LONGEST_NAME, Colour, Figure, Pace, Status
from games.tables.access import viewer_of
from games.tables.forms import NewTableForm, lobby_options_form
from games.tables.kinds import KINDS, GameKind, kind_of
from games.tables.services import hosting, seating
from games.tables.views.rendering import table_or_404
from games.tables.views.seating import usual_name


def kind_or_404(key: str) -> GameKind:
    if key not in KINDS:
        raise Http404
    return KINDS[key]


@endpoint(FORM, creates=True, limit="tables")
def new_table(request: HttpRequest, kind: str) -> HttpResponse:
    game_kind = kind_or_404(kind)
    form = NewTableForm(request.POST or None, initial={"name": usual_name(request)})
    options = game_kind.options_form(request.POST or None, request=request)
    if form.is_valid() and options.is_valid():
        wanted, guest = form.cleaned_data, ensure_guest(request)
        count = (wanted["tables"] or 1) if wanted["only_hosts"] else 1
        with refusals_in(form):
            with transaction.atomic():
                chosen = options.options(wanted["pace"])
                seat = {name: wanted[name] for name in ("name", "colour", "figure")}
                seat["plays"] = not wanted["only_hosts"]
                hosts = [
                    seating.create_table(kind=kind, pace=wanted["pace"], options=chosen, guest=guest, **seat)
                    for _table in range(count)
                ]
                options.remember(guest)
            return redirect("games:hosted") if count > 1 else redirect(hosts[0].game)
    context = {"kind": game_kind, "form": form, "options": options, "colours": list(Colour), "figures": list(Figure)}
    return render(request, "games/new.html", context, status=400 if form.is_bound else 200)


@endpoint(WRITE, creates=True, limit="tables")
def practice(request: HttpRequest, kind: str) -> HttpResponse:
    game_kind, guest = kind_or_404(kind), ensure_guest(request)
    try:
        seat = hosting.start_practice(
            kind=kind,
            options=game_kind.options_form.default_options(Pace.LIVE, live_seconds=0),
            name=usual_name(request)[:LONGEST_NAME] or _("Plume"),
            guest=guest,
            automata=game_kind.practice_automata,
            level=request.POST.get("level", ""),
        )
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    return redirect(seat.game)


@endpoint(FORM, cache=NEVER, lane="games")
def table_options(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    game, host = table.game, viewer_of(request, table).host
    if host is None:
        raise PermissionDenied(_("Seul l’hôte de la table peut faire cela."))
    if game.status != Status.LOBBY:
        messages.error(request, _("La partie a déjà commencé : ses réglages ne changent plus."))
        return redirect(game)
    form = lobby_options_form(kind_of(table).options_form, game, request.POST or None, request=request)
    if form.is_valid():
        pace = form.cleaned_data["pace"]
        with refusals_in(form):
            hosting.change_options(code=code, seat_id=host.pk, pace=pace, options=form.options(pace))
            form.remember(ensure_guest(request))
            return redirect(game)
    context = {"kind": kind_of(table), "game": game, "options": form}
    return render(request, "games/options.html", context, status=400 if form.is_bound else 200)
