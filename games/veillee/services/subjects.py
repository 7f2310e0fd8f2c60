"""Setting what each round is written on."""

from itertools import islice

from django.utils.translation import gettext as _

from cards.decks import editions
from cards.decks.faces import Face
from cards.models import Card
from cards.toolkit.refusals import Conflict
from games.tables.services.settling import locked_table
from games.tables.table import Table
from games.veillee.access import require_host
from games.veillee.models import Subject
from games.veillee.selectors import own_face, programme, rounds_to_come
from games.writing.content import edition_of
from games.writing.rules.dealing import dealt

STREET = Face(
    "defi",
    text="Il se passe quelque chose à cette adresse. Racontez.",
    english={"text": "Something is going on at this address. Tell us about it."},
)


def choose(
    *, code: str, seat_id: int, number: int, card: Card | None = None, face: Face | None = None, street: str = ""
) -> None:
    """A card, the host's own face, or a street alone. With none of them, the round is left to chance."""
    with locked_table(code) as table:
        require_host(table, seat_id)
        if number not in rounds_to_come(table):
            raise Conflict(_("Cette manche a déjà commencé, ou n’aura pas lieu : son sujet ne change plus."))
        before = programme(table)
        if card or face or street:
            version = editions.freeze_card(card) if card else editions.freeze_face(face or STREET)
            chosen = {"card_id": version, "street": street}
            Subject.objects.update_or_create(game=table.game, number=number, defaults=chosen)
        else:
            table.game.subjects.filter(number=number).delete()
        if number == 1:
            table.game.options["prompt"] = ""
            table.game.save(update_fields=["options"])
        if programme(table) != before:
            table.announce("refresh")


def open_round(table: Table, number: int) -> None:
    """Gives the round a subject, unless the host has."""
    known = list(table.game.subjects.all())
    if number == 1 and (prompt := table.game.options["prompt"]):
        own = {"card_id": editions.freeze_face(own_face(table, prompt)), "street": ""}
        Subject.objects.update_or_create(game=table.game, number=1, defaults=own)
    elif number not in {subject.number for subject in known}:
        card, street = _draw(table, number, {subject.card_id for subject in known})
        Subject.objects.create(game=table.game, number=number, card_id=card, street=street)


def _draw(table: Table, number: int, used: set[str]) -> tuple[str, str]:
    """IMAGE and DÉFI take turns. As in Dé-mots, a picture comes with a street."""
    edition, deck = edition_of(table), table.game.options["cards"]
    if deck == "both":
        deck = "image" if number % 2 else "defi"
    versions, traits = edition.versions[deck], edition.layouts if deck == "image" else edition.families
    pile = [versions[card] for card in islice(dealt(deck, len(versions), traits, table.chance), len(versions))]
    card = next((version for version in pile if version not in used), pile[number // 2 % len(pile)])
    streets = edition.town.streets
    if deck == "defi" or not streets:
        return card, ""
    return card, streets[table.chance.order("streets", len(streets))[number % len(streets)]].name
