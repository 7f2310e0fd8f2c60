import hashlib

from cards.decks.pictures.photos import clean_photo
from cards.toolkit.slow_work import run_apart
from games.clubs.models import Club, ClubPicture


def set_picture(*, club: Club, content: bytes) -> None:
    """Only the pixels are kept: a photo's place and date are not."""
    clean = run_apart(clean_photo, content).content
    fields = {"content": clean, "digest": hashlib.sha256(clean).hexdigest()[:16]}
    ClubPicture.objects.update_or_create(club=club, defaults=fields)


def remove_picture(*, club: Club) -> None:
    ClubPicture.objects.filter(club=club).delete()
