"""Dé-mots as the shared part sees it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.decks import editions
from cards.toolkit.refusals import Conflict
from games.demots import describing, length, opening, page, rules, wording
from games.demots.content import content_of, version_of
from games.demots.forms import DemotsOptionsForm
from games.demots.rules import snapshot
from games.demots.rules.flow import PASS, best_choice
from games.demots.rules.state import FEWEST_PLAYERS, Options, Phase, State
from games.demots.rules.visibility import move_for
from games.models import Game, Seat
from games.tables.kinds import register
from games.tables.kinds.presentation import Description
from games.tables.rules import Decision, Event, Move, Outcome, Step
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.writing import services
from games.writing.content import edition_of, freeze_content
from games.writing.kind import SECONDS_TO_PASS_A_DEVICE, WritingGame, WritingPresentation, WritingRules, WritingTiming

SECONDS_TO_ENJOY_A_CARD = 4


class DemotsRules(WritingRules[State]):
    def start(self, table: Table) -> Step[State]:
        freeze_content(table)
        options, live = table.game.options, table.game.is_live
        chosen = Options(live, options["anonymous"], own_hourglass=bool(options["hourglass"]) and not live)
        flags = [bool(seat.automaton) for seat in table.players]
        return Step(*rules.setup(flags, content_of(table), chosen, table.chance), {"type": "start"})

    def dump(self, state: State) -> dict[str, Any]:
        return snapshot.dump(state)

    def load(self, table: Table) -> State:
        return snapshot.load(table.game.snapshot, content_of(table))

    def waiting_for(self, state: State) -> Mapping[int, Decision]:
        return rules.waiting_for(state)

    def outcome(self, state: State) -> Outcome | None:
        return rules.outcome(state)

    def legal_moves(self, table: Table, seat: Seat) -> Sequence[Move]:
        return rules.legal_moves(rules.view(table.state, seat.number))

    def apply(self, table: Table, seat: int, move: Move) -> Step[State]:
        return Step(*rules.apply(table.state, seat, move, table.chance), move)

    def order(self, table: Table, order: Move) -> Step[State]:
        return _order(table, order)

    def absent_move(self, table: Table, seat: Seat) -> Move:
        state, seen = table.state, rules.view(table.state, seat.number)
        if seen.deciding == "write":
            return self.draft_move(table, seat, on_paper=seat.paper and state.options.allows_paper)
        if seen.deciding in {"reveal", "vote"}:
            return PASS
        return move_for(best_choice(state), state.actor) if state.choices else rules.legal_moves(seen)[0]

    def automaton_move(self, table: Table, seat: Seat) -> Move:
        seen = rules.view(table.state, seat.number)
        if seen.deciding != "write" or seen.round is None:
            return table.side_chance().choice(rules.legal_moves(seen))
        street = table.state.content.town.street_name(seen.round.square) if seen.round.kind == "image" else ""
        return self.automaton_writes(table, seat, street)

    def after_step(self, table: Table, step: Step[State]) -> None:
        for event in step.events:
            if event["type"] == "round_closed":
                _close_round(table, event)
            elif event["type"] == "surprise":
                editions.count_draw(version_of(table, "surprise", event["card"]))

    def allows_paper(self, table: Table) -> bool:
        if table.game.is_live and table.game.options["anonymous"]:
            raise Conflict(_("À plusieurs sur un appareil, on écrit sur papier : c’est impossible en vote anonyme."))
        return table.game.is_live

    def hurry_start(self, table: Table) -> None:
        opening.throw_for_everyone(table)

    def seen_waiting(self, table: Table) -> Collection[int]:
        return rules.view(table.state, None).waiting

    def disguises_waiting(self, game: Game) -> bool:
        return bool(game.options["anonymous"])

    def skip_disguised(self, table: Table, seat: Seat) -> Step[State]:
        return _order(table, {"type": "abstain", "seat": seat.number})


class DemotsTiming(WritingTiming):
    def seconds_for(self, table: Table, decision: Decision) -> float:
        seconds = super().seconds_for(table, decision)
        if seconds and decision.kind in {"vote", "opening"}:
            return seconds + SECONDS_TO_PASS_A_DEVICE * sum(seat.shared_device for seat in table.players)
        return seconds

    def automaton_delay(self, table: Table, decision: Decision) -> float:
        if not table.game.is_live or decision.kind in {"write", "vote", "opening"}:
            return 0
        told = {event["type"] for entry in table.unsaved for event in entry.events}
        return SECONDS_TO_ENJOY_A_CARD if told & {"surprise", "starts"} else 1.5

    def counts_as_miss(self, decision: Decision, move: Move) -> bool:
        """Reading aloud, doing a forfeit or writing to the last second is no sign of absence."""
        return decision.kind not in {"read", "forfeit"} and not (move["type"] == "paper" or move.get("text"))

    def names_who_missed(self, table: Table, decision: Decision) -> bool:
        """To say who wrote nothing is to say who wrote the rest."""
        return not (table.state.options.anonymous and decision.kind in {"reveal", "write"})

    def scheduled_step(self, table: Table) -> Step[State] | None:
        deadline = length.last_round_at(table)
        return _order(table, {"type": "last_round"}) if deadline and table.now >= deadline else None

    def poll_seconds(self, table: Table) -> float:
        return 1 if table.state.phase == Phase.WRITE else super().poll_seconds(table)


class DemotsPresentation(WritingPresentation):
    template = "demots/table.html"
    head_template = "demots/_head.html"
    screen_template = "demots/screen.html"
    outcome_template = "demots/_outcome.html"
    lobby_template = "demots/_lobby.html"
    rules_url_name = "demots:rules"
    genre = gettext_lazy("Jeu d’écriture")
    summary = gettext_lazy(
        "Un dé, une rue, une carte, et trois minutes pour écrire. Puis on se lit, on rit et on vote."
    )
    latecomer_note = gettext_lazy("La partie a commencé : vous partirez de la case départ.")
    links = {"workshop:companion": gettext_lazy("Cartes et sablier, sans table")}

    def describe(self, table: Table, seat: Seat) -> Description:
        return describing.describe(table, seat)

    def page(self, table: Table, viewer: Viewer) -> dict[str, Any]:
        return page.context(table, viewer)

    def brief_page(self, table: Table, viewer: Viewer, answered: Sequence[str]) -> tuple[str, dict[str, Any]] | None:
        return ("demots/_round_news.html", page.round_news(table, viewer, answered)) if table.state.in_round else None

    def own_brief_page(self, table: Table, viewer: Viewer) -> tuple[str, dict[str, Any]] | None:
        # Over days, playing also clears the last round's result.
        is_brief = table.state.in_round and table.game.is_live
        return ("demots/_round_news.html", page.own_round_news(table, viewer)) if is_brief else None

    def tell(self, table: Table, event: Event) -> str:
        return wording.tell(table, event)


class Demots(WritingGame):
    key = "demots"
    title = "Dé-mots"
    spellings = ("demots",)
    min_players = min_present = FEWEST_PLAYERS
    max_players = 8
    options_form = DemotsOptionsForm
    urls = {"de-mots/": "games.demots.urls"}
    rules = DemotsRules()
    timing = DemotsTiming()
    presentation = DemotsPresentation()


def _close_round(table: Table, result: Event) -> None:
    card = version_of(table, result["kind"], result["card"])
    street = edition_of(table).town.street_name(result["square"]) if result["kind"] == "image" else ""
    tallies = [(text["key"], text["votes"], text["seat"] == result["winner"]) for text in result["texts"]]
    services.close_round(table, result["round"], card, street, tallies, result["tie_rolls"])


def _order(table: Table, order: Move) -> Step[State]:
    return Step(*rules.intervene(table.state, order, table.chance), order)


register(Demots())
