"""A member's data: all of it out, or all of it gone."""

import io
import json
import zipfile
from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from games.accounts.models import Guest, User
from games.demots.models import Text
from games.livre_dor import files, ports
from games.livre_dor.access import OFFERED_TO_CLUB, answered_by, entries
from games.livre_dor.models import Audience, Bond, Entry, Favourite, Recueil, Report
from games.livre_dor.notebook import notes_of
from games.livre_dor.printing import data
from games.livre_dor.services.consenting import refuse
from games.models import LogEntry, Seat
from games.notices import selectors as notices
from games.tables.services.seating import erase_name
from scoring.boxes import selectors as boxes
from scoring.models import Sheet

FORMAT = 1


def archive_of(user_id: int) -> bytes:
    """A ZIP: everything as JSON, the texts as a table too, and the photos of the member's sheets."""
    user = User.objects.get(pk=user_id)
    notes = notes_of(user.guests.all())
    own = list(entries().filter(_authored(user) | Q(pk__in=_bonded(user, Bond.Role.SCRIBE))))
    content = {
        "format": FORMAT,
        "account": {name: getattr(user, name) for name in ("username", "display_name", "email", "date_joined")},
        "games": [_game_data(seat) for seat in _own_seats(user).select_related("game")],
        "texts": [data.piece_as_json(note.piece) | {"state": note.state} for note in notes],
        "livre_dor": [_entry_data(entry) for entry in own],
        "favourites": list(Favourite.objects.filter(guest__user=user).values_list("entry__key", flat=True)),
        "reports": list(Report.objects.filter(guest__user=user).values("entry__key", "reason", "created_at")),
        "recueils": list(Recueil.objects.filter(editor__user=user).values("title", "subtitle", "foreword")),
        "score_sheets": [
            {"title": sheet.title, "date": sheet.played_on, "link": settings.SITE_URL + sheet.get_absolute_url()}
            for sheet in Sheet.objects.filter(maker=user)
        ],
        "reterra_box": boxes.personal_data(user),
        "notices": notices.personal_data(user),
        **ports.clubs().personal_data_of(user),
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("donnees.json", json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2))
        archive.writestr("textes.csv", data.pieces_as_csv([note.piece for note in notes]))
        sheets = Text.objects.filter(seat__in=_own_seats(user)).values_list("photo", flat=True)
        for photo in filter(None, [*(entry.photo for entry in own), *sheets]):
            if files.photo_path(photo).is_file():
                archive.write(files.photo_path(photo), f"photos/{photo}")
    return output.getvalue()


@transaction.atomic
def delete_account(*, user: User, erase_texts: bool = False) -> None:
    """The others keep their games and results, without the name. The member's entries leave the book."""
    if user.is_superuser and not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).exists():
        raise Conflict(_("Vous êtes le seul administrateur du site. Nommez-en un autre avant de partir."))
    ports.clubs().account_deleting(user)
    erase_traces(user=user, erase_texts=erase_texts)
    user.delete()


def erase_traces(*, user: User, erase_texts: bool = False) -> None:
    seats = list(_own_seats(user).select_related("game"))
    answered = Entry.objects.filter(answered_by(user.guests.all()))
    # Their club's organisers answer for its sheets, and a text kept for its table goes no further than the game.
    safe = (OFFERED_TO_CLUB & Q(on_paper=True, shelf__isnull=False)) | (Q(audience=Audience.TABLE) & ~Q(sitting=""))
    stranded = answered.exclude(safe).exclude(answered_by(Guest.objects.exclude(user=user)))
    leaving = list(Entry.objects.filter(_authored(user) | Q(pk__in=stranded)))
    forget_recorder(answered, names=[str(user), *(seat.name for seat in seats)])
    forget_recorder(Entry.objects.filter(pk__in=_bonded(user, Bond.Role.SCRIBE), sitting=""))
    for entry in leaving:
        refuse(entry=entry)
    for seat in seats:
        erase_name(seat)
    texts = Text.objects.filter(seat__in=seats)
    texts.update(late_body="")
    if erase_texts:
        texts.update(body="", hidden=True)
    else:
        texts.filter(Q(hidden=True) | Q(round=None, seat__game__finished_at__isnull=False)).update(body="")
    Recueil.objects.filter(editor__user=user, shelf=None).delete()


def forget_recorder(among: QuerySet[Entry], *, names: Collection[str] = ()) -> None:
    """Where the author's consent was recorded under one of these names or, with none given, under any."""
    recorded = among.filter(recorded_by__in=names) if names else among
    recorded.exclude(recorded_by="").update(recorded_by=_("un ancien membre"))


def _own_seats(user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(holders__user=user, shared_device=False).distinct()


def _bonded(user: User, role: str) -> QuerySet[Bond, Any]:
    return Bond.objects.filter(guest__user=user, role=role).values("entry")


def _authored(user: User) -> Q:
    return Q(source__seat__in=_own_seats(user)) | Q(pk__in=_bonded(user, Bond.Role.AUTHOR))


def _game_data(seat: Seat) -> dict[str, Any]:
    game = seat.game
    moves = LogEntry.objects.filter(game=game, seat_number=seat.number, by="player").exclude(seat_number=None)
    return {
        **{name: getattr(game, name) for name in ("code", "kind", "pace", "status", "created_at", "finished_at")},
        **{name: getattr(seat, name) for name in ("name", "colour", "is_host", "rank")},
        # A logged move may name things that a running game still keeps from its player.
        "moves": list(moves.values_list("move", flat=True)) if game.finished_at else [],
    }


def _entry_data(entry: Entry) -> dict[str, Any]:
    decisions = ("key", "consent", "consented_at", "recorded_by", "by_child", "parent", "parent_agreed_at", "photo")
    return {
        **data.piece_as_json(data.Piece.of(entry)),
        **{name: getattr(entry, name) for name in decisions},
        "audience": Audience(entry.audience).name.lower(),
    }
