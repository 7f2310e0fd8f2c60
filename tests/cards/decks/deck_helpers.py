import io
import json
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from cards.decks.services import CONTENT
from cards.models import Deck
from games.clubs.models import ClubDeck
from games.clubs.services.clubs import found_club
from tests.cast import account


def starter_deck(kind):
    return Deck.objects.get(kind=kind, is_starter=True)


def contents(deck):
    return list(deck.cards.order_by("pk").values("uid", "is_active", *CONTENT))


def upload(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def decks_command(*words):
    output = io.StringIO()
    call_command("decks", *map(str, words), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def import_file(kind, path, *options):
    """The counts, as (created, updated, unchanged)."""
    counts = json.loads(decks_command("import", "--deck", kind, path, "--json", *options))
    assert list(counts) == ["created", "updated", "unchanged"]
    return tuple(counts.values())


def organiser_of(deck, name="owner"):
    user = account(name)
    ClubDeck.objects.create(club=found_club(name="Mon club", founder=user), deck=deck)
    return user
