"""A club's own box of Reterra, and the cards that its sheets are offered."""

from django.db import transaction

from games.clubs.models import Club, ClubBox
from games.clubs.services.locking import lock
from scoring.models import Box
from scoring.sheets.ports import ClubContent


def box_of(club: Club) -> Box | None:
    return Box.objects.filter(club_link__club=club).first()


def content_of(club: Club) -> ClubContent:
    categories = list(club.categories.values_list("category", flat=True))
    return ClubContent(box_of(club), categories, list(club.buildings.values_list("building", flat=True)))


@transaction.atomic
def open_box(club: Club) -> Box:
    lock(club)
    return box_of(club) or ClubBox.objects.create(club=club, box=Box.objects.create(is_personal=False)).box
