"""Dé-mots as the shared part sees it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.boards.wording import street_in
from cards.decks import editions
from cards.decks.languages import Language
from cards.toolkit.refusals import Conflict
from games.demots import (
    automata,
    cleaning,
    describing,
    length,
    opening,
    page,
    rules,
    selectors,
    services,
    vote_reveal,
    wording,
)
from games.demots.content import content_of, decks_left, language_of, version_of, version_read
from games.demots.forms import DemotsOptionsForm
from games.demots.models import LONGEST_TEXT
from games.demots.rules import snapshot
from games.demots.rules.flow import PASS, best_choice
from games.demots.rules.state import FEWEST_PLAYERS, Options, Phase, State
from games.demots.rules.visibility import move_for
from games.models import Actor, Game, Seat
from games.tables.kinds import GameKind, register
from games.tables.kinds.presentation import Description, Presentation
from games.tables.kinds.rules import Rules
from games.tables.kinds.timing import Timing
from games.tables.rules import Decision, Event, IllegalMove, Move, Outcome, Step
from games.tables.table import Table
from games.tables.viewer import Viewer

SECONDS_TO_PASS_A_DEVICE = 20
LETTERS_READ_A_SECOND = 12
SECONDS_TO_ENJOY_A_CARD = 4


class DemotsRules(Rules[State]):
    def start(self, table: Table) -> Step[State]:
        options = table.game.options
        if (decks := decks_left(options["decks"])) != options["decks"]:
            options["decks"] = decks
            table.announce("default_deck")
        options["edition"] = editions.freeze_edition(
            decks=options["decks"], level=options["level"], board=options["board"], language=language_of(table.game)
        )
        options["automata_language"] = version_read(table)
        live = table.game.is_live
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

    def play(self, table: Table, seat: Seat, move: Move) -> Step[State]:
        assert seat.number is not None
        body = cleaning.checked_body(move.get("text", "")) if move.get("type") == "write" else ""
        base, origin = move.get("base"), move.get("page")
        language = ""
        if language_of(table.game) == Language.BOTH and move.get("language") in ("fr", "en"):
            # A deadline or an automaton plays during someone else's request, and so says which card was seen.
            language, move = move["language"], {name: move[name] for name in move if name != "language"}
        if move.get("type") == "write":
            if table.waiting[seat.number].kind != "write":
                raise IllegalMove("not_offered")
            move = {"type": "write"} if body else PASS
        step = Step(*rules.apply(table.state, seat.number, move, table.chance), move)
        if table.waiting[seat.number].kind == "write":
            paper = move["type"] == "paper"
            services.hand_in(
                table, seat, table.state.round.number, body, paper=paper, base=base, page=origin, language=language
            )
        return step

    def stop(self, table: Table) -> Step[State]:
        return _order(table, {"type": "stop"})

    def absent_move(self, table: Table, seat: Seat) -> Move:
        state, seen = table.state, rules.view(table.state, seat.number)
        if seen.deciding == "write":
            draft = selectors.own_text(seat, state.round.number)
            body = cleaning.tidy(draft.body) if draft else ""
            if len(body) > LONGEST_TEXT and draft:
                services.keep_whole(draft, body)
            on_paper = seat.paper and state.options.allows_paper and not body
            move: Move = {"type": "paper"} if on_paper else {"type": "write", "text": body[:LONGEST_TEXT]}
            is_mixed = language_of(table.game) == Language.BOTH
            return move | {"language": selectors.last_language(seat)} if is_mixed else move
        if seen.deciding in {"reveal", "vote"}:
            return PASS
        return move_for(best_choice(state), state.actor) if state.choices else rules.legal_moves(seen)[0]

    def automaton_move(self, table: Table, seat: Seat) -> Move:
        seen = rules.view(table.state, seat.number)
        street = table.state.content.town.street_name(seen.round.square) if seen.round else ""
        language = table.game.options.get("automata_language", "fr")
        move = automata.automaton_move(
            seen, street_in(language, street), shuffles=table.chance, lots=table.side_chance(), language=language
        )
        return move | {"language": language} if move["type"] == "write" else move

    def seat_changed(self, table: Table, seat: Seat) -> Step[State]:
        order = {"type": "seat", "seat": seat.number, "present": seat.is_present, "gone": seat.is_gone}
        return _order(table, order | {"removed": True} if seat.is_removed else order)

    def after_step(self, table: Table, step: Step[State]) -> None:
        for event in step.events:
            if event["type"] == "round_closed":
                services.close_round(table, event)
            elif event["type"] == "surprise":
                editions.count_draw(version_of(table, "surprise", event["card"]))

    def host_step(self, table: Table, act: str, data: Mapping[str, Any]) -> Step[State] | None:
        key = str(data.get("text", ""))
        if act in {"last_round", "end_reading"}:
            return _order(table, {"type": act})
        if act not in {"hide", "next_text"} or not key.isalnum():
            raise IllegalMove("not_now")
        text = selectors.text_at(table, key)
        if act == "hide" and text and text.hidden:
            return None
        if act == "hide" and text and text.round_id:
            services.hide_past_text(text)
            table.announce("text_hidden", by=Actor.HOST)
            return None
        step = _order(table, {"type": act, "text": key})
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
            services.keep(table, seat, number, move["text"], base=move.get("base"), page=move.get("page"))

    def allows_paper(self, table: Table) -> bool:
        if table.game.is_live and table.game.options["anonymous"]:
            raise Conflict(_("À plusieurs sur un appareil, on écrit sur papier : c’est impossible en vote anonyme."))
        return table.game.is_live

    def listened_to(self, table: Table) -> str:
        return f"read-{table.state.serial}" if table.state.phase == Phase.READ else ""

    def hurry_start(self, table: Table) -> None:
        opening.throw_for_everyone(table)

    def seen_waiting(self, table: Table) -> Collection[int]:
        return rules.view(table.state, None).waiting

    def disguises_waiting(self, game: Game) -> bool:
        return bool(game.options["anonymous"])

    def skip_disguised(self, table: Table, seat: Seat) -> Step[State]:
        return _order(table, {"type": "abstain", "seat": seat.number})


class DemotsTiming(Timing):
    def seconds_for(self, table: Table, decision: Decision) -> float:
        seconds, hourglass = super().seconds_for(table, decision), table.game.options["hourglass"]
        if decision.kind == "write" and hourglass:
            return float(hourglass)
        if seconds and decision.kind == "read":
            body = "".join(selectors.bodies([table.state.round.being_read.key]).values())
            return max(seconds, len(body) / LETTERS_READ_A_SECOND + 30)
        if seconds and decision.kind in {"vote", "opening"}:
            return seconds + SECONDS_TO_PASS_A_DEVICE * sum(seat.shared_device for seat in table.players)
        return seconds

    def automaton_delay(self, table: Table, decision: Decision) -> float:
        if not table.game.is_live or decision.kind in {"write", "vote", "opening"}:
            return 0
        told = {event["type"] for entry in table.unsaved for event in entry.events}
        return SECONDS_TO_ENJOY_A_CARD if told & {"surprise", "starts"} else 1.5

    def intermission(self, table: Table) -> float:
        return vote_reveal.seconds_left(table)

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


class DemotsPresentation(Presentation):
    template = "demots/table.html"
    head_template = "demots/_head.html"
    screen_template = "demots/screen.html"
    screen_frame_template = "demots/_theatre.html"
    lobby_template = "demots/_lobby.html"
    powers_template = "demots/_powers.html"
    rules_url_name = "demots:rules"
    genre = gettext_lazy("Jeu d’écriture")
    summary = gettext_lazy(
        "Un dé, une rue, une carte, et trois minutes pour écrire. Puis on se lit, on rit et on vote."
    )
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

    def move_from_form(self, move: Move, data: Mapping[str, Any]) -> Move:
        typed = {"text": data.get("text", ""), "base": data.get("base"), "page": cleaning.page_of(data)}
        return move | typed if move.get("type") == "write" else move

    def tell(self, table: Table, event: Event) -> str:
        return wording.tell(table, event)

    def explain(self, refusal: IllegalMove) -> str:
        return {
            "own_text": _("On ne vote pas pour son propre texte."),
            "not_now": _("La partie a avancé : ce n’est plus le moment."),
        }.get(str(refusal), _("Ce coup ne fait pas partie de ceux qui vous sont proposés."))


class Demots(GameKind):
    key = "demots"
    title = "Dé-mots"
    spellings = ("demots",)
    min_players = min_present = FEWEST_PLAYERS
    max_players = 8
    welcomes_latecomers = True
    automaton_levels = {"writer": gettext_lazy("Automate")}
    options_form = DemotsOptionsForm
    urls = {"de-mots/": "games.demots.urls"}
    rules = DemotsRules()
    timing = DemotsTiming()
    presentation = DemotsPresentation()


def _order(table: Table, order: Move) -> Step[State]:
    return Step(*rules.intervene(table.state, order, table.chance), order)


register(Demots())
