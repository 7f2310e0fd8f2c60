"""The games that a club plays."""

from django.db import transaction

from games.clubs.models import Club, Title
from games.clubs.rules.names import LONGEST_TITLE, name_key
from games.clubs.services.locking import lock, recount_from
from games.clubs.services.merging import merge_titles as merge_titles
from games.clubs.services.naming import by_spelling, checked_name, set_name
from games.tables.kinds import KINDS, GameKind

DEMOTS, RETERRA = "demots", "reterra"


def site_titles() -> list[Title]:
    return [_title_for(kind) for kind in KINDS.values()]


def site_title(club: Club, kind: str) -> Title:
    """The club's title for a game of the site, which may be newer than the club. Call it with the club locked."""
    if found := club.titles.filter(kind=kind).first():
        return found
    title = _title_for(KINDS[kind])
    known = by_spelling(club.titles.all()).get(title.key)
    if known and not known.kind:
        title = known
    elif known:
        title.name = f"{title.name} ({kind})"
        title.key = name_key(title.name)
    title.club, title.kind = club, kind
    title.save()
    return title


def _title_for(kind: GameKind) -> Title:
    return Title(kind=kind.key, name=kind.title, key=name_key(kind.title), aliases=list(kind.spellings))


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
