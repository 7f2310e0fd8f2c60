"""A table's one result: noted by an organiser, reported by its players, or brought by its sheet or online game."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import Enum, auto

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.accounts.models import Guest, User
from games.clubs.models import ClubSheet, ClubTable, EventTable, Objection, Play, Player, Source, Title
from games.clubs.rules.results import Finish, Report
from games.clubs.selectors.events import TableState
from games.clubs.selectors.veillees import VEILLEE
from games.clubs.services import plays, sheets, tables
from games.clubs.services.events.locking import lock_table
from games.clubs.services.titles import RETERRA
from games.models import Game, Pace, Status
from games.tables.kinds import KINDS, GameKind
from scoring.models import MAX_PLAYERS, MIN_PLAYERS, Sheet


class Reported(Enum):
    RECORDED = auto()
    AGREED = auto()
    DISPUTED = auto()


def outcome_at(table: EventTable, reports: Mapping[Player, Report], title: Title | None = None) -> plays.Outcome:
    """A table's play starts with its round."""
    drawn = table.night
    if not (title := drawn.title or title):
        raise Refusal(_("Choisissez un jeu, ou écrivez son nom."))
    outcome = plays.outcome_of(title=title, day=min(drawn.day, timezone.localdate()), reports=reports)
    start = timezone.localtime(drawn.drawn_at, timezone.get_default_timezone()) if drawn.drawn_at else None
    return replace(outcome, time=_to_the_second(start)) if start and start.date() == outcome.day else outcome


def version_of(state: TableState) -> str:
    """Changes with the table's result."""
    forfeits = ",".join(str(player.pk) for player in state.forfeits)
    return f"{state.play.pk}.{state.play.revision}" if state.play else f"-{forfeits}"


@transaction.atomic
def record_result(
    *,
    table: EventTable,
    outcome: plays.Outcome | None,
    forfeits: Collection[Player] = (),
    by: User | None = None,
    replacing: str | None = None,
) -> Play | None:
    """With an organiser's authority. No outcome means that fewer than two played.

    The same result again changes nothing. Another is refused, unless `replacing` is the table's `version_of`.
    """
    state = lock_table(table)
    _check_players(state, outcome, forfeits)
    if state.table.is_ruled or not (state.play and outcome and _stored(state.play) == _told(outcome)):
        is_same = not state.play and not outcome and set(forfeits) == set(state.forfeits)
        if state.is_settled and not is_same and replacing != version_of(state):
            raise Conflict(_("Cette table a déjà un autre résultat."), code="other_result")
        _write(state, outcome, by)
    elif replacing is None:
        return state.play
    state.table.forfeits.set(forfeits)
    state.table.objections.all().delete()
    EventTable.objects.filter(pk=table.pk).update(reporter=None)
    return state.table.play


@transaction.atomic
def note_forfeits(*, table: EventTable, forfeits: Collection[Player]) -> None:
    """Before the table plays, so that the others can report, or open a sheet or a game, without them."""
    state = lock_table(table)
    if state.is_started:
        raise Conflict(_("Cette table a déjà commencé."))
    state.table.forfeits.set([player for player in state.players if player in forfeits])


@transaction.atomic
def report_result(*, table: EventTable, outcome: plays.Outcome, player: Player, by: User | None = None) -> Reported:
    """The first report is the result, which its author may mend until another player has spoken.

    A report that differs waits for an organiser.
    """
    state = lock_table(table)
    if player not in state.playing:
        raise Conflict(_("Vous n’êtes plus à cette table."))
    _check_players(state, outcome, state.forfeits)
    table, is_author = state.table, state.table.reporter_id == player.pk
    if is_closed_to_players(state):
        raise Conflict(_("Ce tour est clos : seul un organisateur peut encore changer ce résultat."))
    if not state.play or is_author:
        _write(state, outcome, by)
        EventTable.objects.filter(pk=table.pk).update(reporter=player)
        return Reported.RECORDED
    EventTable.objects.filter(pk=table.pk).update(reporter=None)
    if _agree(_stored(state.play), _told(outcome)):
        table.objections.filter(by=player).delete()
        return Reported.AGREED
    ends = sorted(_told(outcome).items(), key=lambda pair: pair[1].place)
    rows = [{"player": pk, "place": end.place, "won": end.won, "score": end.score} for pk, end in ends]
    table.objections.update_or_create(by=player, defaults={"rows": rows})
    return Reported.DISPUTED


def is_closed_to_players(state: TableState) -> bool:
    """Once it has a result and the next round has begun. The results of fixtures come from their games."""
    if state.event.is_fixtures:
        return True
    later = state.event.rounds.filter(number__gt=state.table.night.number, day__lte=timezone.localdate())
    return state.is_settled and (state.event.is_ended or later.exists())


@transaction.atomic
def settle(*, table: EventTable, upheld: Objection | None, by: User | None = None) -> None:
    """End a disagreement, for one objection or for the result as it stands."""
    state = lock_table(table)
    if upheld and state.play:
        if not (upheld := next((each for each in state.objections if each == upheld), None)):
            raise Conflict(_("Ce désaccord est déjà tranché."))
        players = {player.pk: player for player in state.players}
        seats = [
            plays.Seated(players.get(row["player"]), Finish(row["place"], row["won"], row["score"]))
            for row in upheld.rows
        ]
        outcome = plays.Outcome(state.play.title, state.play.day, seats)
        _check_players(state, outcome, state.forfeits)
        _write(state, outcome, by)
    state.table.objections.all().delete()


