import time
from dataclasses import dataclass


class Spent(Exception):
    pass


@dataclass
class Budget:
    """Steps make a search give the same answer on any machine. The deadline only matters on a slow or busy one."""

    steps: int
    deadline: float

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0 or time.monotonic() > self.deadline:
            raise Spent
