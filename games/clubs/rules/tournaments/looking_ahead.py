"""Whether pairs can play more rounds with no second meeting. `free[player]` has a bit for each opponent left."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random

from games.clubs.rules.tournaments.budget import Budget, Spent

ATTEMPTS = 8


def without(free: Sequence[int], pairs: Iterable[Sequence[int]]) -> list[int]:
    left = list(free)
    for one, other in pairs:
        left[one] &= ~(1 << other)
        left[other] &= ~(1 << one)
    return left


def allows_rounds(free: Sequence[int], rounds: int, chance: Random, deadline: float) -> bool:
    """True is certain. On a large field, False may only mean that no way was found."""
    for _attempt in range(ATTEMPTS):
        with suppress(Spent):
            return _allows(free, rounds, chance, Budget(5000 + len(free) ** 2 * rounds, deadline))
    return False


def rounds_allowed(free: Sequence[int], at_most: int, chance: Random, deadline: float) -> int:
    most = min(at_most, *(opponents.bit_count() for opponents in free))
    return next((rounds for rounds in range(most, 0, -1) if allows_rounds(free, rounds, chance, deadline)), 0)


def _allows(free: Sequence[int], rounds: int, chance: Random, budget: Budget) -> bool:
    fewest = min(opponents.bit_count() for opponents in free)
    # Dirac's theorem: while everyone may still meet half of the field, a round exists.
    if rounds <= 0 or 2 * (fewest - rounds + 1) >= len(free):
        return True
    return fewest >= rounds and any(
        _allows(without(free, pairs), rounds - 1, chance, budget)
        for pairs in _rounds(free, (1 << len(free)) - 1, chance, budget)
    )


def _rounds(free: Sequence[int], left: int, chance: Random, budget: Budget) -> Iterator[list[tuple[int, int]]]:
    if not left:
        yield []
        return
    waiting = [player for player in range(len(free)) if left >> player & 1]
    budget.spend(len(waiting))
    one = min(waiting, key=lambda player: (free[player] & left).bit_count())
    opponents = [player for player in waiting if free[one] >> player & 1]
    chance.shuffle(opponents)
    for other in opponents:
        for pairs in _rounds(free, left & ~(1 << one | 1 << other), chance, budget):
            yield [(one, other), *pairs]
