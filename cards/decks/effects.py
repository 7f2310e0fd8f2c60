"""What a SURPRISE card does: a kind and its parameters. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

MOST_STEPS = 12


class EffectKind(StrEnum):
    FORWARD = "forward"
    BACK = "back"
    GO_TO_STREET = "go_to_street"
    GO_TO_IMPASSE = "go_to_impasse"
    SWAP = "swap"
    MOVE_OTHER = "move_other"
    MOVE_OTHERS = "move_others"
    ROLL_AGAIN = "roll_again"
    SKIP_TURN = "skip_turn"
    SHIELD = "shield"
    FORFEIT = "forfeit"


class Target(StrEnum):
    """Which other pawn: any, the one nearest the Bar, or the one furthest from it."""

    CHOSEN = "chosen"
    FIRST = "first"
    LAST = "last"


PARAMETERS: dict[EffectKind, tuple[str, ...]] = dict.fromkeys(EffectKind, ()) | {
    EffectKind.FORWARD: ("steps",),
    EffectKind.BACK: ("steps",),
    EffectKind.GO_TO_STREET: ("street",),
    EffectKind.SWAP: ("target",),
    EffectKind.MOVE_OTHER: ("target", "steps"),
    EffectKind.MOVE_OTHERS: ("steps",),
    EffectKind.FORFEIT: ("task",),
}
# These move other pawns forwards or, with negative steps, backwards.
SIGNED = {EffectKind.MOVE_OTHER, EffectKind.MOVE_OTHERS}


class InvalidEffect(ValueError):
    def __init__(self, parameter: str) -> None:
        super().__init__(parameter)
        self.parameter = parameter


@dataclass(frozen=True)
class Effect:
    kind: EffectKind
    steps: int = 0
    street: str = ""
    target: Target = Target.CHOSEN
    task: str = ""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Effect":
        """Keep the parameters of the effect's kind, or raise InvalidEffect with the one at fault."""
        if data.get("kind") not in tuple(EffectKind):
            raise InvalidEffect("kind")
        kind = EffectKind(data["kind"])
        values = {name: data.get(name) for name in PARAMETERS[kind]}
        for name, value in values.items():
            if not _makes_sense(kind, name, value):
                raise InvalidEffect(name)
        if "target" in values:
            values["target"] = Target(str(values["target"]))
        return cls(kind, **values)  # type: ignore[arg-type]

    def as_json(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in ("kind", *PARAMETERS[self.kind])}
        return {name: value.value if isinstance(value, StrEnum) else value for name, value in values.items()}


def _makes_sense(kind: EffectKind, name: str, value: Any) -> bool:
    if name == "steps":
        return type(value) is int and 1 <= (abs(value) if kind in SIGNED else value) <= MOST_STEPS
    if name == "target":
        return value in tuple(Target)
    return isinstance(value, str) and bool(value.strip())
