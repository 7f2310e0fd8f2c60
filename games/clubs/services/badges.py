"""Badges: making and replacing them, and giving each the seats of its player."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from games.accounts import hands
from games.accounts.models import Guest
from games.clubs.models import Badge, Club, Player, SeatLink
from games.clubs.models.badges import digest_of
from games.clubs.services.locking import lock
from games.models import Game, Presence, Seat, Status
from games.tables.codes import RUDE, read_code

Holding = Seat.holders.through


def badge_of(player: Player) -> Badge:
    return badges_of(player.club, [player])[0]


def badges_of(club: Club, players: Sequence[Player]) -> list[Badge]:
    """In the same order. A player gets one when it is first needed."""
    found = _first_badges(club)
    if not all(_works(found.get(player.pk)) for player in players):
        with transaction.atomic():
            lock(club)
            found = _first_badges(club)
            for player in players:
                if not _works(badge := found.get(player.pk)):
                    found[player.pk] = _draw(badge or Badge(player=player))
    return [found[player.pk] for player in players]


def badge_with_code(typed: str) -> Badge | None:
    return Badge.objects.filter(code_digest=digest_of(read_code(typed))).first()


@transaction.atomic
def replace_badge(*, player: Player) -> Badge:
    """The old link and code stop working, on the devices that wear them too. The new badge opens the same texts."""
    lock(player.club)
    for badge in player.badges.select_related("guest"):
        _draw(badge).guest.subscriptions.all().delete()
    return badge_of(player)


def seats_opened_by(player: Player) -> QuerySet[Seat]:
    """Not a host's, and not what they have finished playing from a device of their own: organisers print badges."""
    awaiting = ~Q(game__status=Status.FINISHED) & Q(opened_table=False, is_host=False)
    return Seat.objects.filter(awaiting | Q(by_name=True), club_link__player=player).exclude(presence=Presence.REMOVED)


def gather_seats(badge: Badge) -> None:
    if new := list(seats_opened_by(badge.player).exclude(holders=badge.guest_id)):
        badge.guest.seats.add(*new)


def hand_out_seats(club: Club, game: Game) -> None:
    """From the start, so that « Mes parties » lists the table, and notices and reminders go out."""
    links = list(SeatLink.objects.filter(seat__game=game, seat__reserved=True).select_related("player"))
    for link, badge in zip(links, badges_of(club, [link.player for link in links]), strict=True):
        devices = Guest.objects.filter(user=link.player.user_id) if link.player.user_id else []
        link.seat.holders.add(badge.guest, *devices)


def take_back_seats(seats: Sequence[Seat]) -> None:
    """Their player has come with an account, and has no use for a badge that an organiser could print."""
    Holding.objects.filter(seat__in=seats, guest__badge__isnull=False).delete()


def drop_others_seats(players: Sequence[Player]) -> None:
    """Once two players are parted, each badge opens only its own player's seats."""
    for player in players:
        Holding.objects.filter(guest__badge__player=player).exclude(seat__club_link__player=player).delete()


def delete_guest(instance: Badge, **signal: Any) -> None:
    """A device may still wear its key."""
    Guest.objects.filter(pk=instance.guest_id).delete()


def _first_badges(club: Club) -> dict[int, Badge]:
    newest_first = Badge.objects.filter(player__club=club).select_related("player", "guest").order_by("-pk")
    return {badge.player_id: badge for badge in newest_first}


def _works(badge: Badge | None) -> bool:
    """Not after the site's key has changed."""
    return badge is not None and badge.code_digest == digest_of(badge.code)


def _draw(badge: Badge) -> Badge:
    while True:
        badge.seed = secrets.token_hex(16)
        badge.code_digest = digest_of(badge.code)
        if not RUDE.search(badge.code) and not Badge.objects.filter(code_digest=badge.code_digest).exists():
            break
    guest = badge.guest if badge.pk else Guest()
    guest.token_hash = hands.badge_hash(badge.key)
    guest.save()
    badge.guest = guest
    badge.save()
    return badge
