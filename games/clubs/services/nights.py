import secrets
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from games.clubs.models import Club, Night, NightTable, Participation, Play, Player, Title
from games.clubs.rules.night import Familiarity, familiarity, seat_tables, table_sizes
from games.clubs.rules.results import MOST_PLAYERS
from games.models import Game
from games.tables.kinds import KINDS
from scoring.models import Sheet

RECENT = timedelta(days=120)
MOST_PRESENT = 120


def draw_tables(
    *, club: Club, players: Sequence[Player], title: Title | None, table_size: int, replacing: Night | None = None
) -> Night:
    """The site's games have their own limits. For any other, `table_size` is the most that a table seats."""
    if len(players) > MOST_PRESENT:
        raise Refusal(_("Une soirée réunit %(count)d joueurs au plus.") % {"count": MOST_PRESENT})
    kind = KINDS.get(title.kind) if title else None
    smallest, largest = (kind.min_players, kind.max_players) if kind else (2, min(table_size, MOST_PLAYERS))
    sizes = table_sizes(len(players), smallest=smallest, largest=largest, wanted=table_size)
    if not sizes:
        reason = _("%(count)d présent(s) : impossible de former des tables de %(smallest)d à %(largest)d joueurs.")
        raise Refusal(reason % {"count": len(players), "smallest": smallest, "largest": largest})
    known = recent_company(club, without=replacing)
    tables = seat_tables([player.pk for player in players], sizes, known, seed=secrets.randbits(32))
    with transaction.atomic():
        if replacing:
            replacing.delete()
        night = club.nights.create(title=title, table_size=table_size)
        for number, seated in enumerate(tables, 1):
            night.tables.create(number=number).players.set(seated)
    return night


def recent_company(club: Club, *, without: Night | None = None) -> Familiarity:
    """From recent plays, and from recent draws whose result is not in."""
    today = timezone.localdate()
    meetings: dict[tuple[str, int, int], list[int]] = defaultdict(list)
    plays = club.plays.filter(removed="", day__range=(today - RECENT, today))
    seats = Participation.objects.filter(play__in=plays).exclude(player=None)
    for play, day, player in seats.values_list("play", "play__day", "player"):
        meetings["play", play, (today - day).days].append(player)
    counted = Q(game__in=plays.exclude(game=None).values("game")) | Q(
        sheet__in=plays.exclude(sheet=None).values("sheet")
    )
    drawn = NightTable.objects.filter(night__club=club, night__day__range=(today - RECENT, today), play=None)
    drawn = drawn.exclude(counted).exclude(night=without.pk if without else 0)
    for table, day, player in drawn.values_list("pk", "night__day", "players"):
        meetings["draw", table, (today - day).days].append(player)
    return familiarity((days_ago, players) for (_source, _pk, days_ago), players in meetings.items())


def play_online(*, table: NightTable, game: Game) -> None:
    NightTable.objects.filter(pk=table.pk).update(game=game, play=None)


def score_on_sheet(*, table: NightTable, sheet: Sheet) -> None:
    NightTable.objects.filter(pk=table.pk).update(sheet=sheet, game=None, play=None)


def note_result(*, table: NightTable, play: Play) -> None:
    NightTable.objects.filter(pk=table.pk).update(play=play)
