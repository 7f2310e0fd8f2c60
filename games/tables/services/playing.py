"""The one way in for a player's move."""

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from cards.toolkit.text import clean_text
from games.models import Actor, LogEntry, Presence, Seat, Status
from games.tables.kinds import kind_of
from games.tables.rules import IllegalMove, Move
from games.tables.services.presence import set_presence
from games.tables.services.settling import locked_table
from games.tables.table import Table

RETURN: Move = {"type": "return"}
# No game takes a longer text, however much of it cleaning would remove.
LONGEST_TYPED = 24_000


class StaleMove(Conflict):
    code = "stale"


def return_decision(seat: Seat) -> str:
    """What an away player answers, with RETURN, to come back."""
    return f"return-{seat.absences}"


def with_clean_text(move: Move) -> Move:
    """Call it before taking the lock. A text too long to be worth cleaning is left for the game to refuse."""
    text = move.get("text")
    return move | {"text": clean_text(text)} if isinstance(text, str) and len(text) <= LONGEST_TYPED else move


def play_move(*, code: str, seat_id: int, decision: str, move: Move) -> tuple[Table, bool]:
    move = with_clean_text(move)
    with locked_table(code) as table:
        result = attempt_move(table, table.seat(seat_id), decision, move)
    if isinstance(result, Refusal):
        raise result
    return table, result


def attempt_move(table: Table, seat: Seat, decision: str, move: Move) -> bool | Refusal:
    """True if played, False if it repeats an accepted move.

    A refusal is returned, to be raised once the transaction has kept the text that came with the move.
    """
    try:
        return _play(table, seat, decision, move)
    except IllegalMove as illegal:
        refusal = Refusal(kind_of(table).presentation.explain(illegal), code="illegal")
    except Refusal as raised:
        refusal = raised
    if seat.number is not None:
        kind_of(table).rules.keep_refused(table, seat, decision, move)
    return refusal


def _play(table: Table, seat: Seat, decision: str, move: Move) -> bool:
    if seat.absences and (decision, move) == (return_decision(seat), RETURN) and not seat.is_gone:
        was_away = table.is_playing and not seat.is_present
        if was_away:
            set_presence(table, seat, Presence.PRESENT, by=Actor.PLAYER)
        return was_away
    awaited = table.decision_of(seat) if seat.is_present else None
    if awaited is None or awaited.id != decision:
        return _answer_closed_decision(table, seat, decision, move)
    if table.is_paused:
        raise Conflict(_("La partie est en pause. Vous pourrez jouer dès qu’elle reprendra."), code="paused")
    if kind_of(table).rules.is_for_absentees(move):
        raise IllegalMove
    table.record(kind_of(table).rules.play(table, seat, move), by=Actor.PLAYER, seat=seat, decision=decision)
    # The link of a notice opens a reserved seat without claiming it.
    claims = seat.reserved and seat.holders.exists()
    if seat.misses or claims:
        seat.misses, seat.reserved = 0, seat.reserved and not claims
        seat.save(update_fields=["misses", "reserved"])
    return True


def _answer_closed_decision(table: Table, seat: Seat, decision: str, move: Move) -> bool:
    if table.game.status == Status.LOBBY:
        raise StaleMove(_("La partie n’a pas encore commencé."))
    stored = LogEntry.objects.filter(game=table.game, seat_number=seat.number, decision=decision)
    just_settled = [entry for entry in table.unsaved if (entry.seat_number, entry.decision) == (seat.number, decision)]
    answer = (just_settled[0] if just_settled else stored.first()) if decision else None
    if answer is None:
        raise StaleMove(_("La partie a avancé entre-temps : rien n’a été changé."))
    if answer.by != Actor.PLAYER:
        raise StaleMove(_("Trop tard : la table n’a pas pu vous attendre, et la partie a continué."))
    if not kind_of(table).rules.repeats(table, seat, answer.move, move):
        raise StaleMove(_("Vous aviez déjà répondu : c’est votre première réponse qui compte."))
    return False
