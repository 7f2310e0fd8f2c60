"""Running an event: the roll call, rounds, the clock, and who sits where."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, WRITE, endpoint
from cards.toolkit.forms import posted, refusals_in, saving
from cards.toolkit.refusals import Conflict, Refusal
from games.clubs.access import Visit, one_of
from games.clubs.forms.events import NEW_TABLE, ArrivalForm, ClockForm, DepartureForm, MoveForm, SwapForm
from games.clubs.forms.playing import NightForm, PlayersForm
from games.clubs.models import Event, EventKind
from games.clubs.selectors.events import Progress, tonight
from games.clubs.services import nights
from games.clubs.services.events import entrants, fixtures, planning, rounds, seating
from games.clubs.views.events.gates import RUNNERS
from games.clubs.views.gates import MEMBERS


@endpoint(FORM, MEMBERS, creates=True, limit="creations")
def plan_night(visit: Visit) -> HttpResponse:
    """The next round of tonight's night, which it starts if there is none."""
    return _draw_night(visit, tonight(visit.club))


@endpoint(WRITE, MEMBERS, creates=True)
def redraw(visit: Visit, pk: int) -> HttpResponse:
    drawn = one_of(visit.club.nights.filter(event__kind=EventKind.NIGHT), pk)
    progress = Progress(drawn.event)
    seated = visit.club.players.filter(night_tables__night=drawn).distinct()
    players = [*dict.fromkeys([*seated, *(progress.waiting if drawn.number == len(progress.rounds) else ())])]
    return redirect(
        nights.draw_tables(
            club=visit.club, players=players, title=drawn.title, table_size=drawn.table_size, replacing=drawn
        )
    )


@endpoint(FORM, RUNNERS, creates=True, limit="creations")
def roll_call(visit: Visit, event: Event) -> HttpResponse:
    if event.is_night:
        return _draw_night(visit, event)
    progress = Progress(event)
    if progress.rounds and visit.request.method != "POST":
        return redirect(event.url("event_players"))
    form = PlayersForm(posted(visit.request), visit.club, _ticked(visit, progress))
    form.fields["players"].label = _("Qui joue ?") if event.is_fixtures else _("Qui est là ?")
    if form.is_valid():
        with saving(form):
            entrants.call_roll(event=event, players=form.chosen())
        with refusals_in(form):
            if not form.errors and "later" not in visit.request.POST:
                if event.is_fixtures:
                    fixtures.draw_matchdays(event=event)
                else:
                    rounds.draw_next_round(event=event, after=0)
            if not form.errors:
                return redirect(event)
    return visit.render("events/roll_call", form=form, event=event)


@endpoint(WRITE, RUNNERS)
def run(visit: Visit, event: Event) -> HttpResponse:
    """`round` is the latest that the page showed, so that a second tap or a second organiser changes nothing."""
    data = visit.request.POST
    act, seen = data.get("act"), data.get("round", "")
    number = int(seen) if seen.isascii() and seen.isdigit() and len(seen) < 5 else None
    if act == "next" and event.kind == EventKind.TOURNAMENT:
        rounds.draw_next_round(event=event, after=number)
    elif act == "cancel" and number and event.kind != EventKind.FIXTURES:
        rounds.cancel_round(event=event, number=number)
    elif act == "clock" and (clock := ClockForm(data)).is_valid():
        rounds.set_clock(event=event, **clock.cleaned_data)
    elif act == "clock":
        raise Refusal(_("Indiquez une durée de 0 à %(count)d minutes.") % {"count": rounds.LONGEST_CLOCK})
    elif act == "table":
        seating.form_table(event=event)
    elif act in {"end", "reopen"}:
        planning.end_event(event=event, is_ended=act == "end")
    return redirect(event)


