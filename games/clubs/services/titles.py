"""The games that a club plays."""

from django.db import transaction

from games.clubs.models import Club, Title
from games.clubs.rules.names import LONGEST_TITLE, name_key
from games.clubs.services.locking import lock, recount_from
from games.clubs.services.merging import merge_titles as merge_titles
from games.clubs.services.naming import by_spelling, checked_name, set_name

DEMOTS, RETERRA = "demots", "reterra"
SITE_TITLES = {DEMOTS: ("Dé-mots", "demots"), RETERRA: ("Le Monde de Reterra", "reterra", "monde de reterra")}


def site_titles() -> list[Title]:
    return [
        Title(kind=kind, name=name, key=name_key(name), aliases=aliases)
        for kind, (name, *aliases) in SITE_TITLES.items()
    ]


def add_site_titles(club: Club) -> None:
    for title in site_titles():
        title.club = club
        title.save()


@transaction.atomic
def title_named(*, club: Club, name: str, lowest_wins: bool = False) -> Title:
    """The club's game of that name, added if it is new."""
    lock(club)
    name = checked_name(name, LONGEST_TITLE)
    known = by_spelling(club.titles.all()).get(name_key(name))
    if known and lowest_wins:
        remember_lowest_wins(known)
    return known or club.titles.create(name=name, key=name_key(name), lowest_wins=lowest_wins)


def remember_lowest_wins(title: Title) -> None:
    """The site's own games keep their direction."""
    if not title.kind:
        title.lowest_wins = True
        title.save(update_fields=["lowest_wins"])


@transaction.atomic
def edit_title(*, title: Title, name: str, lowest_wins: bool) -> None:
    """The direction of scores applies to results entered from now on."""
    lock(title.club)
    title.refresh_from_db()
    set_name(title, checked_name(name, LONGEST_TITLE), among=title.club.titles.all())
    title.lowest_wins = lowest_wins
    title.save()
    recount_from(title.club)
