"""Founding a club, and who belongs to it."""

from itertools import count

from django.db import transaction
from django.db.models import F
from django.utils.text import slugify
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from cards.toolkit.text import fold
from games.accounts.models import User
from games.clubs.models import Club, Member, Policy, Role
from games.clubs.models.clubs import LONGEST_SLUG
from games.clubs.services import leagues, tables, titles
from games.clubs.services.locking import lock


def may_found(user: User) -> bool:
    return not Policy.objects.filter(anyone_founds=False).exists() or user.has_perm("clubs.add_club")


def slug_of(name: str) -> str:
    return slugify(fold(name).replace("'", " "))[:LONGEST_SLUG]


@transaction.atomic
def found_club(
    *, name: str, founder: User | None = None, slug: str = "", description: str = "", is_public: bool = False
) -> Club:
    """A club starts with the site's two games, and a league of all games whose season is under way."""
    club = Club.objects.create(slug=slug or _free_slug(name), name=name, description=description, is_public=is_public)
    furnish(club)
    if founder:
        Member.objects.create(club=club, user=founder, role=Role.ORGANISER)
    return club


def furnish(club: Club) -> None:
    titles.add_site_titles(club)
    leagues.create_league(club=club, name=_("Championnat"))


@transaction.atomic
def join_club(*, club: Club, user: User) -> Member:
    club.former_seats.filter(user=user).delete()
    return Member.objects.get_or_create(club=club, user=user)[0]


@transaction.atomic
def set_role(*, member: Member, role: str) -> None:
    lock(member.club)
    if role != Role.ORGANISER:
        _require_another_organiser(member)
    Member.objects.filter(pk=member.pk).update(role=role)


@transaction.atomic
def remove_member(*, member: Member) -> None:
    """Their name and results stay on the roster, without their account."""
    lock(member.club)
    _require_another_organiser(member)
    tables.leave_tables(member=member)
    member.club.players.filter(user=member.user).update(user=None)
    member.delete()


def renew_invitation(*, club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(invitation_version=F("invitation_version") + 1)


def renew_api_key(*, club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(api_key_version=F("api_key_version") + 1)


@transaction.atomic
def renew_write_key(*, club: Club) -> str:
    """The former one stops working."""
    Club.objects.filter(pk=club.pk).update(write_key_version=F("write_key_version") + 1)
    return Club.objects.get(pk=club.pk).write_key


def delete_club(*, club: Club) -> None:
    club.delete()


def _require_another_organiser(member: Member) -> None:
    if list(member.club.members.filter(role=Role.ORGANISER)) == [member]:
        raise Conflict(_("Un club garde au moins un organisateur. Nommez-en d’abord un autre."))


def _free_slug(name: str) -> str:
    stem = slug_of(name)[: LONGEST_SLUG - 8].strip("-") or "club"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in candidates if not Club.objects.filter(slug=slug).exists())