@endpoint(FORM, RUNNERS, limit="additions")
def players(visit: Visit, event: Event) -> HttpResponse:
    progress, act = Progress(event), visit.request.POST.get("act")
    acts: dict[str, tuple[Any, Callable[[Event, Any], str]]] = {
        "arrival": (ArrivalForm, _arrive),
        "departure": (DepartureForm, _leave),
        "swap": (SwapForm, _swap),
        "move": (MoveForm, _move),
    }
    forms = {name: made(visit.request.POST if act == name else None, progress) for name, (made, _do) in acts.items()}
    if act in acts and forms[act].is_valid():
        with saving(forms[act]):
            return visit.done(acts[act][1](event, forms[act]), "event", event.pk)
    return visit.render("events/players", event=event, progress=progress, **forms)


def _ticked(visit: Visit, progress: Progress | None) -> list[int]:
    if "tous" in visit.request.GET:
        return list(visit.club.players.filter(is_active=True).values_list("pk", flat=True))
    coming = (progress.present if progress.rounds else progress.expected) if progress else []
    return [player.pk for player in coming or filter(None, [visit.player])]


def _draw_night(visit: Visit, event: Event | None) -> HttpResponse:
    progress = Progress(event) if event else None
    latest = progress.current.round if progress and progress.current else None
    initial = {"title": latest.title_id, "table_size": latest.table_size} if latest else {}
    form = NightForm(posted(visit.request), visit.club, _ticked(visit, progress), **initial)
    count = len(progress.rounds) if progress else 0
    if form.is_valid():
        chosen = form.cleaned_data
        # Outside a transaction: seating a full hall takes a moment, and games must not wait for it.
        with refusals_in(form):
            if visit.request.POST.get("round", str(count)) != str(count):
                raise Conflict(_("Quelqu’un vient de former les tables. Validez de nouveau pour un tour de plus."))
            drawn = nights.draw_tables(
                club=visit.club,
                players=form.chosen(),
                title=chosen["title"],
                table_size=chosen["table_size"],
                event=event,
            )
            return redirect(drawn)
    return visit.render("plan_night", form=form, event=event, round_count=count)


def _arrive(event: Event, form: ArrivalForm) -> str:
    player, wanted = form.chosen(), form.cleaned_data["table"]
    if event.is_fixtures and event.rounds.exists():
        matches = fixtures.enter_late(event=event, player=player)
        return _("%(name)s joue le championnat. Matchs à venir : %(count)d.") % {"name": player, "count": matches}
    entrants.arrive(event=event, player=player)
    if wanted and player in Progress(event).waiting:
        if wanted == NEW_TABLE:
            seating.form_table(event=event)
        else:
            seating.seat_player(event=event, player=player, table=form.tables[wanted].table)
    return _where(event, player)


def _leave(event: Event, form: DepartureForm) -> str:
    player = form.cleaned_data["player"]
    forfeited = Progress(event).forfeited_by_leaving(player)
    entrants.leave(event=event, player=player)
    if forfeited:
        told = _("%(name)s ne joue plus : forfait à la table %(number)d. Ses autres résultats restent.")
        return told % {"name": player, "number": forfeited.table.number}
    return _("%(name)s ne joue plus. Ses résultats restent.") % {"name": player}


def _swap(event: Event, form: SwapForm) -> str:
    one, other = form.cleaned_data["one"], form.cleaned_data["other"]
    seating.swap_players(event=event, one=one, other=other, seen=form.cleaned_data["seen"].split())
    return f"{_where(event, one)} {_where(event, other)}"


def _move(event: Event, form: MoveForm) -> str:
    player = form.cleaned_data["player"]
    seating.seat_player(event=event, player=player, table=form.tables[form.cleaned_data["table"]].table)
    return _where(event, player)


def _where(event: Event, player: Any) -> str:
    current = Progress(event).current
    if current and (state := current.table_of(player)) and player in state.playing:
        return _("%(name)s est à la table %(number)d.") % {"name": player, "number": state.table.number}
    return _("%(name)s n’a pas de table pour ce tour.") % {"name": player}
