"""La veillée as the tables see it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext_lazy

from games.models import Actor, Game, Seat
from games.tables.kinds import register
from games.tables.kinds.presentation import Description
from games.tables.rules import Decision, Event, IllegalMove, Move, Outcome, Step
from games.tables.services.settling import play_for
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.veillee import describing, page, rules, selectors, wording
from games.veillee.access import may_review
from games.veillee.forms import VeilleeOptionsForm
from games.veillee.rules import snapshot
from games.veillee.rules.state import ABSENT, FEWEST_WRITERS, MOST_WRITERS, NEXT, Options, Phase, State
from games.veillee.rules.visibility import decision as decision_awaited
from games.veillee.services import subjects
from games.writing import services
from games.writing.content import freeze_content
from games.writing.kind import SECONDS_TO_PASS_A_DEVICE, WritingGame, WritingPresentation, WritingRules, WritingTiming
from games.writing.models import Text
from games.writing.rules.texts import PASS
from games.writing.selectors import text_at

REST_FOR_EACH_SEAT, LONG_REST_FOR_EACH_SEAT = 0.003, 0.015  # seconds


class VeilleeRules(WritingRules[State]):
    def start(self, table: Table) -> Step[State]:
        freeze_content(table)
        chosen = table.game.options
        screening = chosen["screening"] and may_review(table.host)
        options = Options(chosen["rounds"], table.game.is_live, chosen["vote"], screening)
        return Step(*rules.setup([bool(seat.automaton) for seat in table.players], options), {"type": "start"})

    def dump(self, state: State) -> dict[str, Any]:
        return snapshot.dump(state)

    def load(self, table: Table) -> State:
        return snapshot.load(table.game.snapshot)

    def waiting_for(self, state: State) -> Mapping[int, Decision]:
        return rules.waiting_for(state)

    def outcome(self, state: State) -> Outcome | None:
        return rules.outcome(state)

    def legal_moves(self, table: Table, seat: Seat) -> Sequence[Move]:
        return rules.legal_moves(rules.view(table.state, seat.number))

    def apply(self, table: Table, seat: int, move: Move) -> Step[State]:
        return Step(*rules.apply(table.state, seat, move, table.chance), move)

    def order(self, table: Table, order: Move) -> Step[State]:
        return Step(*rules.intervene(table.state, order, table.chance), order)

    def absent_move(self, table: Table, seat: Seat) -> Move:
        if table.state.phase == Phase.WRITE:
            return move if (move := self.draft_move(table, seat))["text"] else ABSENT
        return PASS if decision_awaited(table.state).kind == "vote" else NEXT

    def is_for_absentees(self, move: Move) -> bool:
        return move == ABSENT

    def automaton_move(self, table: Table, seat: Seat) -> Move:
        if table.state.phase != Phase.WRITE:
            return table.side_chance().choice(self.legal_moves(table, seat))
        return self.automaton_writes(table, seat, selectors.subject_of(table, table.state.round.number).street)

    def after_step(self, table: Table, step: Step[State]) -> None:
        for event in step.events:
            if event["type"] == "round_opened":
                subjects.open_round(table, event["round"])
            elif event["type"] == "round_closed":
                subject, votes = selectors.subject_of(table, event["round"]), _votes(event)
                tallies = [(key, votes.get(key, 0), bool(votes.get(key))) for key in event["wall"]]
                services.close_round(table, event["round"], subject.card_id, subject.street, tallies)

    def host_step(self, table: Table, act: str, data: Mapping[str, Any]) -> Step[State] | None:
        """`move_on` may name the `moment` that the host saw, so that a double tap skips no phase."""
        if act == "move_on":
            if str(data.get("moment", table.state.serial)) != str(table.state.serial):
                raise IllegalMove("not_now")
            return self._collect(table) if table.state.phase == Phase.WRITE else self.order(table, {"type": act})
        if act == "show" and (key := str(data.get("text", ""))).isalnum() and (text := text_at(table, key)):
            step = self.order(table, {"type": act, "text": key})
            services.set_hidden(text, hidden=step.state.round.entry(key).hidden)
            return step
        return super().host_step(table, act, data)

    def awaited_from_host(self, table: Table) -> Decision | None:
        return decision_awaited(table.state) if table.state.phase == Phase.REVIEW else None

    def _collect(self, table: Table) -> Step[State] | None:
        seats = table.numbered
        for number, decision in table.waiting.items():
            play_for(table, seats[number], decision, by=Actor.HOST)
        return None


class VeilleeTiming(WritingTiming):
    has_one_clock = True

    def seconds_for(self, table: Table, decision: Decision) -> float:
        if decision.kind == "write":
            return float(table.game.options["hourglass"])
        seconds = super().seconds_for(table, decision)
        if not seconds or not table.game.is_live or decision.kind == "read":
            return seconds
        # The texts of a shortlist or a wall have not been read aloud.
        reading = 0 if table.state.phase == Phase.VOTE else seconds
        sharing = sum(seat.shared_device or seat.reserved for seat in table.players)
        return seconds + reading + SECONDS_TO_PASS_A_DEVICE * sharing

    def automaton_delay(self, table: Table, decision: Decision) -> float:
        return 0

    def counts_as_miss(self, decision: Decision, move: Move) -> bool:
        return move == ABSENT

    def names_who_missed(self, table: Table, decision: Decision) -> bool:
        return False

    def poll_seconds(self, table: Table) -> float:
        return super().poll_seconds(table) if table.state.phase == Phase.READ else 1

    def rest_seconds(self, table: Table) -> float:
        """Outside the rounds, any news redraws whole pages, and none is urgent."""
        if not table.is_playing:
            return round(LONG_REST_FOR_EACH_SEAT * len(table.seats), 2)
        return 0 if table.state.phase == Phase.READ else round(REST_FOR_EACH_SEAT * table.state.seats, 2)


class VeilleePresentation(WritingPresentation):
    template = "veillee/table.html"
    head_template = "veillee/_head.html"
    screen_template = "veillee/screen.html"
    lobby_template = "veillee/_lobby.html"
    outcome_template = "veillee/_outcome.html"
    rules_url_name = "veillee:rules"
    genre = gettext_lazy("Écrire ensemble")
    summary = gettext_lazy(
        "Notre formule à nous : un même sujet pour une classe, un club ou trois amis. On écrit, on se lit, on vote."
    )
    latecomer_note = gettext_lazy("La veillée a commencé : vous la prendrez en cours de route.")

    def describe(self, table: Table, seat: Seat) -> Description:
        return describing.describe(table, seat)

    def page(self, table: Table, viewer: Viewer) -> dict[str, Any]:
        return page.context(table, viewer)

    def brief_page(self, table: Table, viewer: Viewer, answered: Sequence[str]) -> tuple[str, dict[str, Any]] | None:
        """While others write or vote, only the count moves."""
        is_same_phase = set(answered) == {decision_awaited(table.state).id}
        return ("veillee/_news.html", page.progress(table, viewer)) if is_same_phase else None

    def own_brief_page(self, table: Table, viewer: Viewer) -> tuple[str, dict[str, Any]] | None:
        # Over days, playing also clears the last round's reveal.
        return ("veillee/_news.html", page.own_news(table, viewer)) if table.game.is_live else None

    def tell(self, table: Table, event: Event) -> str:
        return wording.tell(table, event)


class Veillee(WritingGame):
    key = "veillee"
    title = "La veillée"
    spellings = ("veillee",)
    min_players = FEWEST_WRITERS
    max_players = MOST_WRITERS
    options_form = VeilleeOptionsForm
    urls = {"veillee/": "games.veillee.urls"}
    rules = VeilleeRules()
    timing = VeilleeTiming()
    presentation = VeilleePresentation()

    def names_author(self, game: Game, text: Text) -> bool:
        return selectors.is_signed(game, text)


def _votes(result: Event) -> dict[str, int]:
    return {text["key"]: text["votes"] for text in result["texts"]}


register(Veillee())
