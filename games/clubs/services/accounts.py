"""A member's data: its download, and its end."""

from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from games.accounts.models import User
from games.clubs.models import Correction, Entrant, Participation, Player, Role
from games.clubs.services.roster import erase_player
from games.livre_dor.models import Entry
from games.livre_dor.services.accounts import forget_recorder


def personal_data(user: User) -> dict[str, Any]:
    clubs = []
    for member in user.memberships.select_related("club"):
        player = member.club.players.filter(user=user).first()
        seats = Participation.objects.filter(player__user=user, play__club=member.club, play__removed="")
        rows = seats.order_by("play__day").values_list("play__day", "play__title__name", "place", "won", "score")
        results = [dict(zip(("date", "game", "rank", "won", "score"), row, strict=True)) for row in rows]
        entries = Entrant.objects.filter(player__user=user, event__club=member.club).select_related("event")
        events = [{"event": str(each.event), "date": each.event.day, "presence": each.presence} for each in entries]
        clubs.append(
            {
                "club": member.club.name,
                "role": member.role,
                "player": player and player.name,
                "results": results,
                "events": events,
                "has_calendar_address": hasattr(member, "calendar_link"),
                "as_author": player and _as_author(player),
            }
        )
    return {"clubs": clubs}


def keep_an_organiser(user: User, **signal: Any) -> None:
    for member in user.memberships.filter(role=Role.ORGANISER).select_related("club"):
        if member.club.members.filter(role=Role.ORGANISER).count() == 1:
            reason = _(
                "Personne d’autre n’organise « %(club)s ». Nommez d’abord un organisateur, ou supprimez ce club."
            )
            raise Conflict(reason % {"club": member.club})


def forget_account(instance: User, **signal: Any) -> None:
    """Runs after the livre d'or's own erasure, whoever deletes the account."""
    shelved = Entry.objects.filter(shelf__in=instance.memberships.values("club__shelf"), on_paper=True)
    forget_recorder(shelved, names=[str(instance)])
    for player in instance.players.all():
        erase_player(player=player)


def _as_author(player: Player) -> dict[str, Any]:
    answers = player.consents.order_by("year", "pk")
    corrections = Correction.objects.filter(text__seat__club_link__player=player).order_by("pk")
    return {
        "age": player.age,
        "parents": list(answers.values("year", "agreed", "parent", "on_slip", "answered_at")),
        "corrections": list(corrections.values("revised", "body", "corrected_at", original=F("text__body"))),
    }
