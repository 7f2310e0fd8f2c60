"""A state as stored JSON."""

from typing import Any

from games.veillee.rules.state import Options, Phase, Round, State
from games.writing.rules.texts import Entry

FORMAT = 1


def dump(state: State) -> dict[str, Any]:
    entries = [(entry.seat, entry.key, entry.paper, entry.hidden) for entry in state.round.entries]
    ongoing = vars(state.round) | {"entries": entries}
    return vars(state) | {"format": FORMAT, "options": vars(state.options), "round": ongoing}


def load(snapshot: dict[str, Any]) -> State:
    fields = _frozen_fields(snapshot)
    if fields.pop("format") != FORMAT:
        raise ValueError("This game was stored by a later version of Tablée.")
    stored = dict(fields["round"])
    entries = tuple(Entry(*entry) for entry in stored.pop("entries"))
    fields["round"] = Round(entries=entries, **_frozen_fields(stored))
    fields["options"], fields["phase"] = Options(**fields["options"]), Phase(fields["phase"])
    return State(**fields)


def _frozen_fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: _frozen(value) for name, value in fields.items()}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
