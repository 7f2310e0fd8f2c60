"""Fixtures and the calendar on a badge's page. A match under way is listed there like any table."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _

from cards.toolkit.slots import fills
from games.clubs.models import Player
from games.clubs.selectors.fixtures import next_matches


@fills("clubs.badge")
def matches(request: HttpRequest, player: Player) -> str:
    return render_to_string("clubs/badges/_matches.html", {"matches": next_matches(player)}).strip()


@fills("clubs.badge_links")
def calendar(request: HttpRequest, player: Player) -> str:
    if not player.club.events.exists():
        return ""
    link = '<li><a href="{}"><strong>{}</strong><span>{}</span></a></li>'
    return format_html(link, player.club.url("events"), _("Agenda"), _("Soirées, tournois et championnats du club."))
