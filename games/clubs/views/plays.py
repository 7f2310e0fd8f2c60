"""Results: listing, noting, correcting, deleting."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from games.clubs import wording
from games.clubs.access import READ_WRITE, WRITE, Level, Visit, club_page, one_of
from games.clubs.forms.fields import posted, saving
from games.clubs.forms.results import ResultForm
from games.clubs.models import Action, NightTable, Play, Removal, Source
from games.clubs.selectors import plays as selectors
from games.clubs.selectors.players import Record
from games.clubs.services import plays
from games.clubs.views.playing import night_table, ticked_for
from games.clubs.views.standings import filters

PAGE = 20


@club_page(Level.READER)
def listing(visit: Visit) -> HttpResponse:
    view, asked, roster = visit.view(), visit.request.GET, visit.club.players.all()
    context: dict[str, Any] = filters(visit, view)
    if asked.get("joueur"):
        record = Record(view, one_of(roster, asked["joueur"]), for_rating="cote" in asked)
        against = one_of(roster, asked["contre"]) if asked.get("contre") else None
        ids = record.play_ids(only_wins="victoires" in asked, against=against)
        page: Any = Paginator(ids, PAGE).get_page(asked.get("page"))
        kept = [(name, asked[name]) for name in ("joueur", "contre", "victoires", "cote") if name in asked]
        context |= {"shown": record.shown(list(page)), "record": record, "against": against, "kept": kept}
    else:
        found = selectors.with_seats(selectors.newest_first(view.points_scope.plays()))
        page = Paginator(found, PAGE).get_page(asked.get("page"))
        context["shown"] = [selectors.show(play, view.points_scope.counting.scale) for play in page]
    return visit.render("plays", page=page, **context)


@club_page(Level.READER)
def detail(visit: Visit, pk: int) -> HttpResponse:
    readable = visit.club.plays.all() if visit.is_member else visit.club.plays.filter(removed="")
    play = one_of(selectors.with_seats(readable), pk)
    seasons = selectors.seasons_of(play)
    shown = selectors.show(play, seasons[0].scale if seasons else None)
    labels = wording.detail_labels(play.title.kind)
    known = [sitter.seat for sitter in shown.sitters if sitter.seat.details]
    details = [(label, [(seat.details or {}).get(name) for seat in known]) for name, label in labels.items()]
    return visit.render(
        "play",
        play=play,
        shown=shown,
        seasons=seasons,
        detailed=known,
        details=details,
        has_guests=any(not sitter.seat.player for sitter in shown.sitters),
        may_correct=visit.may_correct(play),
        may_restore=_may_restore(visit, play),
        journal=selectors.journal_lines(visit.club, play.changes.select_related("by")[:50]) if visit.is_member else [],
    )


@club_page(Level.MEMBER, READ_WRITE)
def record(visit: Visit) -> HttpResponse:
    club, table, twin = visit.club, night_table(visit), None
    ticked, title = ticked_for(visit, table), table.night.title_id if table else None
    if like := visit.request.GET.get("comme"):
        last = one_of(club.plays.all(), like)
        ticked, title = [seat.player_id for seat in last.participations.all() if seat.player_id], last.title_id
    form = ResultForm(posted(visit.request), club, ticked=ticked, title=title)
    if form.is_valid():
        with saving(form):
            outcome, key = form.outcome(), form.cleaned_data["key"]
            twin = None if "again" in form.data else plays.twin_of(club, outcome)
            if twin and twin.key != key:
                raise Conflict(_("Une partie identique est déjà notée ce jour-là. En avez-vous joué une autre ?"))
            play = plays.record_play(club=club, outcome=outcome, key=key, by=visit.user)
            if table:
                NightTable.objects.filter(pk=table.pk).update(play=play)
                return visit.done(_("C’est noté."), "night", table.night_id)
            return visit.done(_("C’est noté."), "play", play.pk)
    return visit.render("record", form=form, twin=twin)


@club_page(Level.MEMBER, READ_WRITE)
def correct(visit: Visit, pk: int) -> HttpResponse:
    play = _own_play(visit, pk)
    if play.source == Source.SHEET and play.sheet:
        return redirect(visit.club.url("columns", play.sheet.code))
    form = ResultForm(posted(visit.request), visit.club, play=play)
    if form.is_valid():
        with saving(form):
            plays.correct_play(play=play, outcome=form.outcome(), by=visit.user, seen=form.cleaned_data["seen"])
            return visit.done(_("Le résultat est corrigé, et les classements avec lui."), "play", pk)
        # The writer has now been told of the other correction.
        form.data = form.data.copy()
        form.data["seen"] = play.revision
    return visit.render("record", form=form, play=play)


@club_page(Level.MEMBER, WRITE)
def delete(visit: Visit, pk: int) -> HttpResponse:
    plays.delete_play(play=_own_play(visit, pk), by=visit.user)
    return visit.done(_("Ce résultat ne compte plus."), "play", pk)


@club_page(Level.MEMBER, WRITE)
def restore(visit: Visit, pk: int) -> HttpResponse:
    play = _own_play(visit, pk)
    if play.removed and not _may_restore(visit, play):
        raise PermissionDenied(_("Vous ne pouvez pas rétablir ce résultat."))
    plays.restore_play(play=play, by=visit.user)
    return visit.done(_("Ce résultat compte de nouveau."), "play", pk)


@club_page(Level.MEMBER)
def journal(visit: Visit) -> HttpResponse:
    page = Paginator(visit.club.changes.select_related("by"), PAGE).get_page(visit.request.GET.get("page"))
    return visit.render("journal", page=page, journal=selectors.journal_lines(visit.club, page))


def _own_play(visit: Visit, pk: int) -> Play:
    play = one_of(visit.club.plays.all(), pk)
    if not visit.may_correct(play):
        raise PermissionDenied(_("Seuls les organisateurs et la personne qui l’a noté peuvent changer ce résultat."))
    return play


def _may_restore(visit: Visit, play: Play) -> bool:
    """An unfinished sheet comes back by itself, and a member does not undo an organiser's deletion."""
    if not play.removed or (play.removed == Removal.BY_SOURCE and play.sheet_id) or not visit.may_correct(play):
        return False
    return (
        visit.organises
        or play.changes.filter(action=Action.DELETED).values_list("by", flat=True).first() == visit.user.pk
    )
