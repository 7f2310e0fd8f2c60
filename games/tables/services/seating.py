"""Opening a table, and taking or leaving a seat."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Forbidden, Refusal
from cards.toolkit.text import clean_line, fold, is_blank
from games.accounts.models import Guest
from games.accounts.tokens import hash_token, new_token
from games.models import LONGEST_NAME, Actor, Colour, Figure, Game, Presence, Seat, Status
from games.tables import ports
from games.tables.codes import new_code
from games.tables.kinds import kind_of
from games.tables.services.presence import replace_absent_host, set_presence, tell_rules
from games.tables.services.settling import locked_table
from games.tables.table import Table

MOST_SEATS = 60
WATCHERS_BESIDE_A_CROWD = 40
MOST_RETURNS = 50
AUTOMATON_NAMES = ("Azerty", "Buvard", "Cédille", "Diérèse", "Encrier", "Folio", "Guillemet", "Hiatus")


@transaction.atomic
def create_table(
    *,
    kind: str,
    pace: str,
    options: Mapping[str, Any],
    name: str,
    colour: str = "",
    figure: str = "",
    plays: bool = True,
    guest: Guest | None = None,
) -> Seat:
    """Open a table and return its host's seat. `options` come from the game's options form."""
    table = _new_table(kind=kind, pace=pace, options=options)
    host = add_seat(
        table, name=name, colour=colour, figure=figure, plays=plays, guest=guest, is_host=True, opened_table=True
    )
    table.save()
    return host


def join(
    *,
    code: str,
    name: str,
    colour: str = "",
    figure: str = "",
    plays: bool = True,
    guest: Guest | None = None,
    held: int | None = None,
) -> Seat:
    """`held` is how many seats the guest had when asked: with more by now, this is the same request again."""
    name = _checked_name(name)
    with locked_table(code) as table:
        require_open(table)
        beside = list(Seat.objects.filter(game=table.game, holders=guest)) if guest else []
        kept = [seat for seat in beside if seat.presence != Presence.REMOVED]
        if beside and not kept:
            raise Forbidden(_("L’hôte vous a retiré de cette table."))
        if held is not None and len(kept) > held and re.fullmatch(rf"{re.escape(name)}( \d+)?", kept[-1].name):
            return kept[-1]
        seat = add_seat(table, name=name, colour=colour, figure=figure, plays=plays, guest=guest)
        if guest:
            _share_device(table, seat, guest)
        return seat


def claim_reserved_seat(*, code: str, seat_id: int, guest: Guest) -> Seat:
    with locked_table(code) as table:
        require_open(table)
        seat = table.seat(seat_id)
        if not seat.reserved or seat.by_name or seat.is_gone:
            raise Conflict(_("Quelqu’un a déjà pris la place de %(name)s.") % {"name": seat})
        seat.reserved = False
        seat.save(update_fields=["reserved"])
        seat.holders.add(guest)
        _share_device(table, seat, guest)
        table.announce("joined", seat)
        return seat


def add_seat(
    table: Table,
    *,
    name: str,
    colour: str = "",
    figure: str = "",
    plays: bool = True,
    guest: Guest | None = None,
    **fields: Any,
) -> Seat:
    """Seat someone at a locked table. `reserved=True` keeps a named seat for whoever comes to claim it."""
    if len(table.seats) >= max(MOST_SEATS, kind_of(table).max_players + WATCHERS_BESIDE_A_CROWD):
        raise Conflict(_("Cette table ne peut plus accueillir personne."), code="full")
    seat = Seat(game=table.game, name=_distinct_name(table, name), plays=plays, **fields)
    if plays:
        _give_pawn(table, seat, colour, figure)
    seat.save()
    if guest:
        seat.holders.add(guest)
    table.seats.append(seat)
    table.announce("joined" if plays else "watches", seat)
    tell_rules(table, seat)
    replace_absent_host(table)
    return seat


def add_automaton(table: Table, level: str = "") -> Seat:
    if table.game.status != Status.LOBBY:
        raise Conflict(_("Un automate ne rejoint une table qu’avant le début de la partie."))
    taken = {seat.name for seat in table.players}
    name = next((name for name in AUTOMATON_NAMES if name not in taken), AUTOMATON_NAMES[0])
    levels = kind_of(table).automaton_levels
    return add_seat(table, name=name, automaton=level if level in levels else next(iter(levels)))


def sit_down(*, code: str, seat_id: int) -> None:
    """A watcher starts playing, or someone who had left comes back."""
    with locked_table(code) as table:
        seat = table.seat(seat_id)
        if seat.presence == Presence.REMOVED or seat.is_device or table.game.status == Status.FINISHED:
            raise Conflict(_("Vous ne pouvez plus rejoindre cette partie."))
        if seat.is_gone and seat.absences > MOST_RETURNS:
            raise Conflict(_("Vous avez quitté cette table trop de fois pour y revenir."))
        if seat.is_gone or not seat.plays:
            if seat.is_gone and seat.number is None:
                seat.name = _distinct_name(table, seat.name[:LONGEST_NAME])
            _give_pawn(table, seat, seat.colour, seat.figure)
            seat.plays = True
            seat.save(update_fields=["name", "plays", "colour", "figure", "number"])
            if seat.is_present:
                table.announce("joined", seat)
                tell_rules(table, seat)
        set_presence(table, seat, Presence.PRESENT, by=Actor.PLAYER)


def leave(*, code: str, seat_id: int) -> None:
    with locked_table(code) as table:
        seat = table.seat(seat_id)
        if table.game.status != Status.FINISHED and not seat.is_gone:
            set_presence(table, seat, Presence.LEFT, by=Actor.PLAYER)


@transaction.atomic
def hold(seat: Seat, guest: Guest) -> None:
    """A seat's personal link has been opened on this device."""
    for place in _with_its_copies(seat):
        place.borrowers.remove(guest)
        place.holders.add(guest)


