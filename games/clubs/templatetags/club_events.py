"""Events on the club's front page."""

from typing import Any

from django import template

from games.clubs.access import Visit
from games.clubs.models import ClubPicture, EventKind
from games.clubs.selectors.events import Progress, not_past

register = template.Library()
COMING, WINNERS = 3, 3


@register.inclusion_tag("clubs/_picture.html")
def club_picture(visit: Visit) -> dict[str, Any]:
    digest = ClubPicture.objects.filter(club=visit.club).values_list("digest", flat=True).first()
    return {"club": visit.club, "digest": digest}


@register.simple_tag
def club_events(visit: Visit) -> dict[str, Any]:
    events = visit.events().select_related("title", "club")
    contests = events.exclude(kind=EventKind.NIGHT).filter(rounds__number=1).order_by("-day", "-pk")
    over = [progress for event in contests[: WINNERS + 1] if (progress := Progress(event)).is_over]
    winners = [(each.event, [row.player for row in each.podium if row.standing.rank == 1]) for each in over]
    return {
        "coming": not_past(events)[:COMING],
        "winners": [(event, players) for event, players in winners if players][:WINNERS],
        "has_events": events.exists(),
    }
