"""From a game to the book."""

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from cards.decks.editions import digest_of
from cards.decks.faces import Face
from cards.models import Picture
from cards.toolkit.refusals import Conflict
from games.livre_dor import ports
from games.livre_dor.access import can_be_nominated
from games.livre_dor.models import Bond, Entry, Prompt
from games.models import Game, Presence, Seat
from games.tables.services.settling import locked_table, refresh_after_commit
from games.writing.models import Text
from games.writing.photos import read_photo, store_photo


def nominate(*, text: Text) -> Entry:
    """Ask the author. Until they agree, the entry shows nothing to anyone; asking twice changes nothing."""
    game, played = text.seat.game, text.round
    if game.has_automata:
        raise Conflict(_("Une partie jouée avec des automates n’entre pas au livre d’or."))
    if played is None or not can_be_nominated(text):
        raise Conflict(_("Ce texte ne peut pas entrer au livre d’or."))
    with locked_table(game.code) as table:
        if known := Entry.objects.filter(source=text).first():
            return known
        table.announce("refresh")
        return Entry.objects.create(
            photo=store_photo(jpeg) if (jpeg := read_photo(text.photo)) else "",
            source=text,
            game=game,
            sitting=sitting_of(game),
            body=text.body,
            prompt=keep_prompt(played.face_in(text.language)),
            card_id=played.card.card_id,
            street=played.street_in(text.language),
            written_on=timezone.localdate(played.closed_at),
            votes=text.votes,
            won=text.won,
            on_paper=text.paper,
            shelf_id=ports.clubs().shelf_fed_by(game),
        )


def sitting_of(game: Game) -> str:
    return salted_hmac("livre_dor.sitting", f"{game.pk}.{game.code}").hexdigest()[:16]


def keep_prompt(face: Face) -> Prompt:
    # Only a host's own subject has both a picture and words.
    text = "" if face.picture and face.uid else face.text
    key = digest_of([face.kind, face.picture + text, *([] if face.language == "fr" else [face.language])])[:16]
    picture = face.picture.partition(".")[0] or None
    # A card played at a real table is in a game too: its picture must outlive it, and show to the text's readers.
    Picture.objects.filter(pk=picture, in_a_game=False).update(in_a_game=True)
    fields = {"text": text, "description": face.description, "credit": face.credit}
    return Prompt.objects.get_or_create(
        key=key, defaults={"kind": face.kind, "picture_id": picture, "language": face.language, **fields}
    )[0]


def refresh_table(entry: Entry) -> None:
    if entry.game:
        refresh_after_commit(entry.game.code)


def bond_table(game: Game) -> None:
    """Before a game is deleted, so that its authors and readers keep their entries."""
    holdings = list(Seat.holders.through.objects.filter(seat__game=game).select_related("seat"))
    bonds = set()
    for entry, author, shared in game.entries.values_list("pk", "source__seat", "source__seat__shared_device"):
        for holding in holdings:
            seat = holding.seat
            if seat.pk == author or (shared and seat.is_host):
                bonds.add((entry, holding.guest_id, Bond.Role.SCRIBE if shared else Bond.Role.AUTHOR))
            elif seat.presence != Presence.REMOVED:
                bonds.add((entry, holding.guest_id, Bond.Role.TABLEMATE))
    Bond.objects.bulk_create(Bond(entry_id=entry, guest_id=guest, role=role) for entry, guest, role in bonds)
