"""The link that hands one result to the BG Stats app. Nothing is sent until someone follows it."""

import datetime
import json
from typing import Any
from urllib.parse import quote

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.imports.digests import club_mark
from games.clubs.models import Participation, Play

register = template.Library()
ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
# A play with no time stays on its day in every time zone but the farthest.
NOON = datetime.time(12)


@register.simple_tag
def bg_stats_link(play: Play) -> str:
    """Its Android app rejects a play that lacks any of the booleans."""
    mark, seats = club_mark(play.club_id, play.club.created_at), list(play.participations.all())
    moment = timezone.make_aware(datetime.datetime.combine(play.day, play.time or NOON))
    data = {
        "sourceName": "Tablée",
        "sourcePlayId": f"{mark}-{play.pk}",
        "playDate": f"{moment.astimezone(datetime.UTC):%Y-%m-%d %H:%M:%S}",
        "game": {
            "name": play.title.name,
            "sourceGameId": play.title.kind or f"{mark}-{play.title_id}",
            "highestWins": not play.title.lowest_wins,
            "noPoints": all(seat.score is None for seat in seats),
        },
        "players": [_player(mark, seat) for seat in seats],
    }
    return ADDRESS + quote(json.dumps(data, separators=(",", ":")), safe="")


def _player(mark: str, seat: Participation) -> dict[str, Any]:
    player = {
        "name": seat.player.name if seat.player else _("Invité"),
        "sourcePlayerId": f"{mark}-{seat.player_id or f'guest-{seat.seat}'}",
        "rank": seat.place,
        "winner": seat.won,
        "startPlayer": False,
    }
    if seat.score is not None:
        player["score"] = int(seat.score) if seat.score.is_integer() else seat.score
    return player
