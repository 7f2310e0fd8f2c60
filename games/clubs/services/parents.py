"""A parent's yearly consent, for the club's book and for print."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Unknown
from cards.toolkit.secret_links import Secret
from cards.toolkit.text import clean_line
from games.accounts.models import User
from games.clubs.models import Action, Age, Change, Player, YearlyConsent
from games.clubs.models.authors import LONGEST_PARENT
from games.clubs.selectors.parents import answer_of, answers_of, year_of
from games.clubs.services.authorship import follow
from games.clubs.services.locking import lock

LINK = Secret("clubs.parent")


@dataclass(frozen=True)
class Asking:
    """What a parent's link is about. `given_for` differs from the player's id once that name has been merged."""

    player: Player
    year: int
    given_for: int


def link_path(player: Player, year: int | None = None) -> str:
    token = LINK.token(f"{player.pk}-{year or year_of()}-{player.parent_link_version}")
    return reverse("clubs:parent", args=[token])


def asking_of(token: str) -> Asking | None:
    """A merged name's links follow it, until the links of the name that was kept are replaced."""
    if (value := LINK.read(token)) is None:
        return None
    pk, year, version = map(int, value.split("-"))
    if player := Player.objects.filter(pk=pk).first():
        return Asking(player, year, pk) if player.parent_link_version == version else None
    merge = Change.objects.filter(action=Action.MERGED, undo__model="player", undo__row__id=pk).first()
    if merge and merge.player and merge.undo and "author" in merge.undo:
        known = merge.undo["author"]
        if known["link_version"] == version and not known["links_replaced"]:
            return Asking(merge.player, year, pk)
    return None


@transaction.atomic
def renew_links(*, player: Player) -> None:
    """For every year. The answers already given stand."""
    lock(player.club)
    Player.objects.filter(pk=player.pk).update(parent_link_version=F("parent_link_version") + 1)
    for merge in Change.objects.filter(action=Action.MERGED, player=player):
        if merge.undo and "author" in merge.undo:
            merge.undo["author"]["links_replaced"] = True
            merge.save(update_fields=["undo"])
    player.refresh_from_db()


def agree_by_link(*, asking: Asking, parent: str, knows_refusal: bool = False) -> None:
    _record(asking, agreed=True, parent=parent, knows_refusal=knows_refusal)


@transaction.atomic
def refuse_by_link(*, asking: Asking, every_year: bool = False) -> None:
    """A refusal, or the withdrawal of an agreement."""
    agreed = [year for (_player, year), answer in answers_of([asking.player]).items() if answer.agreed]
    for year in {asking.year, *(agreed if every_year else ())}:
        _record(Asking(asking.player, year, asking.given_for), agreed=False)


def record_slip(
    *,
    player: Player,
    agreed: bool,
    by: User | None = None,
    year: int | None = None,
    parent: str = "",
    knows_refusal: bool = False,
) -> None:
    """A slip may be older than a refusal given by link, so it lifts none that the organiser has not seen."""
    asking = Asking(player, year or year_of(), player.pk)
    _record(asking, agreed=agreed, parent=parent, knows_refusal=knows_refusal, on_slip=True, by=by)


@transaction.atomic
def record_agreements(*, players: Iterable[Player], year: int, by: User | None = None) -> list[Player]:
    """A pile of slips that say yes. Return the players whose parents had refused, and still do."""
    refused = []
    for player in players:
        try:
            record_slip(player=player, agreed=True, by=by, year=year)
        except Conflict:
            refused.append(player)
    return refused


@transaction.atomic
def forget_slip(*, player: Player, year: int) -> None:
    """One that was recorded by mistake. What a parent has answered by link is not the club's to erase."""
    lock(player.club)
    if not (answer := answer_of(player, year)):
        return
    if not answer.on_slip:
        raise Conflict(_("Un parent a répondu par le lien : cette réponse ne peut pas être effacée."))
    if answer.before:
        YearlyConsent.objects.filter(pk=answer.pk).update(**answer.before, before=None, on_slip=False, recorded_by=None)
    else:
        answer.delete()
    player.consents.filter(year=year).update(overruled=False)
    follow(player)


@transaction.atomic
def set_age(*, player: Player, age: str) -> None:
    lock(player.club)
    Player.objects.filter(pk=player.pk).update(age=age)
    follow(player)


@transaction.atomic
def _record(
    asking: Asking,
    *,
    agreed: bool,
    parent: str = "",
    knows_refusal: bool = False,
    on_slip: bool = False,
    by: User | None = None,
) -> None:
    player, year = asking.player, asking.year
    lock(player.club)
    if not Player.objects.filter(pk=player.pk).exists():
        raise Unknown(_("Ce nom ne figure plus dans la liste du club."))
    current = answer_of(player, year)
    if current and on_slip and current.agreed == agreed:
        return
    if current and agreed and not current.agreed and not knows_refusal:
        raise Conflict(_("Un parent vient de refuser. Confirmez si l’accord est donné malgré tout."))
    own = YearlyConsent.objects.filter(given_for=asking.given_for, year=year).first()
    answer = {
        "player": player,
        "agreed": agreed,
        "parent": clean_line(parent)[:LONGEST_PARENT],
        "on_slip": on_slip,
        "recorded_by": by,
        "answered_at": timezone.now(),
        "overruled": False,
        "before": _by_link(own) if own and on_slip else None,
    }
    # Should a merge be undone, a refusal holds for both names, and an agreement only for the one asked about.
    if agreed:
        player.consents.filter(year=year).update(overruled=True)
    else:
        player.consents.filter(year=year, agreed=True).update(**answer | {"before": None})
    YearlyConsent.objects.update_or_create(given_for=asking.given_for, year=year, defaults=answer)
    Player.objects.filter(pk=player.pk, age="").update(age=Age.CHILD)
    follow(player)


def _by_link(answer: YearlyConsent) -> dict[str, object] | None:
    if answer.on_slip:
        before: dict[str, object] | None = answer.before
        return before
    return {"agreed": answer.agreed, "parent": answer.parent, "answered_at": answer.answered_at.isoformat()}
