"""A seat's token, as the API takes it."""

from hmac import compare_digest
from typing import Any

from django.utils.translation import gettext as _

from cards.toolkit.authentication import BearerAuthentication
from cards.toolkit.refusals import Refusal
from games.accounts.tokens import hash_token
from games.models import Presence, Seat
from games.tables import store
from games.tables.table import Table


class SeatToken(BearerAuthentication):
    """`request.auth` is the token's hash. `seat_of` finds its seat."""

    scheme_name = "seatToken"

    def check(self, request: Any, token: str) -> Any:
        return hash_token(token)


def find_seat(code: str, token_hash: str) -> tuple[int, store.Pulse]:
    """A seat's id and its game's pulse, from one query and with no lock."""
    if found := store.read_seat_with_token(code, token_hash):
        return found
    Table.read(code)  # An unknown code has a refusal of its own.
    raise _bad_token()


def seat_of(table: Table, token_hash: Any) -> Seat:
    for seat in table.seats:
        if compare_digest(seat.token_hash, token_hash) and seat.presence != Presence.REMOVED:
            return seat
    raise _bad_token()


def _bad_token() -> Refusal:
    return Refusal(_("Ce jeton n’ouvre aucune place à cette table."), code="bad_token", status=401)
