"""A reaction is no move: it is not logged, changes no revision and has a topic of its own."""

from django.utils.translation import gettext as _

from cards.toolkit import news
from cards.toolkit.refusals import Conflict, Refusal
from games.models import Seat
from games.tables import store, topics
from games.tables.kinds import kind_of
from games.tables.reactions import KINDS, Reactions
from games.tables.table import Table


def open_reactions(table: Table) -> Reactions | None:
    """Those to what the table is listening to, if it may react just now."""
    if not table.is_playing or table.game.reactions_off:
        return None
    moment = kind_of(table).rules.listened_to(table)
    return Reactions(**table.game.reactions).during(moment) if moment else None


def react(table: Table, seat: Seat, *, moment: str, kind: str) -> Reactions:
    """At a held table. A text's author may react like anyone else, or their silence would name them."""
    if kind not in KINDS:
        raise Refusal(_("Choisissez l’une des réactions proposées."))
    reactions = open_reactions(table)
    if reactions is None or reactions.moment != moment:
        raise Conflict(_("Ce n’est plus le moment de réagir à ce texte."), code="stale")
    if not reactions.left_to(seat.pk):
        raise Conflict(_("Gardez-en pour le texte suivant !"), code="spent")
    reactions = reactions.adding(kind, seat.pk)
    table.game.reactions = reactions.stored
    store.update(table.game, ("reactions",))
    news.publish(topics.of_reactions(table.game.pk))
    return reactions
