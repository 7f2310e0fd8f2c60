"""One table of an event: starting it, and its result."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.confirming import Question
from cards.toolkit.endpoints import FORM, WRITE, endpoint
from cards.toolkit.forms import posted, saving
from cards.toolkit.refusals import Conflict
from games.accounts.guests import ensure_guest
from games.accounts.models import User
from games.clubs.access import Visit, one_of, worn_badge
from games.clubs.forms.table_results import TableResultForm
from games.clubs.models import Event, EventTable, Source
from games.clubs.selectors.events import Sitting, TableState, table_state
from games.clubs.services.events import results
from games.clubs.services.events.results import Reported
from games.clubs.views.events.gates import PARTICIPANTS


@endpoint(FORM, PARTICIPANTS, limit="additions")
def result(visit: Visit, event: Event, pk: int) -> HttpResponse:
    state = _own_table(visit, event, pk)
    table, decides, act = state.table, visit.decides(event, state.play), visit.request.POST.get("act")
    if decides and act in {"settle", "reset"}:
        return _settle(visit, state) if act == "settle" else _reset(visit, state)
    form = TableResultForm(posted(visit.request), state, decides=decides)
    if form.is_valid():
        with saving(form):
            _save(visit, form, decides=decides)
            return _back(table)
        # Shown the other result, the writer may replace it.
        form.data = visit.request.POST.copy()
        form.data["seen"] = results.version_of(state)
    players = {player.pk: player for player in state.players}
    versions = [
        (each, [Sitting(players.get(row["player"]), row["place"], row["score"], row["won"]) for row in each.rows])
        for each in state.objections
    ]
    is_elsewhere = state.play.source == Source.SHEET and state.play.sheet_id if state.play else state.is_started
    return visit.render(
        "events/table",
        event=event,
        state=state,
        table=table,
        form=form,
        decides=decides,
        versions=versions,
        is_elsewhere=is_elsewhere,
        is_closed=not decides and results.is_closed_to_players(state),
        resetting=_resetting(),
    )


@endpoint(WRITE, PARTICIPANTS, limit="tables")
def start(visit: Visit, event: Event, pk: int) -> HttpResponse:
    """On a score sheet or online. Asked again, it leads to the same one."""
    table, kind = _own_table(visit, event, pk).table, visit.request.POST.get("online")
    if not kind:
        sheet = results.open_sheet(table=table, by=_account(visit))
        return redirect(sheet if sheet.completed_at else sheet.edit_url())
    badge = visit.badge_player and worn_badge(visit.request)
    guest = badge.guest if badge else ensure_guest(visit.request)
    return redirect(results.open_online(table=table, kind=kind, host=visit.me, host_name=str(visit.user), guest=guest))


def _own_table(visit: Visit, event: Event, pk: int) -> TableState:
    state = table_state(one_of(EventTable.objects.filter(night__event=event), pk))
    if not visit.decides(event, state.play) and visit.me not in state.playing:
        raise PermissionDenied(_("Seuls ses joueurs et les organisateurs s’occupent de cette table."))
    return state


def _save(visit: Visit, form: TableResultForm, *, decides: bool) -> None:
    if form.is_blank:
        results.note_forfeits(table=form.state.table, forfeits=form.forfeits())
        messages.success(visit.request, _("C’est noté. Cette table attend son résultat."))
        return
    table, outcome, by = form.state.table, form.outcome(), _account(visit)
    if decides:
        seen = form.cleaned_data["seen"]
        results.record_result(table=table, outcome=outcome, forfeits=form.forfeits(), by=by, replacing=seen)
    elif not outcome or not visit.me:
        raise Conflict(_("Cette table a déjà un autre résultat."))
    elif results.report_result(table=table, outcome=outcome, player=visit.me, by=by) == Reported.DISPUTED:
        messages.warning(visit.request, _("Un autre résultat est déjà noté. Un organisateur va trancher."))
        return
    messages.success(visit.request, _("C’est noté."))


def _settle(visit: Visit, state: TableState) -> HttpResponse:
    wanted = visit.request.POST.get("objection")
    upheld = next((each for each in state.objections if str(each.pk) == wanted), None)
    if wanted and not upheld:
        raise Conflict(_("Ce désaccord est déjà tranché."))
    results.settle(table=state.table, upheld=upheld, by=_account(visit))
    messages.success(visit.request, _("Le désaccord est tranché."))
    return _back(state.table)


def _reset(visit: Visit, state: TableState) -> HttpResponse:
    if visit.must_ask:
        return visit.ask(_resetting())
    results.reset_table(table=state.table, by=_account(visit))
    messages.success(visit.request, _("Cette table attend de nouveau son résultat."))
    return _back(state.table)


def _resetting() -> Question:
    lost = _("Son résultat est effacé. Sa feuille de score ou sa partie en ligne ne compte plus pour le club.")
    return Question(_("Reprendre cette table à zéro ?"), [lost], _("Reprendre à zéro"))


def _account(visit: Visit) -> User | None:
    return visit.user if visit.is_member else None


def _back(table: EventTable) -> HttpResponse:
    """To its round, or to the event if that is the round under way, so that the page follows the next one."""
    drawn = table.night
    return redirect(drawn if drawn.event.rounds.filter(number__gt=drawn.number).exists() else drawn.event)
