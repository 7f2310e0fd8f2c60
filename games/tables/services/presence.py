"""Who is at the table, and the pauses that follow from it."""

from games.models import Actor, Presence, Seat
from games.tables.kinds import kind_of
from games.tables.table import Table


def set_presence(table: Table, seat: Seat, presence: Presence, *, by: str) -> None:
    if seat.presence == presence:
        return
    seat.absences += seat.is_present
    seat.presence, seat.misses = presence, 0
    seat.save(update_fields=["presence", "misses", "absences"])
    table.announce(presence.value, seat, by=by)
    if seat.is_gone and seat.paper:
        _free_lone_paper_seat(table, seat)
    tell_rules(table, seat)
    replace_absent_host(table)


def _free_lone_paper_seat(table: Table, leaver: Seat) -> None:
    """Whoever now has the device to themselves types like anyone else."""
    beside = set(Seat.objects.filter(game=table.game, holders__in=leaver.holders.all()).values_list("pk", flat=True))
    if len(remaining := [seat for seat in table.players if seat.pk in beside]) == 1:
        remaining[0].paper = False
        remaining[0].save(update_fields=["paper"])


def tell_rules(table: Table, seat: Seat) -> None:
    if table.is_playing and seat.number is not None and (step := kind_of(table).rules.seat_changed(table, seat)):
        table.record(step, by=Actor.TABLE, seat=seat)


def replace_absent_host(table: Table) -> None:
    if table.host and table.host.is_present:
        return
    people = [seat for seat in table.seats if seat.is_present and not (seat.automaton or seat.reserved or seat.by_name)]
    if heir := max(people, key=lambda seat: seat.plays, default=None):
        make_host(table, heir)


def make_host(table: Table, heir: Seat) -> None:
    for seat in table.seats:
        if seat.is_host != (seat is heir):
            seat.is_host = seat is heir
            seat.save(update_fields=["is_host"])
    table.announce("host", heir)


def update_pause(table: Table) -> None:
    """Clocks stand still during a pause: when it ends, each is put back by its length."""
    game = table.game
    should_pause = table.is_playing and (game.paused_by_host or table.is_short_handed)
    if should_pause and game.paused_at is None:
        game.paused_at = table.now
    elif not should_pause and game.paused_at is not None:
        stand_still(table, table.now - game.paused_at)
        game.paused_at = None


def stand_still(table: Table, seconds: float) -> None:
    """Give back time in which nobody could play: to each decision, and to a timed game's length."""
    delay_clocks(table, seconds)
    table.game.stood_still += seconds


def delay_clocks(table: Table, seconds: float) -> None:
    table.game.clocks = {name: deadline + seconds for name, deadline in table.game.clocks.items()}
