"""Le Monde de Reterra, as the shared tables run it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.buildings.codec import card_from_json
from cards.buildings.services import check_category
from cards.tiles.selectors import tiles_in_play
from cards.toolkit.refusals import Conflict
from games.models import Seat
from games.reterra import describing, selectors, services, wording
from games.reterra.automata.choosing import Level, choose
from games.reterra.forms import ReterraOptionsForm
from games.reterra.pages.table import table_page
from games.reterra.rules import moves, play, snapshot
from games.reterra.rules.box import Box
from games.reterra.rules.state import MOST_PLAYERS, State, view
from games.tables.kinds import GameKind, register
from games.tables.kinds.presentation import Description, Presentation
from games.tables.kinds.rules import Rules
from games.tables.kinds.timing import Timing
from games.tables.rules import Decision, Event, IllegalMove, Move, Outcome, Step
from games.tables.table import Table
from games.tables.viewer import Viewer


class StandInMove(dict[str, Any]):
    """A move made in a person's place. No request can send one, so nobody can fake the mark that it leaves."""


class ReterraRules(Rules[State]):
    def start(self, table: Table) -> Step[State]:
        players = len(table.players)
        box = Box.of(tiles_in_play(), map(card_from_json, table.game.options["cards"]))
        check_category(box.cards)
        try:
            state = play.setup(players, box, table.chance)
        except IllegalMove as error:
            reason = _(
                "À %(players)d joueurs, il faut %(players)d tuiles de départ et %(tiles)d autres tuiles en jeu. "
                "L’administration du site peut en ajouter."
            )
            raise Conflict(reason % {"players": players, "tiles": play.tiles_needed(players)}) from error
        services.freeze(box)
        return Step(state, [{"type": "started", "seat": state.first}])

    def dump(self, state: State) -> dict[str, Any]:
        return snapshot.dump(state)

    def load(self, table: Table) -> State:
        return snapshot.load(table.game.snapshot, selectors.frozen_box(table.game.snapshot["box"]))

    def waiting_for(self, state: State) -> Mapping[int, Decision]:
        return play.waiting_for(state)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome({}) if state.stopped and not state.past else play.outcome(state)

    def legal_moves(self, table: Table, seat: Seat) -> Sequence[Move]:
        return moves.legal_moves(view(table.state, seat.number))

    def play(self, table: Table, seat: Seat, move: Move) -> Step[State]:
        assert seat.number is not None
        stood_in = isinstance(move, StandInMove)
        state, events = play.apply(table.state, seat.number, move, stood_in=stood_in)
        return Step(state, events, {**move, "stood_in": True} if stood_in else move)

    def stop(self, table: Table) -> Step[State]:
        return Step(play.stop(table.state), move={"type": "stop"})

    def absent_move(self, table: Table, seat: Seat) -> Move:
        """What the player had drafted stands, and the turn is finished from there."""
        return StandInMove(self._choose(table, seat, Level.SEASONED))

    def automaton_move(self, table: Table, seat: Seat) -> Move:
        return self._choose(table, seat, Level(seat.automaton)) if seat.automaton else self.absent_move(table, seat)

    def seat_changed(self, table: Table, seat: Seat) -> Step[State] | None:
        if seat.number is None or seat.is_gone == (seat.number in table.state.forfeits):
            return None
        state = play.set_forfeit(table.state, seat.number, seat.is_gone)
        return Step(state, move={"type": "forfeit", "gone": seat.is_gone})

    def after_step(self, table: Table, step: Step[State]) -> None:
        if step.state.active is None and not selectors.sheet_of(table.game):
            services.write_sheet(table=table, state=step.state)

    def _choose(self, table: Table, seat: Seat, level: Level) -> Move:
        return choose(view(table.state, seat.number), level, Random(table.side_chance().secret))


class ReterraTiming(Timing):
    def poll_seconds(self, table: Table) -> float:
        """Nothing shows until a turn is confirmed."""
        return 1


class ReterraPresentation(Presentation):
    template = "reterra/table.html"
    head_template = "reterra/_head.html"
    screen_template = "reterra/screen.html"
    lobby_template = "reterra/_lobby.html"
    rules_url_name = "reterra:rules"
    genre = gettext_lazy("Jeu de tuiles")
    summary = gettext_lazy("Rebâtissez une communauté, tuile après tuile, dans un monde repris par la nature.")
    links = {"scoring:home": gettext_lazy("Compter les points")}

    def describe(self, table: Table, seat: Seat) -> Description:
        seen = view(table.state, seat.number)
        sheet = None if table.is_playing else selectors.sheet_of(table.game)
        described = describing.describe(seen) | {"sheet": sheet and sheet.get_absolute_url()}
        return Description(seen.phase.value, moves.legal_moves(seen), described)

    def page(self, table: Table, viewer: Viewer) -> dict[str, Any]:
        return table_page(table, viewer)

    def move_from_form(self, move: Move, data: Mapping[str, Any]) -> Move:
        """The place is a button; the tile and its turns are radio buttons."""
        if move.get("type") != "tile":
            return move
        chosen = {name: str(data.get(name, "")) for name in ("tile", "turns")}
        return move | {name: int(text) for name, text in chosen.items() if text.isdecimal() and len(text) <= 5}

    def tell(self, table: Table, event: Event) -> str:
        seat = table.numbered[event["seat"]]
        if event["type"] == "started":
            return _("Le sort désigne %(name)s pour commencer.") % {"name": seat}
        if event["type"] == "replaced":
            return wording.tell_replacement(seat)
        return wording.tell_turn(view(table.state, None), event["turn"], table.numbered)

    def explain(self, refusal: IllegalMove) -> str:
        return wording.refusal(str(refusal)) or super().explain(refusal)


class Reterra(GameKind):
    key = "reterra"
    title = "Le Monde de Reterra"
    spellings = ("reterra", "monde de reterra")
    min_players = 2
    max_players = MOST_PLAYERS
    practice_automata = 1
    automaton_levels = {
        Level.NOVICE.value: gettext_lazy("Automate débutant"),
        Level.SEASONED.value: gettext_lazy("Automate aguerri"),
    }
    options_form = ReterraOptionsForm
    urls = {"reterra/": "games.reterra.urls"}
    rules = ReterraRules()
    timing = ReterraTiming()
    presentation = ReterraPresentation()


register(Reterra())
