"""Starting something for the club: an online table, a score sheet, a club night."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted, refusals_in, saving
from cards.toolkit.refusals import Conflict
from games.accounts.guests import ensure_guest
from games.clubs.access import Visit, one_of
from games.clubs.forms.playing import ColumnsForm, NightForm, PlayersForm, TableForm
from games.clubs.models import ClubSheet, Night, NightTable, Player
from games.clubs.services import nights, sheets, tables
from games.clubs.services.locking import lock
from games.clubs.services.titles import RETERRA
from games.clubs.views.gates import MEMBERS
from games.tables.kinds import KINDS
from scoring.models import MAX_PLAYERS, MIN_PLAYERS, Sheet
from scoring.sheets.access import may_edit


def night_table(visit: Visit) -> NightTable | None:
    """The table of a club night that a form was opened from."""
    pk = visit.request.GET.get("table")
    return one_of(NightTable.objects.filter(night__club=visit.club), pk) if pk else None


def ticked_for(visit: Visit, table: NightTable | None) -> list[int]:
    return [player.pk for player in table.players.all()] if table else [visit.player.pk] if visit.player else []


@endpoint(FORM, MEMBERS, creates=True, limit="tables")
def open_table(visit: Visit, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    request, table = visit.request, night_table(visit)
    form = TableForm(posted(request), visit.club, ticked_for(visit, table))
    options = KINDS[kind].options_form(posted(request), request=request)
    if form.is_valid() and options.is_valid():
        guest, pace = ensure_guest(request), form.cleaned_data["pace"]
        with saving(form):
            if table and is_taken(visit, table):
                return redirect(table.night)
            seat = tables.open_table(
                club=visit.club,
                kind=kind,
                pace=pace,
                options=options.options(pace),
                players=form.chosen(),
                host=visit.player,
                host_name=str(visit.user),
                guest=guest,
            )
            options.remember(guest)
            if table:
                nights.play_online(table=table, game=seat.game)
            return redirect(seat.game)
    return visit.render("open_table", form=form, options=options, kind=KINDS[kind])


@endpoint(FORM, MEMBERS, creates=True, limit="creations")
def open_sheet(visit: Visit) -> HttpResponse:
    table = night_table(visit)
    form = PlayersForm(posted(visit.request), visit.club, ticked_for(visit, table))
    if form.is_valid():
        with saving(form):
            if table and is_taken(visit, table):
                return redirect(table.sheet or table.night)
            sheet = sheets.start_club_sheet(club=visit.club, players=form.chosen(), by=visit.user)
            if table:
                nights.score_on_sheet(table=table, sheet=sheet)
            return redirect(sheet.edit_url())
    return visit.render("open_sheet", form=form)


@endpoint(FORM, MEMBERS)
def columns(visit: Visit, code: str) -> HttpResponse:
    sheet = get_object_or_404(Sheet, code=code, read_only=False)
    link = ClubSheet.objects.filter(sheet=sheet).first()
    if not may_edit(visit.request, sheet) or (link and link.club_id != visit.club.pk):
        raise Http404
    form = ColumnsForm(posted(visit.request), visit.club, sheet)
    if form.is_valid():
        with saving(form):
            sheets.attach_sheet(club=visit.club, sheet=sheet, players=list(form.cleaned_data.values()), by=visit.user)
            return redirect(sheet)
    return visit.render("columns", form=form, sheet=sheet)


@endpoint(FORM, MEMBERS, creates=True, limit="creations")
def plan_night(visit: Visit) -> HttpResponse:
    """Tonight's latest draw, if there is one, fills the form in: the next round has mostly the same people."""
    club = visit.club
    latest = club.nights.filter(day=timezone.localdate()).first()
    present = [player.pk for player in _present(latest)] if latest else ticked_for(visit, None)
    initial = {"title": latest.title_id, "table_size": latest.table_size} if latest else {}
    form = NightForm(posted(visit.request), club, present, **initial)
    if form.is_valid():
        chosen = form.cleaned_data
        # Outside a transaction: seating a full hall takes a moment, and games must not wait for it.
        with refusals_in(form):
            night = nights.draw_tables(
                club=club, players=form.chosen(), title=chosen["title"], table_size=chosen["table_size"]
            )
            return redirect(night)
    return visit.render("plan_night", form=form)


@endpoint(READ, MEMBERS)
def night(visit: Visit, pk: int) -> HttpResponse:
    drawn = one_of(visit.club.nights.select_related("title"), pk)
    kind = drawn.title.kind if drawn.title else None
    rows = []
    for table in drawn.tables.select_related("game", "sheet", "play").prefetch_related("players"):
        size = len(table.players.all())
        online = [
            each for key, each in KINDS.items() if kind in {None, key} and each.min_players <= size <= each.max_players
        ]
        rows.append((table, online, kind in {None, RETERRA} and MIN_PLAYERS <= size <= MAX_PLAYERS))
    return visit.render("night", night=drawn, rows=rows, is_started=any(table.is_started for table, *_rest in rows))


@endpoint(WRITE, MEMBERS, creates=True)
def redraw(visit: Visit, pk: int) -> HttpResponse:
    drawn = one_of(visit.club.nights.all(), pk)
    if any(table.is_started for table in drawn.tables.all()):
        raise Conflict(_("Une table a déjà commencé. Lancez plutôt le tour suivant."))
    return redirect(
        nights.draw_tables(
            club=visit.club, players=_present(drawn), title=drawn.title, table_size=drawn.table_size, replacing=drawn
        )
    )


def _present(drawn: Night) -> list[Player]:
    return list(Player.objects.filter(night_tables__night=drawn).distinct())


def is_taken(visit: Visit, table: NightTable) -> bool:
    """Two people of one table may tap at once."""
    lock(visit.club)
    table.refresh_from_db()
    return table.is_started
