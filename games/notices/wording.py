"""What a notice says. It quotes no text and no card: a phone shows it on its locked screen."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

from games.models import Seat
from games.tables.kinds import kind_of
from games.tables.table import Table


@dataclass(frozen=True)
class Announcement:
    table: Table
    seats: list[Seat]
    deadline: float | None
    is_reminder: bool
    is_opening: bool = False

    @property
    def title(self) -> str:
        headline = _("La table vous attend encore") if self.is_reminder else _("À vous de jouer")
        if self.is_opening:
            headline = _("Votre match commence")
        return f"{headline} · {kind_of(self.table).title}"

    @property
    def call(self) -> str:
        calls = {
            "write": _("%(name)s, une carte attend votre plume."),
            "vote": _("%(name)s, les textes sont là : à vous de voter."),
        }
        decision = self.table.decision_of(self.seats[0])
        call = calls.get(decision.kind if decision else "", _("%(name)s, c’est à vous."))
        if self.is_opening:
            call = _("%(name)s, votre table est ouverte.")
        return call % {"name": ", ".join(map(str, self.seats))}

    @property
    def company(self) -> str:
        others = ", ".join(str(seat) for seat in self.table.players if seat not in self.seats)
        return _("À table avec vous : %(names)s.") % {"names": others} if others else ""

    @property
    def time_limit(self) -> str:
        if self.deadline is None:
            return ""
        moment = datetime.fromtimestamp(self.deadline, timezone.get_default_timezone())
        when = {"day": dateformat.format(moment, "l j F"), "time": dateformat.format(moment, "H:i (T)")}
        return _("Vous avez jusqu’au %(day)s, à %(time)s.") % when
