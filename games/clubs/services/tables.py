"""Online games played for a club."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from games.accounts.models import Guest
from games.clubs.models import Club, ClubTable, FormerSeat, Member, NightTable, Player, SeatLink, Source
from games.clubs.rules.names import name_key
from games.clubs.rules.results import Report, finishes
from games.clubs.selectors.veillees import VEILLEE
from games.clubs.services.locking import lock
from games.clubs.services.naming import by_spelling
from games.clubs.services.plays import Outcome, Seated, record_play
from games.clubs.services.titles import DEMOTS, site_title
from games.livre_dor.services.consenting import follow_club
from games.models import LONGEST_NAME, Actor, Game, Presence, Seat, Status
from games.reterra.selectors import sheet_of
from games.tables.kinds import KINDS
from games.tables.services.seating import add_seat, create_table
from games.tables.services.settling import locked_table
from games.writing.models import Text
from scoring.sheets.selectors import results


@transaction.atomic
def open_table(
    *,
    club: Club,
    kind: str,
    pace: str,
    options: Mapping[str, Any],
    players: Sequence[Player],
    host: Player | None,
    host_name: str = "",
    guest: Guest | None = None,
    counts: bool = False,
) -> Seat:
    """Return the host's seat, who plays if they are among `players`. The other seats wait under their names.

    A veillée counts in the club's leagues only with `counts`; any other game does.
    """
    if len(players) > KINDS[kind].max_players:
        raise Refusal(_("Ce jeu accueille %(count)d joueurs au plus.") % {"count": KINDS[kind].max_players})
    name = (host.name if host else host_name)[:LONGEST_NAME]
    host_seat = create_table(kind=kind, pace=pace, options=options, name=name, plays=host in players, guest=guest)
    ClubTable.objects.create(club=club, game=host_seat.game, counts=counts or kind != VEILLEE)
    links = [SeatLink(seat=host_seat, player=host)] if host else []
    with locked_table(host_seat.game.code) as table:
        for player in players:
            if player != host:
                links.append(
                    SeatLink(seat=add_seat(table, name=player.name[:LONGEST_NAME], reserved=True), player=player)
                )
    SeatLink.objects.bulk_create(links)
    return host_seat


def follow_rematch(game: Game, rematch: Game, seats: Mapping[int, Seat], **signal: Any) -> None:
    """A rematch is the club's too, unless a former member asks for it or hosts it."""
    if not (table := ClubTable.objects.filter(game=game).first()):
        return
    # Even then, so that erasing a player finds every seat that bears their name.
    links = SeatLink.objects.filter(seat__in=list(seats))
    SeatLink.objects.bulk_create(SeatLink(seat=seats[link.seat_id], player_id=link.player_id) for link in links)
    asker = signal.get("by")
    former = list(FormerSeat.objects.filter(seat__in=list(seats)))
    if not any(seats[each.seat_id].is_host or (asker and each.seat_id == asker.pk) for each in former):
        ClubTable.objects.create(club_id=table.club_id, game=rematch, counts=table.counts)
        FormerSeat.objects.bulk_create(
            FormerSeat(club_id=each.club_id, user_id=each.user_id, seat=seats[each.seat_id]) for each in former
        )


def hosted_by(member: Member) -> QuerySet[Game]:
    """The club's unfinished tables that a member hosts."""
    hosts = _seats_of(member).filter(is_host=True)
    return Game.objects.filter(pk__in=hosts.values("game")).exclude(status=Status.FINISHED)


def leave_tables(*, member: Member) -> None:
    """Before a member goes. The tables that they host go on, but outside the club."""
    hosted = list(hosted_by(member).values_list("pk", flat=True))
    seats = _seats_of(member).exclude(game__in=hosted).values_list("pk", flat=True)
    FormerSeat.objects.bulk_create(
        (FormerSeat(club=member.club, user=member.user, seat_id=seat) for seat in set(seats)), ignore_conflicts=True
    )
    NightTable.objects.filter(game__in=hosted).update(game=None)
    ClubTable.objects.filter(game__in=hosted).delete()


