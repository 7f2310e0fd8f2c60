"""A seat's token, as the API takes it."""

from hmac import compare_digest
from typing import Any

from django.utils.translation import gettext as _

from cards.toolkit.authentication import BearerAuthentication
from cards.toolkit.refusals import Refusal
from games.accounts.tokens import hash_token
from games.models import Presence, Seat
from games.tables import store
from games.tables.codes import read_code
from games.tables.table import Table


class SeatToken(BearerAuthentication):
    """`request.auth` is the token's hash. A wrong one is refused before any lock is taken."""

    scheme_name = "seatToken"

    def check(self, request: Any, token: str) -> Any:
        token_hash, code = hash_token(token), read_code(request.resolver_match.kwargs["code"])
        if request.method == "POST" and not store.opens_a_seat(code, token_hash):
            seat_of(Table.read(code), token_hash)
        return token_hash


def seat_of(table: Table, token_hash: Any) -> Seat:
    for seat in table.seats:
        if compare_digest(seat.token_hash, token_hash) and seat.presence != Presence.REMOVED:
            return seat
    raise Refusal(_("Ce jeton n’ouvre aucune place à cette table."), code="bad_token", status=401)
