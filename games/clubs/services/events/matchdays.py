"""What fixtures do by themselves: open each matchday's tables, and settle the matches that are not played."""

import logging
import secrets
import time
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.accounts.models import User
from games.clubs.models import Event, EventKind, EventTable, Player, Round
from games.clubs.rules.results import Report
from games.clubs.selectors.events import Progress, TableState
from games.clubs.selectors.fixtures import closing_day
from games.clubs.services import badges, plays, tables
from games.clubs.services.events import results
from games.clubs.services.events.locking import lock_event, lock_table
from games.models import Game, Pace, Seat, Status
from games.tables import quiet
from games.tables.kinds import KINDS
from games.tables.services import hosting, outages
from games.tables.services.settling import locked_table
from games.tables.table import Table

logger = logging.getLogger(__name__)
STALLED_SECONDS = 2 * 24 * 3600


def run_fixtures() -> None:
    """Never at night."""
    now = time.time()
    if quiet.waking_time(now, timezone.get_default_timezone()) > now:
        return
    seasons = Event.objects.filter(kind=EventKind.FIXTURES, is_ended=False)
    due = Round.objects.filter(event__in=seasons, is_opened=False, day__lte=timezone.localdate())
    for matchday in due.select_related("event__club").order_by("day", "pk"):
        try:
            open_matchday(matchday)
        except Exception:
            logger.exception("A matchday could not be opened")
    unfinished = Q(game__status=Status.PLAYING) | Q(game__abandoned=False, play=None)
    matches = EventTable.objects.filter(unfinished, night__event__in=seasons, is_ruled=False)
    for match in matches.select_related("night__event__club", "game").defer("game__snapshot").order_by("pk"):
        try:
            if match.game and (match.game.finished_at or _is_past_closing(match, match.game)):
                settle_unplayed(match, match.game.code)
        except Exception:
            logger.exception("A match could not be settled")


@transaction.atomic
def open_matchday(matchday: Round) -> None:
    """Whoever marks it as opened opens its tables, so that several servers open them once."""
    outages.catch_up()
    progress = lock_event(matchday.event)
    if not Round.objects.filter(pk=matchday.pk, day=matchday.day, is_opened=False).update(is_opened=True):
        return
    # A player who is erased leaves without withdrawing.
    for state in progress.rounds[matchday.number - 1].tables:
        state.table.forfeits.add(*(player for player in state.playing if player not in progress.present))
    for state in Progress(progress.event).rounds[matchday.number - 1].missing:
        try:
            open_match(table=state.table)
        except Refusal as refusal:
            # An organiser who opens it by hand is told why.
            logger.warning("Table %d of matchday %d was not opened: %s", state.table.number, matchday.pk, refusal)


@transaction.atomic
def open_match(*, table: EventTable) -> Game | None:
    """Started at once, and closed to anyone else. None if withdrawals have left too few players for the game."""
    state = lock_table(table)
    event, matchday = state.event, state.table.night
    if state.table.game and not state.table.game.abandoned:
        return state.table.game
    if state.is_settled or state.is_started:
        raise Conflict(_("Cette table a déjà commencé."))
    if not matchday.is_opened or not matchday.title:
        raise Conflict(_("Cette journée n’a pas encore commencé."))
    kind = KINDS[matchday.title.kind]
    if len(state.playing) < kind.min_players:
        _rule(state, state.playing)
        return None
    options = kind.options_form.default_options(Pace.ASYNC, async_seconds=event.decision_seconds, async_quiet=True)
    host = tables.open_table(
        club=event.club,
        kind=kind.key,
        pace=Pace.ASYNC,
        options=options,
        players=secrets.SystemRandom().sample(state.playing, len(state.playing)),
        host=None,
        host_name=str(event),
        counts=True,
    )
    Game.objects.filter(pk=host.game_id).update(is_scheduled=True, locked=True)
    badges.hand_out_seats(event.club, host.game)
    EventTable.objects.filter(pk=table.pk).update(game=host.game, play=None, is_ruled=False)
    return hosting.use_power(code=host.game.code, seat_id=host.pk, act="start").game


@transaction.atomic
def replay_match(*, table: EventTable, by: User | None = None) -> None:
    """An organiser overrules a forfeit, or a result: all who have not withdrawn get a new table."""
    if (state := lock_table(table)).is_started and not state.play:
        return
    results.reset_table(table=table, by=by)
    table.forfeits.remove(*lock_event(state.event).present)
    if not open_match(table=table):
        raise Conflict(_("Il ne reste pas assez de joueurs pour rejouer ce match."))


@transaction.atomic
def settle_unplayed(match: EventTable, code: str) -> None:
    """The game is locked before the club, as when a game ends."""
    with locked_table(code) as table:
        spared = _spared(table) if table.is_playing and _is_past_closing(match, table.game) else None
    if spared is None and table.is_playing:
        return
    state = lock_table(match)
    if state.table.game_id != table.game.pk or state.play or state.table.is_ruled:
        return
    if spared is None and table.game.counts and any(not seat.reserved for seat in table.numbered.values()):
        # It was played, and someone has deleted its result.
        return
    if table.is_playing and table.host:
        hosting.use_power(code=code, seat_id=table.host.pk, act="end")
    _rule(state, tables.players_at(state.event.club, spared or []).values())


def _is_past_closing(match: EventTable, game: Game) -> bool:
    day = closing_day(match.night, match.night.event, game)
    # The time of outages is given back, as it is to each decision.
    return time.time() - game.stood_still >= quiet.moment_of(day, quiet.NOON, timezone.get_default_timezone())


def _spared(table: Table) -> list[Seat] | None:
    """Those who do not forfeit. None while the match is being played."""
    came = [seat for seat in table.numbered.values() if not seat.reserved]
    if len(came) < KINDS[table.game.kind].min_players:
        return [seat for seat in came if not seat.is_gone]
    if table.is_short_handed and table.now - (table.game.paused_at or table.now) >= STALLED_SECONDS:
        return [seat for seat in came if seat.is_present]
    return None


def _rule(state: TableState, spared: Collection[Player]) -> None:
    """They share the first place. Nobody has played for it, so it counts in no league."""
    table, play = state.table, None
    winners = [player for player in state.players if player in spared]
    if len(winners) > 1:
        outcome = results.outcome_at(table, dict.fromkeys(winners, Report(rank=1)))
        play = plays.record_play(club=state.event.club, outcome=outcome, counts=False)
    table.forfeits.set([player for player in state.players if player not in winners])
    EventTable.objects.filter(pk=table.pk).update(play=play, game=None, is_ruled=True)
