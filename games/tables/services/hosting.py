"""The host's powers. The table sees each use of one in its journal."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Forbidden, Refusal
from games.accounts.models import Guest
from games.models import Actor, Game, Pace, Presence, Seat, Status
from games.tables.kinds import kind_of
from games.tables.rules import IllegalMove
from games.tables.services import seating
from games.tables.services.presence import delay_clocks, make_host, set_presence
from games.tables.services.settling import locked_table, play_for, refresh_after_commit
from games.tables.table import Table

Data = Mapping[str, Any]
EXTRA_SECONDS = {Pace.LIVE.value: 60, Pace.ASYNC.value: 24 * 3600}


def use_power(*, code: str, seat_id: int, act: str, data: Data | None = None) -> Table:
    """`data` may name a `seat`; for "skip", its `decision`; for "extend", the `due` time that the host saw."""
    with locked_table(code) as table:
        host = table.seat(seat_id)
        if act == "take_back" and host.opened_table:
            _take_back(table, host)
        elif not host.is_host or host.is_gone:
            raise Forbidden(_("Seul l’hôte de la table peut faire cela."))
        elif act in TABLE_POWERS:
            TABLE_POWERS[act](table, data or {})
        elif table.game.status == Status.LOBBY or (act in GAME_POWERS and not table.is_playing):
            raise Conflict(_("La partie n’est pas en cours."))
        elif act in GAME_POWERS:
            GAME_POWERS[act](table, data or {})
        else:
            _use_games_own_power(table, act, data or {})
    return table


@transaction.atomic
def start_practice(*, kind: str, options: Data, name: str, guest: Guest, automata: int, level: str = "") -> Seat:
    host = seating.create_table(kind=kind, pace=Pace.LIVE, options=options, name=name, guest=guest)
    with locked_table(host.game.code) as table:
        for _seat in range(automata):
            seating.add_automaton(table, level)
        _start(table, {})
    return host


def change_options(*, code: str, seat_id: int, pace: str, options: Data) -> None:
    """`options` come from the game's options form."""
    with locked_table(code) as table:
        game = table.game
        if not table.seat(seat_id).is_host:
            raise Forbidden(_("Seul l’hôte de la table peut faire cela."))
        if game.status != Status.LOBBY:
            raise Conflict(_("La partie a déjà commencé."), code="started")
        if (game.pace, game.options) == (pace, dict(options)):
            return
        game.pace, game.options = pace, dict(options)
        game.save(update_fields=["pace", "options"])
        seating.hand_out_paper(table)
        table.announce("options", by=Actor.HOST)


def _start(table: Table, data: Data) -> None:
    game, players = table.game, table.players
    if game.status != Status.LOBBY:
        raise Conflict(_("La partie a déjà commencé."), code="started")
    if len(players) < kind_of(table).min_players:
        reason = _("Il faut au moins %(count)d joueurs pour commencer.") % {"count": kind_of(table).min_players}
        raise Conflict(reason, code="too_few_players")
    if all(seat.automaton for seat in players):
        raise Conflict(_("Il faut au moins une personne parmi les joueurs."), code="too_few_players")
    for number, seat in enumerate(players):
        seat.number = number
    Seat.objects.bulk_update(players, ["number"])
    game.status, game.started_at = Status.PLAYING, timezone.now()
    game.has_automata = any(seat.automaton for seat in players)
    table.record(kind_of(table).rules.start(table), by=Actor.HOST)
    game.save(update_fields=["status", "started_at", "has_automata", "options"])
    if data.get("quick"):
        kind_of(table).rules.hurry_start(table)
    # The shared screen of the game before a rematch now comes over.
    if last := Game.objects.filter(rematch=game).first():
        refresh_after_commit(last.code)


def _chosen_seat(table: Table, data: Data) -> Seat:
    if table.game.status == Status.FINISHED:
        raise Conflict(_("Cette partie est terminée."), code="finished")
    chosen = str(data.get("seat"))
    return table.seat(next((seat.pk for seat in table.seats if str(seat.pk) == chosen), None))


def _seat_to_cut_off(table: Table, data: Data) -> Seat:
    """A host who was handed the table cannot shut out whoever opened it."""
    seat = _chosen_seat(table, data)
    if seat.opened_table and seat.is_present and not seat.is_host:
        raise Conflict(_("%(name)s a ouvert cette table et y garde sa place.") % {"name": seat})
    return seat


