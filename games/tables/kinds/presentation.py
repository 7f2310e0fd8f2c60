"""What the pages, the journal and the API show of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from django.utils.translation import gettext as _

from games.models import Seat
from games.tables.rules import Event, IllegalMove, Move
from games.tables.table import Table
from games.tables.viewer import Viewer

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Description:
    """A seat's state in the API."""

    phase: str
    moves: Sequence[Move]
    view: Mapping[str, Any]


class Presentation:
    template: ClassVar[str]  # the regions of a started table's page
    head_template: ClassVar[str] = ""  # the style sheets and scripts that they need
    screen_template: ClassVar[str] = ""  # the regions for a projector
    screen_frame_template: ClassVar[str] = ""  # what stays around them, from the lobby on
    screen_class: ClassVar[str] = ""  # of its body
    lobby_template: ClassVar[str] = ""  # what the lobby shows of the chosen options
    powers_template: ClassVar[str] = ""  # the buttons of `Rules.host_step`, in the host's panel
    rules_url_name: ClassVar[str] = ""
    latecomer_note: ClassVar["StrOrPromise"] = ""  # for someone about to join a started game
    # On the home page. `links` are labels, by the name of their route.
    genre: ClassVar["StrOrPromise"] = ""
    summary: ClassVar["StrOrPromise"] = ""
    links: ClassVar[Mapping[str, "StrOrPromise"]] = {}

    def view(self, table: Table, seat: Seat | None) -> Mapping[str, Any]:
        """What this seat may know, or a spectator for None, as JSON. `describe` and `page` show nothing else."""
        return {}

    def describe(self, table: Table, seat: Seat) -> Description:
        decision = table.decision_of(seat)
        phase = decision.kind if decision else "waiting" if table.is_playing else "over"
        return Description(phase, table.legal_moves(seat), self.view(table, seat))

    def page(self, table: Table, viewer: Viewer) -> dict[str, Any]:
        """The context of `template` and `screen_template`."""
        moves = table.legal_moves(viewer.awaited[0]) if viewer.awaited else ()
        return {"seen": self.view(table, viewer.seat), "moves": moves}

    def brief_page(self, table: Table, viewer: Viewer, answered: Sequence[str]) -> tuple[str, dict[str, Any]] | None:
        """A template and context for just the regions that change when other seats answer these decisions.

        It is asked only if those answers told no event. None redraws every region.
        """
        return None

    def own_brief_page(self, table: Table, viewer: Viewer) -> tuple[str, dict[str, Any]] | None:
        """The same, when one of those answers is the viewer's."""
        return None

    def move_from_form(self, move: Move, data: Mapping[str, Any]) -> Move:
        return move

    def tell(self, table: Table, event: Event) -> str:
        """One of the rules' events as a sentence, or "" to leave it out of the journal."""
        return ""

    def explain(self, refusal: IllegalMove) -> str:
        return _("Ce coup n’est pas permis.")
