"""Texts written on paper, which the host types or photographs for their authors."""

from django.db.models import Q
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.models import Actor, Seat, Status
from games.tables.kinds import kind_of
from games.tables.rules import Move
from games.tables.services.settling import locked_table
from games.tables.table import Table
from games.veillee.access import require_host
from games.veillee.rules.flow import UNSEEN
from games.writing import services
from games.writing.cleaning import checked_body
from games.writing.kind import WritingRules
from games.writing.models import Round, Text
from games.writing.photos import new_photo


def hand_in_sheet(
    *, code: str, host_id: int, seat_id: int, body: str = "", photo: bytes = b"", round_number: int | None = None
) -> Text:
    """`photo` is a cleaned JPEG. Once the texts have been shown, a sheet misses the vote, and joins the wall."""
    if not (body := checked_body(body)) and not photo:
        raise Refusal(_("Tapez le texte, ou ajoutez une photo de la feuille."))
    with new_photo(photo) as stored, locked_table(code) as table:
        require_host(table, host_id)
        seat, number = table.seat(seat_id), _checked_round(table, round_number)
        _write_for(table, seat, number, body)
        closed = Round.objects.filter(game=table.game, number=number).first()
        Text.objects.filter(seat=seat, round_number=number).update(photo=stored, round=closed, hidden=False)
        if closed:
            table.announce("refresh")
        else:
            _order(table, {"type": "sheet", "seat": seat.number})
        return Text.objects.get(seat=seat, round_number=number)


def move_sheet(*, code: str, host_id: int, from_id: int, to_id: int, round_number: int) -> None:
    """Gives a sheet, or a text typed under a picked name, to its real author. Each keeps their own drafts."""
    with locked_table(code) as table:
        require_host(table, host_id)
        wrong, right = table.seat(from_id), table.seat(to_id)
        sheet = _movable_sheet(table, wrong, round_number)
        _write_for(table, right, round_number, sheet.body)
        # The sheet keeps its row, which an offer to the club's book names.
        place = Text.objects.get(seat=right, round_number=round_number)
        own = ("seat_id", "key", "late_body", "draft_version", "draft_page")
        left, taken = ({name: getattr(text, name) for name in own} for text in (sheet, place))
        place.delete()
        Text.objects.filter(pk=sheet.pk).update(**taken)
        if sheet.late_body:
            Text.objects.create(round_number=round_number, language=sheet.language, **left)
        if not sheet.round_id:
            _order(table, {"type": "sheet_moved", "text": sheet.key, "seat": right.number})
        table.announce("refresh")


def with_sheet(table: Table, round_number: int) -> list[Seat]:
    """Those whose text may be someone else's: the host picked its author, or a writer tapped the name."""
    texts = Text.objects.filter(seat__game=table.game, round_number=round_number)
    sheets = texts.filter(Q(paper=True) | Q(seat__by_name=True, seat__shared_device=True) & ~Q(body=""))
    authors = set(sheets.values_list("seat", flat=True)) - {seat.pk for seat in without_text(table, round_number)}
    return [seat for seat in table.numbered.values() if seat.pk in authors and seat.name and not seat.is_removed]


def without_text(table: Table, round_number: int | None = None) -> list[Seat]:
    """Those for whom a sheet can be handed in. By default, in the latest round."""
    number = _checked_round(table, round_number)
    if table.state.in_round and number == table.state.rounds_opened:
        written = {table.numbered[entry.seat].pk for entry in table.state.round.entries}
    else:
        texts = Text.objects.filter(seat__game=table.game, round_number=number)
        written = set(texts.exclude(round=None, hidden=False).values_list("seat", flat=True))
    people = [seat for seat in table.numbered.values() if seat.name and not seat.automaton and not seat.is_removed]
    return [seat for seat in people if seat.pk not in written]


def _checked_round(table: Table, number: int | None) -> int:
    if table.game.kind != "veillee" or table.game.status == Status.LOBBY:
        raise Conflict(_("La partie n’a pas encore commencé."))
    latest: int = len(table.state.laureates) + table.state.in_round
    if not 1 <= (number := latest if number is None else number) <= latest:
        raise Refusal(_("Cette manche n’existe pas."))
    return number


def _write_for(table: Table, seat: Seat, number: int, body: str) -> None:
    if seat not in without_text(table, number):
        raise Conflict(_("%(name)s a déjà un texte dans cette manche, ou n’y joue pas.") % {"name": seat})
    services.hand_in(table, seat, number, body, paper=True)
    if seat.reserved:
        # Its player has come after all, and the host answers for them as for anyone without a device.
        seat.reserved, seat.by_name, seat.shared_device = False, True, True
        seat.save(update_fields=["reserved", "by_name", "shared_device"])


def _movable_sheet(table: Table, seat: Seat, number: int) -> Text:
    if seat not in with_sheet(table, number):
        raise Conflict(_("Aucun texte au nom de %(name)s ne peut changer d’auteur.") % {"name": seat})
    sheet = Text.objects.get(seat=seat, round_number=number)
    if not sheet.round_id and (table.state.phase not in UNSEEN or number != table.state.rounds_opened):
        raise Conflict(_("Les textes ont été montrés : celui-ci ne pourra changer d’auteur qu’une fois sur le mur."))
    if sheet.won or hasattr(sheet, "entry"):
        raise Conflict(_("Ce texte a gagné, ou a été proposé au livre d’or : vous ne pouvez plus que le masquer."))
    return sheet


def _order(table: Table, order: Move) -> None:
    rules = kind_of(table).rules
    assert isinstance(rules, WritingRules)
    table.record(rules.order(table, order), by=Actor.HOST)
