"""The heaviest inputs that the site accepts. `fill` runs through `tablee shell`."""

import datetime
import io
import json
import random
import string
import zipfile

import pillow_heif
from openpyxl import Workbook
from PIL import Image

from cards.decks.pictures.photos import clean_photo

chance = random.Random(1)
SYLLABLES = ["la", "mi", "ré", "son", "tou", "pa", "che", "vin", "dor", "lu", "gri", "ba"]


def prose(length=4000):
    return " ".join("".join(chance.choices(SYLLABLES, k=chance.randint(1, 3))) for _word in range(length // 4))[:length]


def letters(count):
    return chance.choices(string.ascii_lowercase, k=count)


TEXTS = {
    "booklet": lambda: prose(400),
    "prose": prose,
    "lines": lambda: "\n".join(letters(2000)),
    "stanzas": lambda: "\n\n".join(prose(14) for _line in range(250)),
    "marks": lambda: "a" + "".join(chance.choices("\u0301\u0316", k=3999)),
    "scripts": lambda: "".join(letter + chance.choice("🐀אжب王 ") for letter in letters(2000)),
    "photos": lambda: prose(400),
}


def picture(format, size, mode="RGB", **options):
    pillow_heif.register_heif_opener()
    small = Image.frombytes("RGB", (300, 225), chance.randbytes(300 * 225 * 3)).convert(mode)
    exif, output = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    small.resize(size, Image.Resampling.BILINEAR if format == "JPEG" else Image.Resampling.NEAREST).save(
        output, format, exif=exif.tobytes(), **options
    )
    return output.getvalue()


def photos(count):
    """As the site stores them, and all different."""
    clean = clean_photo(picture("JPEG", (1400, 1050))).content
    return [clean[:-20] + f"{number:018}".encode() + clean[-2:] for number in range(count)]


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return output.getvalue()


def results(count):
    yield ["date", "jeu", "partie", "joueur", "score"]
    for row in range(count):
        day = datetime.date(2015, 1, 1) + datetime.timedelta(row // 20)
        yield [day.isoformat(), f"Jeu {row // 4 % 50}", str(row // 4), f"Joueur {row % 200}", str(row % 97)]


def xlsx(count):
    workbook, output = Workbook(write_only=True), io.BytesIO()
    sheet = workbook.create_sheet()
    for row in results(count):
        sheet.append(row + [1] * 12)
    workbook.save(output)
    return output.getvalue()


def ods(count):
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("table", "text"))
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    rows = (f"<table:table-row>{''.join(map(cell.format, row + [1] * 8))}</table:table-row>" for row in results(count))
    return zipped([("content.xml", f"<table:table {spaces}>{''.join(rows)}</table:table>")])


def fill(kind="", count=0):
    """Prints an administrator's cookie and addresses, with a recueil of `count` texts of that kind."""
    from django.test import Client
    from django.urls import reverse

    from cards.decks.faces import face_of
    from cards.decks.picture_store import store_picture
    from cards.models import Card, Deck, Kind
    from games.accounts.models import Guest, User
    from games.clubs.services.clubs import found_club
    from games.livre_dor.files import store_photo
    from games.livre_dor.models import Audience, Consent, Entry, Recueil, Review
    from games.livre_dor.services.compiling import add_entries
    from games.livre_dor.services.nominating import keep_prompt
    from tests.games.livre_dor.samples import DAY, cards

    user = User.objects.create_superuser(f"sample-{User.objects.count()}")
    club = found_club(name=user.username, founder=user)
    deck = Deck.objects.create(name=user.username, kind=Kind.IMAGE)
    prompts = [keep_prompt(face_of(card)) for card in cards().exclude(deck__name__startswith="sample-")]
    sheets = photos(count) if kind == "photos" else []
    for photo in sheets[:270]:
        Card.objects.create(deck=deck, picture=store_picture(photo, "jpg"), description="Du bruit")
    given = {"audience": Audience.EVERYONE, "consent": Consent.GIVEN, "review": Review.APPROVED, "by_child": False}
    entries = [
        Entry(
            body=TEXTS[kind](),
            signature=f"Auteur {number % 50}",
            prompt=chance.choice(prompts),
            photo=store_photo(sheets[number]) if sheets else "",
            written_on=DAY,
            **given,
        )
        for number in range(count)
    ]
    for entry in entries:
        entry.derive()
    editor = Guest.objects.create(token_hash=user.username, user=user)
    recueil = Recueil.objects.create(editor=editor, title="Recueil d’essai", audience=Audience.EVERYONE)
    if entries:
        keys = [entry.key for entry in Entry.objects.bulk_create(entries)]
        add_entries(recueil=recueil, chosen=Entry.objects.filter(key__in=keys))
    browser = Client()
    browser.force_login(user)
    addresses = {name: reverse("livre_dor:download", args=[recueil.key, name]) for name in ("pdf", "epub")}
    addresses |= {
        "deck": reverse("workshop:deck_pdf", args=[deck.pk]),
        "cards": reverse("cards:import", args=[deck.pk]),
    }
    print(json.dumps(addresses | {"results": club.url("import"), "session": browser.cookies["sessionid"].value}))
