"""Drawing without repeats, from nothing but a seed and a count. Pure."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def nth_draw(pile: Sequence[T], seed: str, number: int) -> T:
    """Draws count from 1. The pile is reshuffled once it runs out, and never gives one item twice in a row."""
    lap, place = divmod(number - 1, len(pile))
    if len(pile) <= 2:
        return _shuffled(pile, seed, 0)[place]
    order = _shuffled(pile, seed, lap)
    if lap and order[0] == _shuffled(pile, seed, lap - 1)[-1]:
        order[:2] = order[1], order[0]
    return order[place]


def _shuffled(pile: Sequence[T], seed: str, lap: int) -> list[T]:
    return sorted(pile, key=lambda item: blake2b(f"{seed}:{lap}:{item}".encode(), digest_size=8).digest())
