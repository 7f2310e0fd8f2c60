"""What goes into each kind of book."""

from dataclasses import replace

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.dates import long_date
from games.livre_dor import ports
from games.livre_dor.access import LACKS_PARENT, Reader
from games.livre_dor.models import Audience, Consent, Entry, Leaf, Recueil, Yearly
from games.livre_dor.printing.data import Book, Piece
from games.models import Game
from games.tables.kinds import KINDS
from games.writing.kind import WritingGame
from games.writing.models import Text
from games.writing.photos import caption


def printable_leaves(reader: Reader, recueil: Recueil) -> QuerySet[Leaf]:
    allowed = Entry.objects.filter(reader.printable_in(recueil), leaves__recueil=recueil)
    return recueil.leaves.filter(entry__in=allowed).select_related("entry__prompt__picture").defer("entry__words")


def withheld_leaves(reader: Reader, recueil: Recueil) -> QuerySet[Leaf]:
    """Those that it leaves out for want of a parent's agreement."""
    withheld = Entry.objects.filter(reader.withheld_from(recueil), leaves__recueil=recueil)
    left_out = recueil.leaves.filter(entry__in=withheld).exclude(pk__in=printable_leaves(reader, recueil).values("pk"))
    return left_out.select_related("entry__prompt__picture", "entry__shelf").defer("entry__words")


def withheld_texts(game: Game) -> set[int]:
    """The ids of the children's texts that a club's game may not print."""
    if not (yearly := ports.clubs().yearly_of_texts(game)):
        return set()
    given = Entry.objects.filter(game=game, consent=Consent.GIVEN).exclude(source=None)
    unanswered = {text for text, word in yearly.items() if word in {Yearly.CHILD, Yearly.REFUSED}}
    lacking = {*given.filter(LACKS_PARENT).values_list("source", flat=True)}
    return (unanswered - {*given.values_list("source", flat=True)}) | lacking


def recueil_book(reader: Reader, recueil: Recueil) -> Book:
    chosen = [leaf.entry for leaf in printable_leaves(reader, recueil)]
    notices = {
        Audience.TABLE.value: _("Exemplaire privé : ces textes ne doivent pas circuler au-delà de leurs lecteurs."),
        Audience.CLUB.value: _("Les auteurs ont accepté que ces textes circulent dans le club."),
        Audience.EVERYONE.value: _("Les auteurs ont accepté que tout le monde lise ces textes."),
    }
    return Book(
        title=recueil.title,
        pieces=[Piece.of(entry) for entry in chosen],
        subtitle=recueil.subtitle,
        foreword=recueil.foreword,
        publisher=recueil.shelf.name if recueil.shelf else "",
        notice=notices[recueil.audience],
        cover=next((entry.prompt.face.picture for entry in chosen if entry.pk == recueil.cover_id), ""),
    )


def keepsake_book(game: Game) -> Book:
    """All that the table has read, round by round, save what has since been withdrawn or hidden, or lacks a parent."""
    read = Text.objects.filter(round__game=game, hidden=False).select_related("round", "seat", "entry")
    read = read.exclude(pk__in=withheld_texts(game))
    kind = KINDS[game.kind]
    signed = {text.pk for text in read if isinstance(kind, WritingGame) and kind.names_author(game, text)}
    # Ids follow the order of writing, which would give away who wrote an unsigned text.
    in_order = sorted(
        read, key=lambda t: (t.round_number, -t.won, -t.votes, (t.pk, "") if t.pk in signed else (0, t.key))
    )
    pieces = [piece for text in in_order if (piece := _keepsake(text, is_signed=text.pk in signed))]
    players = [seat for seat in game.seats.all() if seat.number is not None]
    winners = [str(seat) for seat in players if seat.rank == 1 and not game.abandoned]
    lines = [_("Autour de la table : %(names)s.") % {"names": ", ".join(map(str, players))}]
    if winners:
        lines.append(_("Victoire de %(names)s.") % {"names": ", ".join(winners)})
    return Book(
        title=_("Une veillée") if game.kind == "veillee" else _("Une partie de Dé-mots"),
        subtitle=long_date(timezone.localdate(game.started_at or game.created_at)),
        pieces=pieces,
        dedication=lines,
        publisher=str(kind.title) if game.kind == "veillee" else "",
        notice=_("Ce livret est réservé aux joueurs de cette partie."),
    )


def _keepsake(text: Text, *, is_signed: bool) -> Piece | None:
    entry: Entry | None = getattr(text, "entry", None)
    if text.round is None or (entry and (entry.hidden or entry.consent == Consent.WITHDRAWN)):
        return None
    piece = Piece(
        body=text.body or caption(text),
        photo="" if text.body or (entry and entry.is_given) else text.photo,
        written_on=timezone.localdate(text.round.closed_at),
        signature=text.seat.name if is_signed else "",
        face=text.round.face,
        street=text.round.street_read,
        language=text.language,
        votes=text.votes,
        won=text.won,
        chapter=_("Manche %(number)d") % {"number": text.round.number},
    )
    if entry and entry.is_given:
        piece = replace(piece, body=entry.body, title=entry.title)
    return piece if piece.body else None
