"""What goes into each kind of book."""

from dataclasses import replace

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.demots.models import Text
from games.livre_dor.access import Reader
from games.livre_dor.dates import long_date
from games.livre_dor.models import Audience, Consent, Entry, Leaf, Recueil
from games.livre_dor.printing.data import Book, Piece
from games.models import Game


def printable_leaves(reader: Reader, recueil: Recueil) -> QuerySet[Leaf]:
    allowed = Entry.objects.filter(reader.printable_in(recueil), leaves__recueil=recueil)
    return recueil.leaves.filter(entry__in=allowed).select_related("entry__prompt__picture").defer("entry__words")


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
    """All that the table has read, round by round, save what has since been withdrawn or hidden."""
    read = Text.objects.filter(round__game=game, hidden=False).select_related("round", "seat", "entry")
    pieces = [piece for text in read.order_by("round_number", "-won", "-votes", "pk") if (piece := _keepsake(text))]
    players = [seat for seat in game.seats.all() if seat.number is not None]
    winners = [str(seat) for seat in players if seat.rank == 1 and not game.abandoned]
    lines = [_("Autour de la table : %(names)s.") % {"names": ", ".join(map(str, players))}]
    if winners:
        lines.append(_("Victoire de %(names)s.") % {"names": ", ".join(winners)})
    return Book(
        title=_("Une partie de Dé-mots"),
        subtitle=long_date(timezone.localdate(game.started_at or game.created_at)),
        pieces=pieces,
        dedication=lines,
        notice=_("Ce livret est réservé aux joueurs de cette partie."),
    )


def _keepsake(text: Text) -> Piece | None:
    entry: Entry | None = getattr(text, "entry", None)
    if text.round is None or (entry and (entry.hidden or entry.consent == Consent.WITHDRAWN)):
        return None
    piece = Piece(
        body=text.body,
        written_on=timezone.localdate(text.round.closed_at),
        signature=text.seat.name,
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
