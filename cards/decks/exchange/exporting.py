import json
import zipfile
from pathlib import Path

from django.utils.translation import gettext as _

from cards.decks import spellings
from cards.decks.exchange.columns import FIELDS, FORMAT, NUMBERS, heading
from cards.decks.picture_store import picture_path
from cards.decks.typed_cards import typed_values
from cards.models import Card, Deck
from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.writing import write_csv, write_xlsx

EXTENSIONS = ("xlsx", "csv", "json", "zip")


def export_deck(deck: Deck, extension: str, path: Path) -> int:
    """Write the deck's cards, oldest first, and return how many there are."""
    if extension not in EXTENSIONS:
        raise Refusal(_("Le nom du fichier doit finir par .csv, .xlsx, .json ou .zip."), code="unknown_format")
    cards = list(deck.cards.select_related("picture").order_by("pk"))
    header = [heading(name) for name in FIELDS[deck.kind]]
    rows = [_row(deck.kind, card) for card in cards]
    if extension == "json":
        objects = [dict(zip(header, row, strict=True)) for row in rows]
        document = {"format": FORMAT, "deck": deck.kind, "name": deck.name, "cards": objects}
        path.write_text(json.dumps(document, ensure_ascii=False, indent=2) + "\n", "utf-8")
    elif extension == "xlsx":
        path.write_bytes(write_xlsx(header, rows, title=deck.name))
    elif extension == "csv":
        path.write_bytes(write_csv(header, rows))
    else:
        _write_zip(path, write_csv(header, rows), sorted({card.picture.name for card in cards if card.picture}))
    return len(cards)


def _row(kind: str, card: Card) -> list[str | int]:
    typed = typed_values(kind, card) | {
        "id": card.uid,
        "picture": card.picture.name if card.picture else "",
        "active": spellings.ANSWERS[card.is_active][0],
    }
    return [int(typed[name]) if name in NUMBERS and typed[name] else typed[name] for name in FIELDS[kind]]


def _write_zip(path: Path, table: bytes, pictures: list[str]) -> None:
    if lost := [name for name in pictures if not picture_path(name).is_file()]:
        raise Refusal(_("L’image %(name)s manque dans le dossier de données du site.") % {"name": lost[0]})
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.writestr("cartes.csv", table)
        for name in pictures:
            archive.write(picture_path(name), f"images/{name}")
