"""Starting something for the club: an online table or a score sheet."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from cards.toolkit.endpoints import FORM, endpoint
from cards.toolkit.forms import posted, saving
from games.accounts.guests import ensure_guest
from games.clubs.access import Visit, one_of
from games.clubs.forms.playing import ColumnsForm, PlayersForm, TableForm
from games.clubs.models import ClubSheet, EventKind, NightTable
from games.clubs.services import nights, sheets, tables
from games.clubs.services.locking import lock
from games.clubs.views.gates import MEMBERS
from games.tables.kinds import KINDS
from scoring.models import Sheet
from scoring.sheets.access import may_edit


def night_table(visit: Visit) -> NightTable | None:
    """The table of a club night that a form was opened from."""
    pk = visit.request.GET.get("table")
    tables = NightTable.objects.filter(night__club=visit.club, night__event__kind=EventKind.NIGHT)
    return one_of(tables, pk) if pk else None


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


def is_taken(visit: Visit, table: NightTable) -> bool:
    """Two people of one table may tap at once."""
    lock(visit.club)
    table.refresh_from_db()
    return table.is_started
