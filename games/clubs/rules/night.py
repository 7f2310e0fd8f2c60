"""Seating a club night."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

Familiarity = Mapping[tuple[int, int], float]
HALF_LIFE_DAYS = 21
# Each attempt tries every swap of two players, so a full hall gets fewer.
SWAPS_BUDGET = 20_000
MOST_ATTEMPTS = 40


def table_sizes(players: int, *, smallest: int, largest: int, wanted: int) -> list[int]:
    """Legal sizes that differ by one at most, as near `wanted` as can be. Empty when there are none."""
    counts = [count for count in range(1, players + 1) if smallest * count <= players <= largest * count]
    if not counts:
        return []
    tables = min(counts, key=lambda count: abs(players / count - wanted))
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def familiarity(meetings: Iterable[tuple[int, Collection[int]]]) -> Familiarity:
    """How much each pair has seen of each other, from (days ago, players). A meeting fades by half in three weeks."""
    weights: dict[tuple[int, int], float] = defaultdict(float)
    for days_ago, players in meetings:
        for one, other in combinations(players, 2):
            weights[one, other] = weights[other, one] = weights[one, other] + 0.5 ** (days_ago / HALF_LIFE_DAYS)
    return dict(weights)


def repetition(tables: Iterable[Sequence[int]], known: Familiarity) -> float:
    return sum(known.get(pair, 0) for table in tables for pair in combinations(table, 2))


def seat_tables(players: Collection[int], sizes: Sequence[int], known: Familiarity, *, seed: int) -> list[list[int]]:
    """The best of several random seatings, each improved until no swap of two players helps."""
    chance = random.Random(seed)
    attempts = max(1, min(MOST_ATTEMPTS, SWAPS_BUDGET // len(players) ** 2))
    seatings = []
    for _attempt in range(attempts):
        waiting = chance.sample(sorted(players), len(players))
        tables = [[waiting.pop() for _seat in range(size)] for size in sizes]
        while sum(_swap_between(one, other, known) for one, other in combinations(tables, 2)):
            pass
        seatings.append(tables)
    return min(seatings, key=lambda tables: repetition(tables, known))


def _swap_between(one: list[int], other: list[int], known: Familiarity) -> int:
    def weight(player: int, table: list[int], without: int) -> float:
        return sum(known.get((player, neighbour), 0) for neighbour in table if neighbour != without)

    swaps = 0
    for here in range(len(one)):
        for there in range(len(other)):
            a, b = one[here], other[there]
            if weight(a, other, b) + weight(b, one, a) < weight(a, one, a) + weight(b, other, b) - 1e-9:
                one[here], other[there] = b, a
                swaps += 1
    return swaps