def _seats_of(member: Member) -> QuerySet[Seat]:
    theirs = Q(holders__user=member.user) | Q(club_link__player__user=member.user)
    return Seat.objects.filter(theirs, game__club_table__club=member.club)


def count_finished_game(game: Game, **signal: Any) -> None:
    table = ClubTable.objects.filter(game=game).select_related("club").first()
    # A seat still reserved at the end was never taken: its player was not there.
    seats = list(game.seats.exclude(rank=None).filter(reserved=False).order_by("number")) if table else []
    if not table or not table.counts or not game.counts or not seats:
        return
    if game.is_scheduled:
        seats = [seat for seat in seats if not _has_deserted(seat)] or seats
    lock(table.club)
    players, sheet = players_at(table.club, seats), sheet_of(game)
    # Latecomers too, so that erasing a player finds every seat that bears their name.
    links = [SeatLink(seat_id=seat, player=player) for seat, player in players.items()]
    SeatLink.objects.bulk_create(links, ignore_conflicts=True)
    follow_club(among=game.entries.all())
    columns = {result.seat: result for result in results(sheet=sheet)} if sheet else {}
    details = _writing_figures(seats) if game.kind == DEMOTS else {seat: c.lines for seat, c in columns.items()}
    scores = {seat: column.total for seat, column in columns.items()}
    ends = finishes([Report(seat.rank == 1, scores.get(seat.number or 0), seat.rank) for seat in seats])
    seated = [Seated(players.get(s.pk), end, details.get(s.number or 0)) for s, end in zip(seats, ends, strict=True)]
    started = timezone.localtime(game.started_at, timezone.get_default_timezone())
    outcome = Outcome(site_title(table.club, game.kind), started.date(), seated, started.time().replace(microsecond=0))
    key = f"{game.code}/{int(started.timestamp())}"
    record_play(club=table.club, outcome=outcome, source=Source.ONLINE, key=key, game=game, sheet=sheet)


def _has_deserted(seat: Seat) -> bool:
    """Away at the end, with most of their moves made for them. A stand-in must not win them a match."""
    if seat.presence != Presence.AWAY:
        return False
    actors = list(seat.game.log.filter(seat_number=seat.number).exclude(decision="").values_list("by", flat=True))
    return 2 * actors.count(Actor.PLAYER) < len(actors)


def players_at(club: Club, seats: Sequence[Seat]) -> dict[int, Player]:
    """By seat id. A latecomer is known by their name, else by their account; failing both, they are a guest."""
    roster = list(club.players.all())
    spellings, by_id = by_spelling(roster), {player.pk: player for player in roster}
    by_account = {player.user_id: player for player in roster if player.user_id}
    own_devices = Seat.holders.through.objects.filter(seat__in=seats, seat__shared_device=False)
    accounts = set(own_devices.values_list("seat", "guest__user"))
    # Six tablets may be signed in as one teacher.
    seats_held = Counter(user for _seat, user in accounts)
    clues = [
        *(
            (seat, by_id.get(player))
            for seat, player in SeatLink.objects.filter(seat__in=seats).values_list("seat", "player")
        ),
        *((seat.pk, spellings.get(name_key(seat.name))) for seat in seats),
        *((seat, by_account.get(user)) for seat, user in accounts if seats_held[user] == 1),
        # Someone who types a name that a seat was kept for becomes "Zoé 2".
        *((seat.pk, spellings.get(name_key(re.sub(r" 2$", "", seat.name)))) for seat in seats),
    ]
    found: dict[int, Player] = {}
    for seat, player in clues:
        if player and seat not in found and player not in found.values():
            found[seat] = player
    return found


def _writing_figures(seats: Sequence[Seat]) -> dict[int, dict[str, int]]:
    texts = Text.objects.filter(seat__in=seats).exclude(round=None).values_list("seat__number")
    totals = texts.annotate(total=Sum("votes"), rounds=Count("pk", filter=Q(won=True)))
    figures = {number: {"votes": votes, "rounds_won": rounds} for number, votes, rounds in totals}
    return {seat.number or 0: figures.get(seat.number, {"votes": 0, "rounds_won": 0}) for seat in seats}
