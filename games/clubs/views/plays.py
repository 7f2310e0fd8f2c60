"""Results: listing, noting, correcting, deleting."""

from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted, saving
from cards.toolkit.pagination import page_of
from cards.toolkit.refusals import Conflict
from cards.toolkit.submissions import KEY_FIELD
from games.clubs import wording
from games.clubs.access import Visit, one_of
from games.clubs.forms.corrections import CorrectionForm
from games.clubs.forms.results import ResultForm
from games.clubs.models import NightTable, Play, Source
from games.clubs.selectors import plays as selectors
from games.clubs.selectors.players import Record
from games.clubs.services import nights, plays
from games.clubs.services.locking import lock
from games.clubs.views.gates import MEMBERS, READERS
from games.clubs.views.playing import is_taken, night_table, ticked_for
from games.clubs.views.standings import filters

PAGE = 20


class Earlier(NamedTuple):
    question: str
    play: Play | None
    url: str


@endpoint(READ, READERS)
def listing(visit: Visit) -> HttpResponse:
    view, asked, roster = visit.view(), visit.request.GET, visit.club.players.all()
    context: dict[str, Any] = filters(visit, view)
    if asked.get("joueur"):
        record = Record(view, one_of(roster, asked["joueur"]), for_rating="cote" in asked)
        against = one_of(roster, asked["contre"]) if asked.get("contre") else None
        ids = record.play_ids(only_wins="victoires" in asked, against=against)
        page: Any = page_of(visit.request, ids, PAGE)
        kept = [(name, asked[name]) for name in ("joueur", "contre", "victoires", "cote") if name in asked]
        context |= {"shown": record.shown(list(page)), "record": record, "against": against, "kept": kept}
    else:
        found = selectors.with_seats(selectors.newest_first(view.points_scope.plays()))
        page = page_of(visit.request, found, PAGE)
        context["shown"] = [selectors.show(play, view.points_scope.counting.scale) for play in page]
    return visit.render("plays", page=page, **context)


@endpoint(READ, READERS)
def detail(visit: Visit, pk: int) -> HttpResponse:
    readable = visit.club.plays.all() if visit.is_member else visit.club.plays.filter(removed="", counts=True)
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
        may_restore=visit.may_restore(play),
        journal=selectors.journal_lines(visit.club, play.changes.select_related("by")[:50]) if visit.is_member else [],
    )


@endpoint(FORM, MEMBERS, creates=True, limit="additions")
def record(visit: Visit) -> HttpResponse:
    club, table = visit.club, night_table(visit)
    ticked, title = ticked_for(visit, table), table.night.title_id if table else None
    if like := visit.request.GET.get("comme"):
        last = one_of(club.plays.all(), like)
        ticked, title = [seat.player_id for seat in last.participations.all() if seat.player_id], last.title_id
    form = ResultForm(posted(visit.request), club, ticked=ticked, title=title)
    earlier = None
    if form.is_valid():
        with saving(form):
            lock(club)
            outcome, key = form.outcome(), form.cleaned_data["key"]
            play, key = plays.sent_before(club, outcome, key)
            is_free = table is not None and not is_taken(visit, table)
            if not play:
                if "again" not in form.data and (earlier := _earlier(visit, form, outcome, None if is_free else table)):
                    raise Conflict(earlier.question)
                play = plays.record_play(club=club, outcome=outcome, key=key, by=visit.user)
                if table and is_free:
                    nights.note_result(table=table, play=play)
            if table:
                return visit.done(_("C’est noté."), "night", table.night_id)
            return visit.done(_("C’est noté."), "play", play.pk)
    first = earlier.play if earlier else None
    return visit.render(
        "record",
        form=form,
        earlier=earlier,
        stored=_as_stored(first) if first and not first.removed else None,
        may_correct=first and visit.may_correct(first),
    )


@endpoint(FORM, MEMBERS)
def correct(visit: Visit, pk: int) -> HttpResponse:
    play = _own_play(visit, pk)
    if play.source == Source.SHEET and play.sheet:
        return redirect(visit.club.url("columns", play.sheet.code))
    form, stored = CorrectionForm(posted(visit.request), play), None
    if form.is_valid():
        with saving(form):
            plays.correct_play(play=play, outcome=form.outcome(), by=visit.user, seen=form.seen)
            return visit.done(_("Le résultat est corrigé, et les classements avec lui."), "play", pk)
        if form.seen != play.revision:
            # Shown the other correction, the writer may replace it.
            form.data, stored = form.data.copy(), _as_stored(play)
            form.data["seen"] = play.revision
    return visit.render("record", form=form, play=play, stored=stored)


@endpoint(WRITE, MEMBERS)
def delete(visit: Visit, pk: int) -> HttpResponse:
    plays.delete_play(play=_own_play(visit, pk), by=visit.user)
    return visit.done(_("Ce résultat ne compte plus."), "play", pk)


@endpoint(WRITE, MEMBERS)
def restore(visit: Visit, pk: int) -> HttpResponse:
    play = _own_play(visit, pk)
    if play.removed and not visit.may_restore(play):
        raise PermissionDenied(_("Vous ne pouvez pas rétablir ce résultat."))
    plays.restore_play(play=play, by=visit.user)
    return visit.done(_("Ce résultat compte de nouveau."), "play", pk)


@endpoint(READ, MEMBERS)
def journal(visit: Visit) -> HttpResponse:
    page = page_of(visit.request, visit.club.changes.select_related("by"), PAGE)
    return visit.render("journal", page=page, journal=selectors.journal_lines(visit.club, page))


def _earlier(visit: Visit, form: ResultForm, outcome: plays.Outcome, taken: NightTable | None) -> Earlier | None:
    """What a new result may be a second version of."""
    known = visit.club.plays.all()
    # With a submission key, this question has been asked on the way here.
    if KEY_FIELD not in form.data and (first := known.filter(source=Source.FORM, key=form.cleaned_data["key"]).first()):
        question = _(
            "Ce formulaire a déjà servi à noter un résultat : celui-ci n’est pas enregistré. Est-ce une autre partie ?"
        )
        return Earlier(question, first, first.get_absolute_url())
    if taken and (first := taken.play) and not first.removed:
        question = _("Cette table a déjà un résultat : le vôtre n’est pas enregistré. Est-ce une autre partie ?")
        return Earlier(question, first, first.get_absolute_url())
    if taken:
        question = _(
            "Cette table joue en ligne ou sur une feuille : son résultat arrivera seul. Est-ce une autre partie ?"
        )
        return Earlier(question, None, taken.night.get_absolute_url())
    if first := plays.twin_of(visit.club, outcome):
        question = _("Une partie identique est déjà notée ce jour-là. En avez-vous joué une autre ?")
        return Earlier(question, first, first.get_absolute_url())
    return None


def _as_stored(play: Play) -> dict[str, Any] | None:
    return selectors.named(plays.record_of(play), dict(play.club.players.values_list("pk", "name")))


def _own_play(visit: Visit, pk: int) -> Play:
    play = one_of(visit.club.plays.all(), pk)
    if not visit.may_correct(play):
        raise PermissionDenied(_("Seuls les organisateurs et la personne qui l’a noté peuvent changer ce résultat."))
    return play
