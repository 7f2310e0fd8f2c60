"""What writing games have in common as kinds of table.

Their state has a `phase`, a `serial`, `rounds_opened`, `in_round` and `awaits_text`, and a `round` with its `number`
and the text `being_read`. The decision to write round N is `write-N`.
"""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.boards.wording import street_in
from cards.decks.languages import Language
from games.models import Actor, Game, Seat
from games.tables.kinds import GameKind
from games.tables.kinds.presentation import Presentation
from games.tables.kinds.rules import Rules
from games.tables.kinds.timing import Timing
from games.tables.rules import Decision, IllegalMove, Move, Step
from games.tables.table import Table
from games.writing import cleaning, selectors, services, vote_reveal
from games.writing.automata import automaton_text
from games.writing.content import language_of
from games.writing.models import LONGEST_TEXT, Text
from games.writing.rules.texts import PASS

S = TypeVar("S")
LETTERS_READ_A_SECOND = 12
SECONDS_TO_PASS_A_DEVICE = 20


class WritingRules(Rules[S]):
    """Keeps the words, so that the pure rules need only know that a text was handed in."""

    @abstractmethod
    def apply(self, table: Table, seat: int, move: Move) -> Step[S]:
        """A seat's move, with no text in it."""

    @abstractmethod
    def order(self, table: Table, order: Move) -> Step[S]:
        """What the host or the table does: `stop`, `seat`, `hide`, `next_text`, `end_reading` or `last_round`."""

    def play(self, table: Table, seat: Seat, move: Move) -> Step[S]:
        assert seat.number is not None
        body = cleaning.checked_body(move.get("text", "")) if move.get("type") == "write" else ""
        base, origin, version = move.get("base"), move.get("page"), move.get("version")
        told = move.get("told") is True
        language = ""
        if language_of(table.game) == Language.BOTH and move.get("language") in ("fr", "en"):
            # A deadline or an automaton plays during someone else's request, and so says which card was seen.
            language, move = move["language"], {name: move[name] for name in move if name != "language"}
        is_writing = table.waiting[seat.number].kind == "write"
        if move.get("type") == "write":
            if not is_writing:
                raise IllegalMove("not_offered")
            move = {"type": "write"} if body else PASS
        step = self.apply(table, seat.number, move)
        if is_writing:
            paper = move["type"] == "paper"
            services.hand_in(
                table,
                seat,
                table.state.round.number,
                body,
                paper=paper,
                base=base,
                page=origin,
                version=version,
                language=language,
                told=told,
            )
        return step

    def stop(self, table: Table) -> Step[S]:
        return self.order(table, {"type": "stop"})

    def draft_move(self, table: Table, seat: Seat, *, on_paper: bool = False) -> Move:
        """Hands in the draft of a writer who does not answer."""
        draft = selectors.own_text(seat, table.state.round.number)
        body = cleaning.tidy(draft.body) if draft else ""
        if len(body) > LONGEST_TEXT and draft:
            services.keep_whole(draft, body)
        move: Move = {"type": "paper"} if on_paper and not body else {"type": "write", "text": body[:LONGEST_TEXT]}
        if draft and draft.told and move["type"] == "write":
            move["told"] = True
        is_mixed = language_of(table.game) == Language.BOTH
        return move | {"language": selectors.last_language(seat)} if is_mixed else move

    def automaton_writes(self, table: Table, seat: Seat, street: str) -> Move:
        language = table.game.options.get("automata_language", "fr")
        writers = [other for other in table.numbered.values() if other.automaton]
        place = table.state.round.number * len(writers) + writers.index(seat)
        text = automaton_text(street_in(language, street), place, shuffles=table.chance, language=language)
        return {"type": "write", "text": text, "language": language}

    def seat_changed(self, table: Table, seat: Seat) -> Step[S]:
        order = {"type": "seat", "seat": seat.number, "present": seat.is_present, "gone": seat.is_gone}
        return self.order(table, order | {"removed": True} if seat.is_removed else order)

    def host_step(self, table: Table, act: str, data: Mapping[str, Any]) -> Step[S] | None:
        key = str(data.get("text", ""))
        if act in {"last_round", "end_reading"}:
            return self.order(table, {"type": act})
        if act not in {"hide", "next_text"} or not key.isalnum():
            raise IllegalMove("not_now")
        text = selectors.text_at(table, key)
        if act == "hide" and text and text.hidden:
            return None
        if act == "hide" and text and text.round_id:
            services.hide_past_text(text)
            table.announce("text_hidden", by=Actor.HOST)
            return None
        step = self.order(table, {"type": act, "text": key})
        if text:
            services.set_hidden(text, hidden=act == "hide")
        return step

    def repeats(self, table: Table, seat: Seat, logged: Move, move: Move) -> bool:
        if move.get("type") != "write" or not isinstance(move.get("text", ""), str):
            return logged == move
        body = cleaning.tidy(move.get("text", ""))
        if not body:
            return logged == PASS
        return logged == {"type": "write"} and selectors.has_written(seat, body)

    def keep_refused(self, table: Table, seat: Seat, decision: str, move: Move) -> None:
        number = selectors.round_of_decision(table, decision)
        if number and move.get("type") == "write" and isinstance(move.get("text"), str):
            services.keep(
                table,
                seat,
                number,
                move["text"],
                base=move.get("base"),
                page=move.get("page"),
                told=move.get("told") is True,
            )

    def listened_to(self, table: Table) -> str:
        return f"read-{table.state.serial}" if table.state.phase == "read" else ""


class WritingTiming(Timing):
    def seconds_for(self, table: Table, decision: Decision) -> float:
        seconds, hourglass = super().seconds_for(table, decision), table.game.options["hourglass"]
        if decision.kind == "write" and hourglass:
            return float(hourglass)
        if seconds and decision.kind == "read":
            body = "".join(selectors.bodies([table.state.round.being_read.key]).values())
            return max(seconds, len(body) / LETTERS_READ_A_SECOND + 30)
        return seconds

    def intermission(self, table: Table) -> float:
        return vote_reveal.seconds_left(table)


class WritingPresentation(Presentation):
    screen_frame_template = "writing/_theatre.html"
    screen_class = "theatre"
    powers_template = "writing/_powers.html"
    outcome_template: ClassVar[str]  # says who won a round's `result`

    def move_from_form(self, move: Move, data: Mapping[str, Any]) -> Move:
        typed = {"text": data.get("text", ""), "base": data.get("base"), "page": cleaning.page_of(data)}
        typed |= {"version": data.get("version"), "told": bool(data.get("told"))}
        return move | typed if move.get("type") == "write" else move

    def explain(self, refusal: IllegalMove) -> str:
        return {
            "own_text": _("On ne vote pas pour son propre texte."),
            "not_now": _("La partie a avancé : ce n’est plus le moment."),
        }.get(str(refusal), _("Ce coup ne fait pas partie de ceux qui vous sont proposés."))


class WritingGame(GameKind):
    keeps_texts = True
    welcomes_latecomers = True
    automaton_levels = {"writer": gettext_lazy("Automate")}

    def names_author(self, game: Game, text: Text) -> bool:
        """Whether the table may know who wrote this text of a closed round."""
        return True
