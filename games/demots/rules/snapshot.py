"""A state as stored JSON. The content is kept elsewhere, once for all games that share it."""

from typing import Any

from games.demots.rules.state import Choice, Content, Entry, Options, Pawn, Phase, Round, State

FORMAT = 1


def dump(state: State) -> dict[str, Any]:
    fields = {name: value for name, value in vars(state).items() if name != "content"}
    return fields | {
        "format": FORMAT,
        "options": vars(state.options),
        "pawns": [vars(pawn) for pawn in state.pawns],
        "choices": [vars(choice) for choice in state.choices],
        "round": state.round and vars(state.round) | {"entries": [vars(entry) for entry in state.round.entries]},
    }


def load(snapshot: dict[str, Any], content: Content) -> State:
    fields = dict(snapshot)
    if fields.pop("format") != FORMAT:
        raise ValueError("This game was stored by a later version of Tablée.")
    fields |= {
        "options": Options(**fields["options"]),
        "pawns": tuple(Pawn(**pawn) for pawn in fields["pawns"]),
        "phase": Phase(fields["phase"]),
        "opening": tuple(map(tuple, fields["opening"])),
        "choices": tuple(Choice(choice["seat"], tuple(choice["path"])) for choice in fields["choices"]),
        "drawn": tuple(fields["drawn"]),
        "round": fields["round"] and _load_round(fields["round"]),
    }
    return State(content, **fields)


def _load_round(fields: dict[str, Any]) -> Round:
    frozen: dict[str, Any] = {
        "revealed": tuple(fields["revealed"]),
        "handed_in": tuple(fields["handed_in"]),
        "entries": tuple(Entry(**entry) for entry in fields["entries"]),
        "ballots": tuple(map(tuple, fields["ballots"])),
    }
    return Round(**fields | frozen)
