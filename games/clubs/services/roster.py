"""A club's players: adding, renaming, claiming, merging and erasing names."""

from collections import Counter
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.accounts.models import User
from games.clubs.models import Change, Claim, Club, EventKind, Member, Player, Presence, Role
from games.clubs.rules.names import LONGEST_PLAYER_NAME, name_key
from games.clubs.services import authorship
from games.clubs.services.locking import lock, recount_from
from games.clubs.services.merging import merge_players as merge_players
from games.clubs.services.merging import refuse_claims
from games.clubs.services.naming import by_spelling, checked_name, set_name
from games.tables.services.seating import erase_name
from scoring.sheets.services import rename_player as rename_column

MOST_ROSTER = 2000


@transaction.atomic
def players_named(*, club: Club, names: list[str]) -> list[Player]:
    """The roster's players of these names, in the same order. Those who are new join it."""
    lock(club)
    known = by_spelling(club.players.all())
    found = []
    for name in [checked_name(typed, LONGEST_PLAYER_NAME) for typed in names]:
        key = name_key(name)
        known[key] = known.get(key) or club.players.create(name=name, key=key)
        found.append(known[key])
    check_roster_size(club.players.count())
    return found


def distinct_players(*, club: Club, names: list[str]) -> list[Player]:
    players = players_named(club=club, names=names)
    require_distinct(players)
    return players


def require_distinct(players: list[Player]) -> None:
    if twice := next((player for player, count in Counter(players).items() if count > 1), None):
        reason = _("« %(name)s » figure deux fois. Pour une autre personne du même nom, ajoutez une initiale.")
        raise Refusal(reason % {"name": twice})


def player_called(club: Club, name: str) -> Player | None:
    return by_spelling(club.players.all()).get(name_key(checked_name(name, LONGEST_PLAYER_NAME)))


@transaction.atomic
def add_players(*, club: Club, names: list[str]) -> tuple[list[Player], list[Player]]:
    """Those who join the roster, and those who already bore one of these names."""
    lock(club)
    known, added, namesakes = set(club.players.all()), [], []
    for player in players_named(club=club, names=names):
        if player in known:
            namesakes.append(player)
        else:
            added.append(player)
            known.add(player)
    return added, list(dict.fromkeys(namesakes))


def check_roster_size(size: int) -> None:
    if size > MOST_ROSTER:
        raise Refusal(_("Un club compte %(count)d joueurs au plus.") % {"count": MOST_ROSTER}, code="too_big")


@transaction.atomic
def edit_player(*, player: Player, name: str, is_active: bool = True) -> None:
    lock(player.club)
    player.refresh_from_db()
    set_name(player, checked_name(name, LONGEST_PLAYER_NAME), among=player.club.players.all())
    player.is_active = is_active
    player.save()
    # Names decide the order of plays that share a date.
    recount_from(player.club)


@transaction.atomic
def take_name(*, member: Member, name: str) -> Player | Claim:
    """A new name is the member's at once. One already on the roster awaits an organiser, unless they are one."""
    club = member.club
    lock(club)
    player = player_called(club, name)
    forget_refusal(member=member)
    if player and player.user_id == member.user_id:
        return player
    if player and player.user_id:
        raise Conflict(_("« %(name)s » appartient déjà à un autre membre. Ajoutez une initiale.") % {"name": player})
    if player and member.role != Role.ORGANISER:
        return Claim.objects.update_or_create(member=member, defaults={"player": player})[0]
    return _give_name(member, player or players_named(club=club, names=[name])[0], by=member.user)


@transaction.atomic
def approve_claim(*, claim: Claim, by: User | None = None) -> None:
    lock(claim.member.club)
    if not Claim.objects.filter(pk=claim.pk, player__user=None).exists():
        raise Conflict(_("Cette demande a déjà reçu une réponse."))
    _give_name(claim.member, claim.player, by=by)


@transaction.atomic
def refuse_claim(*, claim: Claim) -> None:
    Member.objects.filter(pk=claim.member_id).update(refused_name=claim.player)
    claim.delete()


def forget_refusal(*, member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(refused_name=None)


def release_name(*, player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(user=None)


@transaction.atomic
def erase_player(*, player: Player) -> None:
    """A player without results goes. Otherwise only the name does, so that the others' points stand."""
    club = player.club
    for link in player.seat_links.select_related("seat__game"):
        holders = list(link.seat.holders.all())
        erase_name(link.seat)
        # The name is the club's to erase, but the notebook that a seat opens is its writer's.
        link.seat.holders.set(holders)
    lock(club)
    authorship.forget(player)
    for column in player.sheet_columns.select_related("entry__sheet"):
        rename_column(sheet=column.entry.sheet, seat=column.entry.seat, name="")
    player.badges.all().delete()
    Change.objects.filter(player=player).update(note="", undo=None)
    player.entrants.exclude(number__gt=0, event__rounds__isnull=False).delete()
    player.entrants.update(presence=Presence.LEFT)
    if not player.participations.exists() and not player.entrants.exclude(event__kind=EventKind.NIGHT).exists():
        player.delete()
        return
    taken = by_spelling(club.players.all())
    names = (_("Ancien joueur %(number)d") % {"number": number} for number in count(1))
    player.name = next(name for name in names if name_key(name) not in taken)
    player.key, player.aliases, player.user, player.is_active = name_key(player.name), [], None, False
    player.save()
    player.claims.all().delete()
    club.members.filter(refused_name=player).update(refused_name=None)
    recount_from(club)


def _give_name(member: Member, player: Player, *, by: User | None) -> Player:
    if former := member.club.players.filter(user=member.user).first():
        merge_players(kept=player, merged=former, by=by)
    Player.objects.filter(pk=player.pk).update(user=member.user, is_active=True)
    player.refresh_from_db()
    Claim.objects.filter(member=member).delete()
    refuse_claims(player)
    return player