@transaction.atomic
def reset_table(*, table: EventTable, by: User | None = None) -> None:
    """Its result is deleted, and its sheet or unfinished game goes on outside the club."""
    state = lock_table(table)
    table = state.table
    if state.play:
        plays.delete_play(play=state.play, by=by)
    plays.retire_deleted_result(table=table)
    ClubSheet.objects.filter(sheet=table.sheet_id or 0).delete()
    ClubTable.objects.filter(game=table.game_id or 0).exclude(game__status=Status.FINISHED).delete()
    EventTable.objects.filter(pk=table.pk).update(play=None, sheet=None, game=None, reporter=None, is_ruled=False)
    table.objections.all().delete()


def online_kinds(state: TableState) -> list[GameKind]:
    """A veillée is for the whole room, and gives a table no result."""
    title, size = state.table.night.title, len(state.playing)
    fitting = [kind for kind in KINDS.values() if kind.min_players <= size <= kind.max_players]
    return [kind for kind in fitting if kind.key != VEILLEE and (not title or title.kind == kind.key)]


def takes_a_sheet(state: TableState) -> bool:
    title = state.table.night.title
    return (not title or title.kind == RETERRA) and MIN_PLAYERS <= len(state.playing) <= MAX_PLAYERS


@transaction.atomic
def open_sheet(*, table: EventTable, by: User | None = None) -> Sheet:
    """Two people of one table who tap at once get one sheet."""
    state = lock_table(table)
    if state.table.sheet:
        return state.table.sheet
    _require_free(state, is_possible=takes_a_sheet(state))
    sheet = sheets.start_club_sheet(club=state.event.club, players=state.playing, by=by)
    plays.retire_deleted_result(table=table)
    EventTable.objects.filter(pk=table.pk).update(sheet=sheet, game=None, play=None)
    return sheet


@transaction.atomic
def open_online(
    *,
    table: EventTable,
    kind: str,
    host: Player | None,
    host_name: str = "",
    guest: Guest | None = None,
    pace: str = Pace.LIVE,
) -> Game:
    """With the game's default options, which its host may change before it starts."""
    state = lock_table(table)
    if state.table.game and not state.table.game.abandoned:
        return state.table.game
    _require_free(state, is_possible=kind in [each.key for each in online_kinds(state)])
    seat = tables.open_table(
        club=state.event.club,
        kind=kind,
        pace=pace,
        options=KINDS[kind].options_form.default_options(pace),
        players=state.playing,
        host=host,
        host_name=host_name,
        guest=guest,
    )
    plays.retire_deleted_result(table=table)
    EventTable.objects.filter(pk=table.pk).update(game=seat.game, play=None)
    return seat.game


def _require_free(state: TableState, *, is_possible: bool) -> None:
    if state.is_started or state.is_settled:
        raise Conflict(_("Cette table a déjà commencé."))
    if not is_possible or state.event.is_fixtures:
        raise Refusal(_("Ce jeu ne se joue pas ainsi, ou pas à ce nombre de joueurs."))


def _check_players(state: TableState, outcome: plays.Outcome | None, forfeits: Collection[Player]) -> None:
    named = [seat.player for seat in outcome.seats] if outcome else [p for p in state.players if p not in forfeits][:1]
    if len(named) + len(forfeits) != len(state.players) or {*named, *forfeits} != set(state.players):
        reason = _("Le résultat doit nommer les joueurs de cette table, et eux seuls : %(names)s.")
        raise Refusal(reason % {"names": ", ".join(map(str, state.playing))}, code="wrong_players")
    if outcome and (title := state.table.night.title) and outcome.title != title:
        raise Refusal(_("Cette table joue à « %(game)s ».") % {"game": title}, code="wrong_game")


def _write(state: TableState, outcome: plays.Outcome | None, by: User | None) -> None:
    table, play, event = state.table, state.play, state.event
    if (state.is_started and not play) or (play and play.source == Source.SHEET and play.sheet_id):
        reason = _("Cette table joue en ligne ou sur une feuille de score : son résultat vient de là.")
        raise Conflict(reason, code="other_result")
    if play and outcome and not table.is_ruled:
        details = {seat.player_id: seat.details for seat in play.participations.all()}
        seats = [seat._replace(details=details.get(seat.player.pk)) for seat in outcome.seats if seat.player]
        plays.correct_play(play=play, outcome=replace(outcome, seats=seats, day=play.day, time=play.time), by=by)
        return
    if play:
        plays.delete_play(play=play, by=by)
    plays.retire_deleted_result(table=table)
    # Whoever records a play may correct it on the club's pages, which in a tournament is for organisers.
    recorder = by if event.is_night else None
    table.play = None
    if outcome:
        table.play = plays.record_play(club=event.club, outcome=outcome, by=recorder, counts=event.counts)
    EventTable.objects.filter(pk=table.pk).update(play=table.play, game=None, is_ruled=False)


def _told(outcome: plays.Outcome) -> dict[int | None, Finish]:
    return {seat.player.pk if seat.player else None: seat.finish for seat in outcome.seats}


def _stored(play: Play) -> dict[int | None, Finish]:
    return {seat.player_id: Finish(seat.place, seat.won, seat.score, seat.team) for seat in play.participations.all()}


def _agree(one: Mapping[int | None, Finish], other: Mapping[int | None, Finish]) -> bool:
    """On the places, and on the scores that both give."""
    return one.keys() == other.keys() and all(
        end.place == other[player].place and len({end.score, other[player].score} - {None}) < 2
        for player, end in one.items()
    )


def _to_the_second(moment: datetime.datetime) -> datetime.time:
    return moment.time().replace(microsecond=0)
