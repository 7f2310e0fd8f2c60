"""An author's texts in a club, as one visitor may see and print them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.models import Club, Correction, Player
from games.clubs.selectors import parents
from games.livre_dor.access import LACKS_PARENT, OFFERED_TO_CLUB, Reader, can_be_nominated
from games.livre_dor.models import Audience, Consent, Entry, Signing, Yearly
from games.livre_dor.printing.data import Book, Piece
from games.models import Seat
from games.writing.models import Text


@dataclass(frozen=True)
class Work:
    piece: Piece
    text: Text | None = None  # only for its author, and for the organisers who may correct it
    entry: Entry | None = None
    is_decided: bool = False  # by this visitor
    lacks_parent: bool = False
    is_set_aside: bool = False  # hidden, declined or withdrawn

    @property
    def correction(self) -> Correction | None:
        return getattr(self.text, "correction", None)

    @property
    def can_be_offered(self) -> bool:
        return bool(self.text and can_be_nominated(self.text) and not self.text.seat.game.has_automata)


def played_texts(club: Club) -> QuerySet[Text]:
    """Those of closed rounds, newest first. A seat without a name has been erased."""
    played = Text.objects.filter(round__game__club_table__club=club).exclude(seat__name="")
    related = ("round", "seat__game", "seat__club_link__player", "entry__prompt", "correction__by")
    return played.select_related(*related).order_by("-round__closed_at", "-pk")


def told_texts(club: Club) -> QuerySet[Text]:
    """Those whose desk told their author that the organisers would read and correct them."""
    return played_texts(club).filter(told=True).exclude(body="")


def corrections_of(texts: Collection[Text]) -> dict[int, str]:
    return dict(Correction.objects.filter(text__in=texts).values_list("text", "body"))


def wording_of(text: Text) -> str:
    """As organisers read it. What its author has rewritten for the table alone is not theirs to see."""
    entry: Entry | None = getattr(text, "entry", None)
    if entry and entry.is_given and entry.audience >= Audience.CLUB:
        return entry.body
    correction: Correction | None = getattr(text, "correction", None)
    return correction.body if correction else text.body


def played_work(text: Text) -> Work:
    played, entry = text.round, getattr(text, "entry", None)
    assert played
    link = getattr(text.seat, "club_link", None)
    piece = Piece(
        body=wording_of(text) or (_("Feuille en photo") if text.photo else ""),
        written_on=timezone.localdate(played.closed_at),
        signature=link.player.name if link else text.seat.name,
        face=played.face_in(text.language),
        street=played.street_in(text.language),
        language=text.language,
        won=text.won,
        photo=text.photo,
    )
    refused = entry and (entry.hidden or entry.consent in {Consent.DECLINED, Consent.WITHDRAWN})
    return Work(piece, text, is_set_aside=bool(text.hidden or refused))


@dataclass(frozen=True)
class Author:
    """A player on their own page. Organisers hand out names and badges, so those do not open every seat."""

    player: Player
    reader: Reader
    opened_seats: QuerySet[Seat]  # by their badge

    @property
    def texts(self) -> QuerySet[Text]:
        opened = Q(seat__in=self.reader.held_seats) | Q(seat__in=self.opened_seats)
        return played_texts(self.player.club).filter(opened, seat__club_link__player=self.player)

    @property
    def entries(self) -> QuerySet[Entry]:
        """Those that they decide for. An organiser's word hands over a sheet, but nothing written online."""
        sheets = Q(on_paper=True, authorship__from_seat=False)
        return parents.entries_of(self.player).filter(Q(source__in=self.texts) | self.reader.authored | sheets)

    def works(self) -> list[Work]:
        decided, works = {entry.pk: entry for entry in self.entries}, []
        signed = parents.entries_of(self.player).filter(OFFERED_TO_CLUB, signing=Signing.NAME, hidden="")
        entries = {entry.pk: entry for entry in signed} | decided
        for text in self.texts:
            entry = entries.pop(text.entry.pk, None) if hasattr(text, "entry") else None
            piece = Piece.of(entry) if entry and entry.is_given else played_work(text).piece
            works.append(Work(piece, text, entry, is_decided=True))
        works += [Work(Piece.of(entry), entry=entry, is_decided=pk in decided) for pk, entry in entries.items()]
        return _newest_first(works)


def shown_works(player: Player, reader: Reader, *, proofreads: bool) -> list[Work]:
    """For anyone else. A text under a pen name or none stays out, since this page would tell who wrote it."""
    signed = parents.entries_of(player).filter(reader.readable, signing=Signing.NAME)
    lacking = set(parents.entries_of(player).filter(LACKS_PARENT).values_list("pk", flat=True))
    works = {entry.pk: Work(Piece.of(entry), entry=entry, lacks_parent=entry.pk in lacking) for entry in signed}
    answers, others = parents.answers_of([player]), []
    for text in told_texts(player.club).filter(seat__club_link__player=player) if proofreads else ():
        entry, work = getattr(text, "entry", None), played_work(text)
        if entry and entry.pk in works:
            works[entry.pk] = replace(works[entry.pk], text=text)
            continue
        answer = answers.get((player.pk, parents.year_of(work.piece.written_on)))
        allowed = parents.yearly_of(player, answer) in {Yearly.AGREED, Yearly.ADULT}
        others.append(replace(work, lacks_parent=not allowed))
    return _newest_first([*works.values(), *others])


def book_of(player: Player, works: Sequence[Work]) -> Book:
    printed = [work.piece for work in reversed(works) if not work.lacks_parent and not work.is_set_aside]
    return Book(
        title=_("Les textes de %(name)s") % {"name": player.name},
        pieces=printed,
        publisher=player.club.name,
        notice=_("Exemplaire privé : ces textes ne doivent pas circuler au-delà de leurs lecteurs."),
    )


def _newest_first(works: list[Work]) -> list[Work]:
    return sorted((work for work in works if work.piece.body), key=lambda work: work.piece.written_on, reverse=True)
