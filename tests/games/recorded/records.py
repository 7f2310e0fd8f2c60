"""A finished game as a file: its content, its dice, its moves and its result. It holds no name and no text."""

import json

from cards.boards.town import Town
from cards.decks.effects import Effect
from games.demots import rules as demots
from games.demots.rules.state import Content, Options
from games.reterra.rules import play as reterra
from games.reterra.rules.box import Box
from games.reterra.rules.state import scores
from games.tables.chance import Chance
from games.veillee import rules as veillee
from games.veillee.rules.state import Options as VeilleeOptions


class Demots:
    outcome = staticmethod(demots.outcome)

    @staticmethod
    def setup_of(state, players):
        content = state.content
        return {
            "automata": [pawn.automaton for pawn in state.pawns[:players]],
            "options": vars(state.options),
            "town": content.town.as_json(),
            "images": content.images,
            "defis": content.defis,
            "effects": [effect.as_json() for effect in content.effects],
        }

    @staticmethod
    def replay(setup, moves, chance):
        effects = tuple(map(Effect.from_json, setup["effects"]))
        content = Content(Town.from_json(setup["town"]), setup["images"], setup["defis"], effects)
        state, _events = demots.setup(setup["automata"], content, Options(**setup["options"]), chance)
        return _written(demots, state, moves, chance)

    @staticmethod
    def standing(state):
        return {"turns": state.turn, "squares": [pawn.square for pawn in state.pawns], "cards": list(state.drawn)}


class Reterra:
    outcome = staticmethod(reterra.outcome)

    @staticmethod
    def setup_of(state, players):
        return {"players": players, "box": state.box.to_json(), "digest": state.box.digest}

    @staticmethod
    def replay(setup, moves, chance):
        state = reterra.setup(setup["players"], Box.from_json(setup["box"], setup["digest"]), chance)
        for seat, move in moves:
            if move["type"] == "forfeit":
                state = reterra.set_forfeit(state, seat, move["gone"])
            elif move["type"] == "stop":
                state = reterra.stop(state)
            else:
                played = {key: value for key, value in move.items() if key != "stood_in"}
                state, _events = reterra.apply(state, seat, played, stood_in="stood_in" in move)
        return state

    @staticmethod
    def standing(state):
        return {"turns": state.turn, "totals": [score.total for score in scores(state.communities)]}


class Veillee:
    outcome = staticmethod(veillee.outcome)

    @staticmethod
    def setup_of(state, players):
        return {"automata": [seat in state.automata for seat in range(players)], "options": vars(state.options)}

    @staticmethod
    def replay(setup, moves, chance):
        state, _events = veillee.setup(setup["automata"], VeilleeOptions(**setup["options"]))
        return _written(veillee, state, moves, chance)

    @staticmethod
    def standing(state):
        return {"scores": [list(pair) for pair in state.scores], "laureates": [list(keys) for keys in state.laureates]}


GAMES = {"demots": Demots, "reterra": Reterra, "veillee": Veillee}


def record(table):
    """From the log. The result is the one that the table has stored, and owes nothing to a replay."""
    kind, log = table.game.kind, list(table.game.log.all())
    start = next(entry for entry in log if entry.move or any(event["type"] == "started" for event in entry.events))
    played = [entry for entry in log if entry.number > start.number]
    late = {event["who"] for entry in played for event in entry.events if event.get("act") == "joined"}
    players = sum(seat.pk not in late for seat in table.numbered.values())
    return {
        "game": kind,
        "result": result_of(kind, table.state),
        "secret": table.game.secret,
        "setup": GAMES[kind].setup_of(table.state, players),
        "moves": [[_mover(kind, entry), entry.move] for entry in played if entry.move],
    }


def replay(recorded):
    """The result to which today's rules bring the recorded moves."""
    state = GAMES[recorded["game"]].replay(recorded["setup"], recorded["moves"], Chance(recorded["secret"]))
    return result_of(recorded["game"], state)


def result_of(kind, state):
    outcome = GAMES[kind].outcome(state)
    return {"ranks": outcome and [list(pair) for pair in sorted(outcome.ranks.items())], **GAMES[kind].standing(state)}


def as_text(recorded):
    """One move a line."""
    head = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in recorded.items() if key != "moves"]
    moves = ",\n".join(json.dumps(move) for move in recorded["moves"])
    return "{\n" + ",\n".join([*head, f'"moves": [\n{moves}\n]']) + "\n}\n"


def _written(rules, state, moves, chance):
    for seat, move in moves:
        if seat is None:
            state, _events = rules.intervene(state, move, chance)
        else:
            state, _events = rules.apply(state, seat, move, chance)
    return state


def _mover(kind, entry):
    """In a writing game an order from the table answers no decision, and is nobody's move."""
    return None if kind != "reterra" and not entry.decision else entry.seat_number
