"""Dice and shuffles from a keyed hash: the server alone knows them, and a game replays exactly. Pure."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Chance:
    secret: str
    counter: int = 0

    def digest(self, label: str) -> bytes:
        return hashlib.blake2b(label.encode(), key=self.secret.encode(), digest_size=8).digest()

    def below(self, bound: int) -> int:
        self.counter += 1
        return int.from_bytes(self.digest(str(self.counter))) % bound

    def roll(self) -> int:
        return self.below(6) + 1

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def order(self, label: str, size: int) -> list[int]:
        """0 to size - 1, shuffled. The same label always gives the same order, so a pile need not be stored."""
        return list(_order(self.secret, label, size))


@lru_cache(maxsize=1024)
def _order(secret: str, label: str, size: int) -> tuple[int, ...]:
    digest = Chance(secret).digest
    return tuple(sorted(range(size), key=lambda index: digest(f"{label}:{index}")))