def _take_back(table: Table, opener: Seat) -> None:
    if not opener.is_present and (opener.is_gone or table.is_playing):
        raise Conflict(_("Revenez d’abord à la table."))
    if not opener.is_host:
        make_host(table, opener)


def _add_automaton(table: Table, data: Data) -> None:
    seating.add_automaton(table, str(data.get("level", "")))


def _remove(table: Table, data: Data) -> None:
    set_presence(table, _seat_to_cut_off(table, data), Presence.REMOVED, by=Actor.HOST)


def _hand_over(table: Table, data: Data) -> None:
    heir = _chosen_seat(table, data)
    if heir.automaton or heir.reserved or heir.by_name or not heir.is_present:
        raise Conflict(_("Seule une personne présente peut devenir l’hôte."))
    make_host(table, heir)


def _reissue_link(table: Table, data: Data) -> None:
    """The old link, the seat's token and its devices all stop working."""
    seat = _seat_to_cut_off(table, data)
    if seat.automaton or seat.is_host:
        raise Conflict(_("Le lien de cette place ne peut pas être renouvelé."))
    seat.link_version, seat.token_hash = seat.link_version + 1, ""
    seat.shared_device = seat.by_name = seat.paper = seat.reserved = False
    seat.save(update_fields=["link_version", "token_hash", "shared_device", "by_name", "paper", "reserved"])
    seat.holders.clear()
    seat.borrowers.clear()
    table.announce("reissued", seat, by=Actor.HOST)


def _set_lock(table: Table, locked: bool) -> None:
    if table.game.locked != locked:
        table.game.locked = locked
        table.game.save(update_fields=["locked"])
        table.announce("locked" if locked else "unlocked", by=Actor.HOST)


def _set_reactions(table: Table, *, off: bool) -> None:
    if table.game.reactions_off != off:
        table.game.reactions_off = off
        table.game.save(update_fields=["reactions_off"])
        table.announce("reactions_off" if off else "reactions_on", by=Actor.HOST)


def _set_pause(table: Table, paused: bool) -> None:
    if table.game.paused_by_host != paused:
        table.game.paused_by_host = paused
        table.announce("paused" if paused else "resumed", by=Actor.HOST)


def extension_mark(table: Table) -> str:
    """Changes with each extension, so that a double click gives only one."""
    return str(int(max(table.game.clocks.values(), default=0)))


def _extend(table: Table, data: Data) -> None:
    if not table.game.clocks or data.get("due", extension_mark(table)) != extension_mark(table):
        raise Conflict(_("Le temps restant a changé entre-temps : rien n’a été ajouté."), code="stale")
    delay_clocks(table, EXTRA_SECONDS[table.game.pace])
    table.announce("extended", by=Actor.HOST)


def _skip(table: Table, data: Data) -> None:
    seat = _chosen_seat(table, data)
    decision = table.seen_decision(seat)
    if decision is None or data.get("decision", decision.id) != decision.id:
        raise Conflict(_("La table n’attend plus %(name)s.") % {"name": seat}, code="stale")
    table.announce("skipped", seat, by=Actor.HOST, decision=decision.id)
    if table.decision_of(seat):
        play_for(table, seat, decision, by=Actor.HOST)
    else:
        table.record(kind_of(table).rules.skip_disguised(table, seat), by=Actor.HOST, seat=seat)


def _end(table: Table, data: Data) -> None:
    table.game.abandoned = True
    table.announce("ended", by=Actor.HOST)
    table.record(kind_of(table).rules.stop(table), by=Actor.HOST)


def _use_games_own_power(table: Table, act: str, data: Data) -> None:
    try:
        if step := kind_of(table).rules.host_step(table, act, data):
            table.record(step, by=Actor.HOST)
    except IllegalMove as illegal:
        raise Refusal(kind_of(table).presentation.explain(illegal), code="illegal") from illegal


Power = Callable[[Table, Data], None]
TABLE_POWERS: dict[str, Power] = {
    "start": _start,
    "add_automaton": _add_automaton,
    "remove": _remove,
    "hand_over": _hand_over,
    "reissue": _reissue_link,
    "lock": lambda table, data: _set_lock(table, True),
    "unlock": lambda table, data: _set_lock(table, False),
    "reactions_off": lambda table, data: _set_reactions(table, off=True),
    "reactions_on": lambda table, data: _set_reactions(table, off=False),
}
GAME_POWERS: dict[str, Power] = {
    "pause": lambda table, data: _set_pause(table, True),
    "resume": lambda table, data: _set_pause(table, False),
    "extend": _extend,
    "skip": _skip,
    "end": _end,
}
