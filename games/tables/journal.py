"""What has happened at a table, in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.models import Actor, Seat
from games.tables import store
from games.tables.rules import Event
from games.tables.table import Table

ENTRIES_READ = 120
ENTRIES_FOR_EACH_SEAT = 4  # at a large table, one round's moves must not push the last result out
LINES_SHOWN = 40
TABLE_ACTS = {
    "joined": _("%(name)s prend place."),
    "watches": _("%(name)s regarde la partie."),
    "present": _("%(name)s est de retour."),
    "missed": _("%(name)s n’a pas répondu à temps."),
    "away": _("La table n’attend plus %(name)s jusqu’à son retour."),
    "left": _("%(name)s quitte la table."),
    "removed": _("L’hôte retire %(name)s de la table."),
    "skipped": _("L’hôte fait continuer sans attendre %(name)s."),
    "host": _("%(name)s devient l’hôte de la table."),
    "reissued": _("L’hôte renouvelle le lien personnel de %(name)s."),
    "paused": _("L’hôte met la partie en pause."),
    "resumed": _("L’hôte relance la partie."),
    "extended": _("L’hôte accorde du temps en plus."),
    "locked": _("L’hôte ferme la table aux nouveaux venus."),
    "unlocked": _("L’hôte rouvre la table."),
    "reactions_off": _("L’hôte coupe les réactions."),
    "reactions_on": _("L’hôte rétablit les réactions."),
    "ended": _("L’hôte arrête la partie."),
    "holiday_proposed": _("%(name)s propose des vacances."),
    "holiday_accepted": _("%(name)s accepte les vacances."),
    "holiday_declined": _("%(name)s préfère continuer sans vacances."),
    "holiday": _("La table prend des vacances."),
    "outage": _("Le site a été interrompu : le temps perdu vous est rendu."),
    "options": _("L’hôte change les réglages de la partie."),
    "default_deck": _("Un paquet choisi n’est plus disponible : la partie se joue sans lui."),
    "text_hidden": _("L’hôte a masqué un texte."),
}


class Happening(NamedTuple):
    """`is_news` if it came with or after this viewer's last move."""

    number: int
    event: Event
    by: str
    is_news: bool


@dataclass(frozen=True)
class Line:
    text: str
    is_news: bool


class Journal:
    def __init__(self, table: Table, players: Sequence[Seat] = ()) -> None:
        self.table, self.players = table, players

    @cached_property
    def happenings(self) -> list[Happening]:
        """The latest events, newest first."""
        rows = store.read_events(self.table.game, max(ENTRIES_READ, ENTRIES_FOR_EACH_SEAT * len(self.table.seats)))
        own = {seat.number for seat in self.players}
        found, is_news = [], bool(own)
        for number, seat, by, events in rows:
            if events:
                found += [Happening(number, event, by, is_news) for event in reversed(events)]
            is_news = is_news and not (seat in own and by == Actor.PLAYER)
        return found

    @property
    def stamp(self) -> str:
        """A key for the text of `lines`, to which most moves add nothing."""
        latest = self.happenings[0].number if self.happenings else 0
        return f"{self.table.game.secret} {latest} {self.table.masks_names}"

    @cached_property
    def lines(self) -> list[Line]:
        told = (Line(sentence(self.table, happening.event), happening.is_news) for happening in self.happenings)
        return list(islice((line for line in told if line.text), LINES_SHOWN))

    @property
    def news(self) -> list[Line]:
        """In the order in which it happened."""
        return [line for line in reversed(self.lines) if line.is_news]


def sentence(table: Table, event: Event) -> str:
    if event["type"] != "table":
        return table.kind.presentation.tell(table, event)
    name = next((seat for seat in table.seats if seat.pk == event["who"]), "")
    return str(TABLE_ACTS.get(event["act"], "")) % {"name": name}
