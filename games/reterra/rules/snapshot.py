"""A state to and from JSON. The box is kept elsewhere, since many games share one."""

from collections.abc import Mapping, Sequence
from typing import Any

from cards.buildings.powers import Piece
from games.reterra.rules.box import Box
from games.reterra.rules.community import Built, Community, Deed, Laid, Put
from games.reterra.rules.state import PastTurn, Phase, Stage, State, Task

FORMAT = 1


def dump(state: State) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "box": state.box.digest,
        "first": state.first,
        "communities": [[_dump_deed(deed) for deed in community.deeds] for community in state.communities],
        "hands": [list(hand) for hand in state.hands],
        "row": list(state.row),
        "pile": list(state.pile),
        "past": [[int(turn.replaced), int(turn.stood_in), *turn.row] for turn in state.past],
        "draft": [_dump_stage(stage, state.turn) for stage in state.draft],
        "step": state.step,
        "replaced": state.replaced,
        "taken_back": state.taken_back and _dump_deed(state.taken_back),
        "forfeits": sorted(state.forfeits),
        "stopped": state.stopped,
    }


def load(data: Mapping[str, Any], box: Box) -> State:
    if data["format"] != FORMAT:
        raise ValueError(f"Unknown snapshot format: {data['format']}")
    communities = _extended([Community(box)] * len(data["communities"]), data["communities"])
    return State(
        box=box,
        first=data["first"],
        communities=communities,
        hands=tuple(map(tuple, data["hands"])),
        row=tuple(data["row"]),
        pile=tuple(data["pile"]),
        past=tuple(PastTurn(tuple(row), bool(replaced), bool(stood_in)) for replaced, stood_in, *row in data["past"]),
        draft=tuple(_load_stage(stage, communities) for stage in data["draft"]),
        step=data["step"],
        replaced=data["replaced"],
        taken_back=data["taken_back"] and _load_laid(data["taken_back"]),
        forfeits=frozenset(data["forfeits"]),
        stopped=data["stopped"],
    )


def _dump_stage(stage: Stage, turn: int) -> dict[str, Any]:
    return {
        "phase": stage.phase.value,
        "deeds": [[_dump_deed(deed) for deed in each.deeds if deed.turn == turn] for each in stage.communities],
        "tasks": [[task.building, task.pieces, *task.seats] for task in stage.tasks],
    }


def _load_stage(data: Mapping[str, Any], confirmed: Sequence[Community]) -> Stage:
    tasks = tuple(Task(building, tuple(seats), pieces) for building, pieces, *seats in data["tasks"])
    return Stage(Phase(data["phase"]), _extended(confirmed, data["deeds"]), tasks)


def _extended(communities: Sequence[Community], deeds: Sequence[Sequence[list[Any]]]) -> tuple[Community, ...]:
    return tuple(each.plus(*map(_load_deed, more)) for each, more in zip(communities, deeds, strict=True))


def _dump_deed(deed: Deed) -> list[Any]:
    if isinstance(deed, Laid):
        return ["tile", deed.turn, deed.tile, *deed.place, deed.turns, int(deed.secret)]
    if isinstance(deed, Built):
        return ["building", deed.turn, deed.card, *map(list, deed.spots)]
    return [deed.piece.value, deed.turn, deed.card, *deed.spot]


def _load_deed(data: list[Any]) -> Deed:
    kind, turn, card, *where = data
    if kind == "tile":
        return _load_laid(data)
    if kind == "building":
        return Built(turn, card, tuple(map(tuple, where)))
    return Put(turn, Piece(kind), (where[0], where[1]), card)


def _load_laid(data: list[Any]) -> Laid:
    _kind, turn, tile, row, column, turns, secret = data
    return Laid(turn, tile, (row, column), turns, bool(secret))
