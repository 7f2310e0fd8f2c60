"""How authors show up on a badge's page, and what a writer's desk tells them."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _

from cards.toolkit.slots import fills
from games.clubs.models import Player
from games.tables import store
from games.tables.table import Table

PROOFREADS_CHILDREN = """
    SELECT 1 FROM clubs_clubtable JOIN clubs_club club ON club.id = club_id
    JOIN livre_dor_shelf shelf ON shelf.id = club.shelf_id
    WHERE game_id = %s AND club.proofreads AND shelf.for_children
"""


@fills("clubs.badge_links")
def own_page(request: HttpRequest, player: Player) -> str:
    words = _("Ma page d’auteur"), _("Mes textes pour le club, et mon petit livre.")
    line = '<li><a href="{}"><strong>{}</strong><span>{}</span></a></li>'
    return format_html(line, player.club.url("author", player.pk), *words)


@fills("writing.desk")
def desk_notice(request: HttpRequest, table: Table) -> str:
    """The notice comes with the field that records it, so that no text is marked from a page that lacked it."""
    is_told = store.rows(PROOFREADS_CHILDREN, [table.game.pk])
    return render_to_string("clubs/authors/_desk_notice.html") if is_told else ""