@transaction.atomic
def borrow(seat: Seat, guest: Guest) -> None:
    """The link has been opened on someone else's device, whose account gains nothing by it."""
    for place in _with_its_copies(seat):
        place.borrowers.add(guest)


def _with_its_copies(seat: Seat) -> list[Seat]:
    """With the same person's seat at each rematch since, which has their name and one of their devices."""
    if seat.game.rematch_id is None:
        return [seat]
    theirs = Q(holders__in=seat.holders.all()) | Q(borrowers__in=seat.borrowers.all())
    copies = Seat.objects.filter(theirs, game=seat.game.rematch_id, name=seat.name, link_version=0)
    copy = copies.exclude(presence=Presence.REMOVED).first()
    return [seat, *(_with_its_copies(copy) if copy else [])]


def issue_token(seat: Seat) -> str:
    """A token for the API. Only its hash is kept."""
    token = new_token()
    seat.token_hash = hash_token(token)
    seat.save(update_fields=["token_hash"])
    return token


def erase_name(seat: Seat) -> None:
    """Cut a seat from its person. The game and its result stay whole."""
    leave(code=seat.game.code, seat_id=seat.pk)
    with locked_table(seat.game.code) as table:
        Seat.objects.filter(pk=seat.pk).update(name="", token_hash="", link_version=seat.link_version + 1)
        seat.holders.clear()
        seat.borrowers.clear()
        table.announce("refresh")
        for keeper in ports.name_keepers.providers:
            keeper.erase_name(seat)


def open_rematch(*, code: str, seat_id: int) -> Game:
    """The same people and options at a new table. Whoever asks hosts it, unless the host only watches."""
    with locked_table(code) as table:
        if table.game.status != Status.FINISHED:
            raise Conflict(_("La revanche attendra la fin de cette partie."))
        if table.game.rematch:
            return table.game.rematch
        new = _new_table(
            kind=table.game.kind,
            pace=table.game.pace,
            options=table.game.options,
            reactions_off=table.game.reactions_off,
        )
        staying = [seat for seat in table.seats if seat.name and (not seat.is_gone or seat.pk == seat_id)]
        if table.game.is_scheduled:
            staying = [seat for seat in staying if not seat.opened_table]
        host_id = next((seat.pk for seat in staying if seat.is_host and not seat.plays), seat_id)
        copies = {seat.pk: _copy_seat(seat, new.game, is_host=seat.pk == host_id) for seat in staying}
        new.announce("rematch")
        new.save()
        table.game.rematch = new.game
        table.game.save(update_fields=["rematch"])
        table.announce("rematch")
        ports.clubs().rematch_created(table.game, new.game, copies, by=table.seat(seat_id))
        return new.game


