"""What a bearer of a token may read and play, apart from how the request arrived."""

from hmac import compare_digest
from typing import Any

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_line
from games.accounts.tokens import hash_token
from games.models import Presence, Seat
from games.services.playing import attempt_move, with_clean_text
from games.services.settling import locked_table
from games.table import Table


def bearer_seat(authorization: str, table: Table) -> Seat:
    scheme, _space, token = authorization.partition(" ")
    offered = hash_token(token.strip())
    for seat in table.seats if scheme.lower() == "bearer" else ():
        if compare_digest(seat.token_hash, offered) and seat.presence != Presence.REMOVED:
            return seat
    raise Refusal(_("Ce jeton n’ouvre aucune place à cette table."), code="bad_token", status=401)


def cache_headers(table: Table, seat: Seat) -> dict[str, str]:
    return {"ETag": f'"{seat.pk}-{table.game.revision}"', "Cache-Control": "private, no-cache"}


def answer_decision(code: str, authorization: str, body: Any) -> tuple[Table, Seat]:
    decision, move = (body.get("decision"), body.get("move")) if isinstance(body, dict) else (None, None)
    move = with_clean_text(move) if isinstance(move, dict) else None
    with locked_table(code) as table:
        seat = bearer_seat(authorization, table)
        if not isinstance(decision, str) or not isinstance(move, dict) or not isinstance(move.get("type"), str):
            reason = _("Il faut une chaîne « decision » et un objet « move » qui a un « type ».")
            raise Refusal(reason, code="malformed")
        result = attempt_move(table, seat, clean_line(decision[:100]), move)
    if isinstance(result, Refusal):
        raise result
    return table, seat
