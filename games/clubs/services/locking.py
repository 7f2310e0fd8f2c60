from datetime import date

from django.db.models import F
from django.utils.translation import gettext as _

from cards.toolkit import news
from cards.toolkit.refusals import Unknown
from games.clubs.models import Checkpoint, Club


def lock(club: Club) -> None:
    """First in every transaction that writes a club's results or names: its writers take turns."""
    if not Club.objects.filter(pk=club.pk).update(revision=F("revision") + 1):
        raise Unknown(_("Ce club n’existe plus."))
    news.publish(club.topic)


def recount_from(club: Club, day: date = date.min) -> None:
    """Forget what was added up from this day on. The club must be locked."""
    Checkpoint.objects.filter(club=club, until__gt=day).delete()
