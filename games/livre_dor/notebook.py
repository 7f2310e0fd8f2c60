"""Mon carnet: every text that one person has written, those that no table saw included."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.text import is_blank
from games.accounts.models import Guest
from games.demots.models import Round, Text
from games.livre_dor.access import can_be_nominated, entries
from games.livre_dor.models import Bond, Entry
from games.livre_dor.printing.data import Book, Piece
from games.livre_dor.search.words import Query
from games.models import Game, Seat
from games.writing.photos import caption


@dataclass(frozen=True)
class Note:
    piece: Piece
    state: str  # "played", "draft", "late" or "paper"
    text: Text | None = None
    entry: Entry | None = None

    @property
    def game(self) -> Game | None:
        return self.text.seat.game if self.text else None

    @property
    def can_be_offered(self) -> bool:
        text = self.text
        return bool(self.state == "played" and text and can_be_nominated(text) and not text.seat.game.has_automata)

    def answers(self, query: Query) -> bool:
        piece = self.piece
        return query.finds(piece.title, piece.body, piece.street, piece.face.text if piece.face else "")


def notes_of(guests: QuerySet[Guest]) -> list[Note]:
    """Newest first."""
    personal = Q(seat__shared_device=False) | Q(seat__by_name=True)
    held = Seat.holders.through.objects.filter(personal, guest__in=guests).values("seat")
    texts = list(Text.objects.filter(seat__in=held).select_related("seat__game", "entry").order_by("-pk"))
    played = Round.objects.filter(game__in=Seat.objects.filter(pk__in=held).values("game"))
    rounds = {(closed.game_id, closed.number): closed for closed in played}
    notes = [note for text in texts for note in _notes(text, rounds.get((text.seat.game_id, text.round_number)))]
    own = Bond.objects.filter(guest__in=guests, role=Bond.Role.AUTHOR).values("entry")
    notes += [
        Note(Piece.of(entry), "paper" if entry.on_paper else "played", entry=entry)
        for entry in entries().filter(pk__in=own).exclude(body="").order_by("-pk")
    ]
    return sorted(notes, key=lambda note: note.piece.written_on, reverse=True)


def _notes(text: Text, closed: Round | None) -> Iterator[Note]:
    entry: Entry | None = getattr(text, "entry", None)
    game = text.seat.game
    piece = Piece(
        body=text.body or (entry.body if entry else "") or caption(text),
        photo=text.photo,
        written_on=timezone.localdate(closed.closed_at if closed else game.finished_at or timezone.now()),
        signature=text.seat.name,
        face=closed.face_in(text.language) if closed else None,
        street=closed.street_in(text.language) if closed else "",
        language=text.language,
    )
    if text.round_id and not is_blank(piece.body):
        if entry and entry.is_given:
            piece = replace(piece, body=entry.body, title=entry.title, photo=entry.photo)
        yield Note(replace(piece, votes=text.votes, won=text.won), "played", text, entry)
    elif not is_blank(piece.body):
        yield Note(piece, "draft", text)
    if not is_blank(text.late_body) and text.late_body != text.body:
        yield Note(replace(piece, body=text.late_body, title="", photo=""), "late", text)


def notebook_book(notes: Sequence[Note], owner: str) -> Book:
    pieces = [note.piece for note in reversed(notes)]
    return Book(title=_("Mon carnet"), subtitle=owner, pieces=pieces, notice=_("Ce carnet est privé."))
