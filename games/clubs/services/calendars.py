"""A person's address for a club's calendar."""

from django.db import transaction

from games.clubs.models import Badge, CalendarLink, Club, Member
from games.clubs.services.locking import lock
from games.models import new_secret


@transaction.atomic
def give_link(*, club: Club, member: Member | None, badge: Badge | None, replacing: str = "") -> CalendarLink:
    """`replacing` is the key to put an end to, so that a second tap keeps the first one's address."""
    lock(club)
    link, _is_new = club.calendar_links.get_or_create(member=member, badge=badge)
    if replacing == link.key:
        link.seed = new_secret()
        link.save(update_fields=["seed"])
    return link
