"""A table over days agrees on a holiday: until its end no deadline passes and no notice leaves. Anyone may play on."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Forbidden, Refusal
from games.models import Actor, Seat
from games.tables import rests
from games.tables.services.settling import locked_table
from games.tables.table import Table

LONGEST_DAYS = 62


def agree(*, code: str, seat_id: int, back_on: date) -> None:
    """The first to name a date proposes it. The holiday starts when the last has agreed."""
    today = timezone.localdate()
    if not today < back_on <= today + timedelta(days=LONGEST_DAYS):
        raise Refusal(
            _("Choisissez un jour de reprise entre demain et dans %(count)d jours.") % {"count": LONGEST_DAYS}
        )
    with locked_table(code) as table:
        game, seat = table.game, _voter(table, seat_id)
        proposal = rests.proposal_of(game)
        if game.back_on == back_on:
            return
        if game.back_on and back_on < game.back_on:
            raise Conflict(_("La table est déjà en vacances jusqu’à une date plus lointaine."))
        if proposal and proposal.back_on != back_on:
            raise Conflict(_("Une autre date est déjà proposée : répondez-y d’abord."))
        agreed = sorted({seat.pk, *(proposal.agreed if proposal else ())})
        game.holiday_proposal = {"back_on": back_on.isoformat(), "agreed": agreed}
        if not table.yet_to_agree:
            game.back_on, game.holiday_proposal = back_on, {}
            table.announce("holiday", by=Actor.PLAYER)
        elif not proposal or seat.pk not in proposal.agreed:
            table.announce("holiday_accepted" if proposal else "holiday_proposed", seat, by=Actor.PLAYER)
        game.save(update_fields=["back_on", "holiday_proposal"])


def decline(*, code: str, seat_id: int) -> None:
    with locked_table(code) as table:
        seat = _voter(table, seat_id)
        if rests.proposal_of(table.game):
            table.game.holiday_proposal = {}
            table.game.save(update_fields=["holiday_proposal"])
            table.announce("holiday_declined", seat, by=Actor.PLAYER)


def _voter(table: Table, seat_id: int) -> Seat:
    if not table.is_playing or table.game.is_live:
        raise Conflict(_("Seule une partie en cours, sur plusieurs jours, prend des vacances."))
    if (seat := table.seat(seat_id)) not in table.players:
        raise Forbidden(_("Seuls les joueurs de la table en décident."))
    return seat
