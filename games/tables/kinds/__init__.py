"""The games that tables can run. An installed app declares its own in a module named `game`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.tables.forms import OptionsForm
from games.tables.kinds.presentation import Presentation
from games.tables.kinds.rules import Rules
from games.tables.kinds.timing import Timing
from games.tables.table import Table

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class GameKind:
    key: str  # stored with each game, and part of addresses
    title: str
    spellings: Sequence[str] = ()  # its other names in a club's files, in lower case and without accents
    min_players: int
    max_players: int
    min_present = 1  # with fewer players at the table, the game pauses
    welcomes_latecomers = False
    automaton_levels: ClassVar[Mapping[str, "StrOrPromise"]] = {"random": _("Automate")}
    practice_automata = 2
    options_form: type[OptionsForm] = OptionsForm
    urls: ClassVar[Mapping[str, str]] = {}  # its own pages: a module of routes, by its prefix

    rules: Rules[Any]
    timing = Timing()
    presentation: Presentation


KINDS: dict[str, GameKind] = {}


def register(kind: GameKind) -> None:
    longest = Game._meta.get_field("kind").max_length or 0
    if len(kind.key) > longest:
        raise ImproperlyConfigured(f"The key of a game has {longest} characters at most, unlike {kind.key!r}.")
    KINDS[kind.key] = Table.kinds[kind.key] = kind


def kind_of(table: Table) -> GameKind:
    """The whole of `table.kind`, of which a table knows only what it calls."""
    return KINDS[table.game.kind]
