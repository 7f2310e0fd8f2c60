import secrets
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.clubs.models import Club, Event, Night, NightTable, Participation, Play, Player, Title
from games.clubs.rules.night import Familiarity, familiarity, seat_tables, table_sizes
from games.clubs.rules.results import MOST_PLAYERS
from games.clubs.rules.tournaments.pairing import Pairing
from games.clubs.selectors.events import tonight
from games.clubs.services.events import entrants
from games.clubs.services.events.locking import lock_event
from games.clubs.services.events.rounds import seat_round
from games.clubs.services.locking import lock
from games.clubs.services.plays import retire_deleted_result
from games.models import Game
from games.tables.kinds import KINDS
from scoring.models import Sheet

RECENT = timedelta(days=120)


def draw_tables(
    *,
    club: Club,
    players: Sequence[Player],
    title: Title | None,
    table_size: int,
    replacing: Night | None = None,
    event: Event | None = None,
) -> Night:
    """The next round of `event`, by default tonight's, or other tables for the round `replacing`.

    The site's games have their own limits. For any other, `table_size` is the most that a table seats.
    """
    entrants.check_size(len(players), is_night=True)
    kind = KINDS.get(title.kind) if title else None
    smallest, largest = (kind.min_players, kind.max_players) if kind else (2, min(table_size, MOST_PLAYERS))
    sizes = table_sizes(len(players), smallest=smallest, largest=largest, wanted=table_size)
    if not sizes:
        reason = _("%(count)d présent(s) : impossible de former des tables de %(smallest)d à %(largest)d joueurs.")
        raise Refusal(reason % {"count": len(players), "smallest": smallest, "largest": largest})
    known = recent_company(club, without=replacing)
    tables = seat_tables([player.pk for player in players], sizes, known, seed=secrets.randbits(32))
    with transaction.atomic():
        lock(club)
        event = replacing.event if replacing else event or tonight(club) or club.events.create()
        entrants.require_open(progress := lock_event(event))
        rounds = progress.rounds
        night = Night(club=club, event=event, number=len(rounds) + 1)
        for former in (each for each in rounds if each.round == replacing):
            if former.is_started:
                raise Conflict(_("Une table a déjà commencé. Lancez plutôt le tour suivant."))
            night = former.round
            night.tables.all().delete()
        if night.number >= len(rounds):
            entrants.call_roll(event=event, players=players)
        night.title, night.table_size = title, table_size
        night.save()
        if night.number == 1:
            Event.objects.filter(pk=event.pk).update(table_size=max(2, *sizes))
        seat_round(night, Pairing(tables, []))
    return night


def recent_company(club: Club, *, without: Night | None = None) -> Familiarity:
    """From recent plays, and from recent draws whose result is not in."""
    today = timezone.localdate()
    meetings: dict[tuple[str, int, int], list[int]] = defaultdict(list)
    plays = club.plays.filter(removed="", day__range=(today - RECENT, today))
    seats = Participation.objects.filter(play__in=plays).exclude(player=None)
    for play, day, player in seats.values_list("play", "play__day", "player"):
        meetings["play", play, (today - day).days].append(player)
    drawn = NightTable.objects.filter(night__club=club, night__day__range=(today - RECENT, today), play=None)
    drawn = drawn.exclude(night=without.pk if without else 0)
    for table, day, player in drawn.values_list("pk", "night__day", "players"):
        meetings["draw", table, (today - day).days].append(player)
    return familiarity((days_ago, players) for (_source, _pk, days_ago), players in meetings.items())


def play_online(*, table: NightTable, game: Game) -> None:
    retire_deleted_result(table=table)
    NightTable.objects.filter(pk=table.pk).update(game=game, play=None)


def score_on_sheet(*, table: NightTable, sheet: Sheet) -> None:
    retire_deleted_result(table=table)
    NightTable.objects.filter(pk=table.pk).update(sheet=sheet, game=None, play=None)


def note_result(*, table: NightTable, play: Play) -> None:
    retire_deleted_result(table=table)
    NightTable.objects.filter(pk=table.pk).update(play=play)
