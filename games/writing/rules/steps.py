from dataclasses import dataclass, field
from typing import Any

from games.tables.chance import Chance
from games.tables.rules import Event


@dataclass
class Play:
    """One move being worked out: its dice, and what the table sees happen."""

    chance: Chance
    events: list[Event] = field(default_factory=list)

    def tell(self, what: str, **details: Any) -> None:
        self.events.append({"type": what, **details})