def _new_table(*, options: Mapping[str, Any], **fields: Any) -> Table:
    code = next(code for code in iter(new_code, "") if not Game.objects.filter(code=code).exists())
    return Table(Game.objects.create(code=code, options=dict(options), **fields), [])


def _copy_seat(seat: Seat, game: Game, *, is_host: bool) -> Seat:
    kept = ("name", "colour", "figure", "automaton", "reserved", "shared_device", "by_name", "paper", "token_hash")
    fields = {name: getattr(seat, name) for name in kept}
    copy = Seat.objects.create(
        game=game, is_host=is_host, opened_table=is_host, plays=seat.plays and not seat.is_gone, **fields
    )
    copy.holders.set(seat.holders.all())
    copy.borrowers.set(seat.borrowers.all())
    return copy


def require_open(table: Table) -> None:
    if table.game.status == Status.FINISHED:
        raise Conflict(_("Cette partie est terminée."), code="finished")
    if table.game.locked:
        raise Conflict(_("L’hôte a fermé cette table aux nouveaux venus."), code="locked")


def _checked_name(typed: str) -> str:
    name = clean_line(typed) if len(typed) <= 10 * LONGEST_NAME else ""
    if is_blank(name) or len(name) > LONGEST_NAME:
        raise Refusal(_("Indiquez un nom de %(count)d caractères au plus.") % {"count": LONGEST_NAME}, code="name")
    return name


def _distinct_name(table: Table, typed: str) -> str:
    name = _checked_name(typed)
    taken = {fold(seat.name) for seat in table.seats if not seat.is_gone or seat.number is not None}
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if fold(candidate) not in taken)


def _give_pawn(table: Table, seat: Seat, colour: str, figure: str) -> None:
    if len(table.players) >= kind_of(table).max_players:
        reason = _("Cette table est complète : %(count)d joueurs au plus. Vous pouvez regarder la partie.")
        raise Conflict(reason % {"count": kind_of(table).max_players}, code="full")
    if table.is_playing and seat.number is None:
        if not kind_of(table).welcomes_latecomers:
            raise Conflict(_("Cette partie a commencé. Vous pouvez la regarder."), code="started")
        seat.number = len(table.numbered)
    colours, figures = free_colours(table), free_figures(table)
    seat.colour = colour if colour in colours else colours[0]
    seat.figure = figure if figure in figures else figures[0]


def free_colours(table: Table) -> list[str]:
    return _free(table, "colour", Colour.values)


def free_figures(table: Table) -> list[str]:
    return _free(table, "figure", Figure.values)


def _free(table: Table, trait: str, values: list[str]) -> list[str]:
    """Those never used come first, so that a latecomer does not look like someone who has left.

    Where a game seats more players than there are values, they are shared out once all are taken.
    """
    taken, used = (Counter(getattr(seat, trait) for seat in seats) for seats in (table.players, table.seats))
    free = sorted((value for value in values if value not in taken), key=used.__contains__)
    has_room = len(table.players) < kind_of(table).max_players
    return sorted(values, key=taken.__getitem__) if has_room and not free else free


def hand_out_paper(table: Table) -> None:
    """Under new options, those who share a device may have to write on paper, or no more."""
    players = table.players
    holdings = list(Seat.holders.through.objects.filter(seat__in=players).values_list("seat", "guest"))
    seats_held = Counter(guest for _seat, guest in holdings)
    sharing = {seat for seat, guest in holdings if seats_held[guest] > 1}
    for seat in players:
        seat.paper = seat.pk in sharing and kind_of(table).rules.allows_paper(table)
    Seat.objects.bulk_update(players, ["paper"])


def _share_device(table: Table, seat: Seat, guest: Guest) -> None:
    held = set(Seat.objects.filter(game=table.game, holders=guest).values_list("pk", flat=True))
    together = [other for other in table.seats if other.pk in held and not other.is_gone]
    seat.shared_device = len(together) > 1
    players = [other for other in together if other.plays]
    if len(players) > 1 and kind_of(table).rules.allows_paper(table):
        for player in players:
            player.paper = True
    Seat.objects.bulk_update(together, ["shared_device", "paper"])
