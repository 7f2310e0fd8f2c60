"""The games that a club plays."""

from django.db import transaction
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.accounts.models import User
from games.clubs.models import Action, Club, Night, Title
from games.clubs.rules.names import LONGEST_TITLE, name_key
from games.clubs.services.locking import lock, recount_from
from games.clubs.services.naming import by_spelling, checked_name, inherit_spellings, set_name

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
    return known or club.titles.create(name=name, key=name_key(name), lowest_wins=lowest_wins)


@transaction.atomic
def edit_title(*, title: Title, name: str, lowest_wins: bool) -> None:
    """The direction of scores applies to results entered from now on."""
    lock(title.club)
    set_name(title, checked_name(name, LONGEST_TITLE), among=title.club.titles.all())
    title.lowest_wins = lowest_wins
    title.save()
    recount_from(title.club)


@transaction.atomic
def merge_titles(*, kept: Title, merged: Title, by: User | None = None) -> None:
    club = kept.club
    lock(club)
    if kept == merged or club.titles.filter(pk__in=[kept.pk, merged.pk]).count() != 2:
        raise Refusal(_("Choisissez deux jeux différents du club."))
    if merged.kind:
        raise Conflict(
            _("« %(name)s » se joue sur ce site : fusionnez plutôt l’autre jeu avec lui.") % {"name": merged}
        )
    merged.plays.update(title=kept)
    Night.objects.filter(title=merged).update(title=kept)
    kept.leagues.add(*merged.leagues.all())
    inherit_spellings(kept, merged)
    kept.save()
    club.changes.create(action=Action.MERGED, by=by, note=f"{merged} → {kept}")
    merged.delete()
    recount_from(club)
