"""What a notice says. It quotes no text and no card: a phone shows it on its locked screen."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

from cards.toolkit.dates import long_date
from games.models import Seat
from games.tables.kinds import kind_of
from games.tables.selectors import Summary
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
            "review": _("%(name)s, les textes sont là : les autres attendent que vous les ayez lus."),
        }
        decision = self.table.decision_of(self.seats[0]) or kind_of(self.table).rules.awaited_from_host(self.table)
        call = calls.get(decision.kind if decision else "", _("%(name)s, c’est à vous."))
        if self.is_opening:
            call = _("%(name)s, votre table est ouverte.")
        return call % {"name": ", ".join(map(str, self.seats))}

    @property
    def company(self) -> str:
        """The list of a whole class is not for mailing."""
        others = [str(seat) for seat in self.table.players if seat not in self.seats]
        is_tableful = 0 < len(others) <= Summary.MOST_NAMED
        return _("À table avec vous : %(names)s.") % {"names": ", ".join(others)} if is_tableful else ""

    @property
    def time_limit(self) -> str:
        if self.deadline is None:
            return ""
        moment = datetime.fromtimestamp(self.deadline, timezone.get_default_timezone())
        when = {"day": long_date(moment, "l j F"), "time": dateformat.format(moment, "H:i (T)")}
        return _("Vous avez jusqu’au %(day)s, à %(time)s.") % when
