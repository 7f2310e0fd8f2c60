"""What a game gives the shared part, so that tables, seats, deadlines, pages and the API can run it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from django.utils.translation import gettext as _

from games.models import Game, Seat
from games.tables.rules import Decision, Event, IllegalMove, Move, Outcome

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from games.tables.forms import OptionsForm
    from games.tables.table import Table
    from games.tables.viewer import Viewer

S = TypeVar("S")


@dataclass(frozen=True)
class Step(Generic[S]):
    """The next state, what the table sees happen, and the move as the log keeps it for a replay."""

    state: S
    events: Sequence[Event] = ()
    move: Move = field(default_factory=dict)


@dataclass(frozen=True)
class Description:
    """A seat's state in the API."""

    phase: str
    moves: Sequence[Move]
    view: Mapping[str, Any]


class GameKind(ABC, Generic[S]):
    key: ClassVar[str]
    title: ClassVar[str]
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    min_present: ClassVar[int] = 1  # with fewer players at the table, the game pauses
    misses_before_away: ClassVar[int] = 2
    welcomes_latecomers: ClassVar[bool] = False
    automaton_levels: ClassVar[Mapping[str, "StrOrPromise"]]
    options_form: ClassVar[type["OptionsForm"]]
    template: ClassVar[str]  # the regions of a started table's page
    head_template: ClassVar[str]  # the style sheets and scripts that they need
    screen_template: ClassVar[str] = ""  # the same for a projector
    lobby_template: ClassVar[str] = ""  # what the lobby shows of the chosen options
    powers_template: ClassVar[str] = ""  # the buttons of `host_step`, in the host's panel
    rules_url_name: ClassVar[str]
    practice_automata: ClassVar[int] = 2

    @abstractmethod
    def start(self, table: "Table") -> Step[S]:
        """Freeze the content and set up, or raise a Refusal. May add to `table.game.options`."""

    @abstractmethod
    def dump(self, state: S) -> dict[str, Any]:
        """A snapshot, with the version of its format."""

    @abstractmethod
    def load(self, table: "Table") -> S: ...

    @abstractmethod
    def waiting_for(self, state: S) -> Mapping[int, Decision]: ...

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None: ...

    @abstractmethod
    def play(self, table: "Table", seat: Seat, move: Move) -> Step[S]:
        """Raise IllegalMove or a Refusal before writing anything."""

    @abstractmethod
    def absent_move(self, table: "Table", seat: Seat) -> Move:
        """What is played for a person who does not answer."""

    @abstractmethod
    def automaton_move(self, table: "Table", seat: Seat) -> Move:
        """What an automaton plays, also in the seat of someone who has left."""

    @abstractmethod
    def seat_changed(self, table: "Table", seat: Seat) -> Step[S] | None:
        """Tell the rules that a player has joined late, gone or come back."""

    @abstractmethod
    def stop(self, table: "Table") -> Step[S]:
        """End the game as it stands."""

    @abstractmethod
    def describe(self, table: "Table", seat: Seat) -> Description: ...

    @abstractmethod
    def page(self, table: "Table", viewer: "Viewer") -> dict[str, Any]:
        """The context of `template` and `screen_template`."""

    @abstractmethod
    def tell(self, table: "Table", event: Event) -> str:
        """One of the rules' events as a sentence, or "" to leave it out of the journal."""

    def brief_page(
        self, table: "Table", viewer: "Viewer", answered: Sequence[str]
    ) -> tuple[str, dict[str, Any]] | None:
        """A template and context for just the regions that change when other seats answer these decisions.

        It is asked only if those answers told no event. None redraws every region.
        """
        return None

    def seconds_for(self, table: "Table", decision: Decision) -> float:
        """The time that a person has for it. 0 means no limit."""
        return float(table.game.options["decision_seconds"])

    def automaton_delay(self, table: "Table", decision: Decision) -> float:
        """Long enough for a live table to follow."""
        return 1.2 if table.game.is_live else 0

    def seen_waiting(self, table: "Table") -> Collection[int]:
        """Whom the table sees as awaited, where that must not tell the whole truth."""
        return table.waiting.keys()

    def disguises_waiting(self, game: Game) -> bool:
        """Whether `seen_waiting` may differ from the truth in this game."""
        return False

    def skip_disguised(self, table: "Table", seat: Seat) -> Step[S]:
        """The host skips a seat that only seems awaited. The table must see what it would for any other."""
        raise IllegalMove

    def counts_as_miss(self, decision: Decision, move: Move) -> bool:
        return True

    def names_who_missed(self, table: "Table", decision: Decision) -> bool:
        return True

    def poll_seconds(self, table: "Table") -> float:
        """How often a live table's pages ask for news."""
        return 0.33

    def scheduled_step(self, table: "Table") -> Step[S] | None:
        """A step that the passing of time calls for, apart from decisions' deadlines."""
        return None

    def after_step(self, table: "Table", step: Step[S]) -> None:
        """Keep, outside the snapshot, what a step has produced."""

    def host_step(self, table: "Table", act: str, data: Mapping[str, Any]) -> Step[S] | None:
        """A power of the host that only this game has. The game may be over."""
        raise IllegalMove

    def move_from_form(self, move: Move, data: Mapping[str, Any]) -> Move:
        return move

    def repeats(self, table: "Table", seat: Seat, logged: Move, move: Move) -> bool:
        return logged == move

    def keep_refused(self, table: "Table", seat: Seat, decision: str, move: Move) -> None:
        """Save what a refused move held that its player must not lose."""

    def allows_paper(self, table: "Table") -> bool:
        """Whether players who share a device write on paper. Raise a Refusal if they cannot share one."""
        return False

    def explain(self, refusal: IllegalMove) -> str:
        return _("Ce coup n’est pas permis.")


KINDS: dict[str, GameKind[Any]] = {}


def register(kind: GameKind[Any]) -> None:
    KINDS[kind.key] = kind
