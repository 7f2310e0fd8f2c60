"""How authors show up on a badge's page, and what a writer's desk tells them."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _

from cards.toolkit.slots import fills
from games.clubs.models import Club, Player
from games.tables.table import Table


@fills("clubs.badge_links")
def own_page(request: HttpRequest, player: Player) -> str:
    words = _("Ma page d’auteur"), _("Mes textes pour le club, et mon petit livre.")
    line = '<li><a href="{}"><strong>{}</strong><span>{}</span></a></li>'
    return format_html(line, player.club.url("author", player.pk), *words)


@fills("writing.desk")
def desk_notice(request: HttpRequest, table: Table) -> str:
    """The notice comes with the field that records it, so that no text is marked from a page that lacked it."""
    telling = Club.objects.filter(tables__game=table.game, proofreads=True, shelf__for_children=True)
    return render_to_string("clubs/authors/_desk_notice.html") if telling.exists() else ""
