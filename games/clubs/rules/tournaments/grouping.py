"""Parting players into tables at the least cost. Players are numbered from 0, and each pair at a table has a cost."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, count
from random import Random

from games.clubs.rules.tournaments.budget import Budget, Spent

Costs = Sequence[Sequence[int]]
Tables = list[list[int]]
MOVERS = 8


def cost_of(tables: Tables, costs: Costs) -> int:
    return sum(costs[one][other] for table in tables for one, other in combinations(table, 2))


def by_trying_all(
    costs: Costs, sizes: Sequence[int], below: int, budget: Budget, accept: Callable[[Tables], bool] | None = None
) -> Tables | None:
    """The cheapest accepted seating under `below`, by branch and bound; the best so far if the budget runs out."""
    best: Tables | None = None
    reached: dict[object, int] = {}

    def fill(table: list[int], offers: list[tuple[int, int]], size: int, spent: int) -> Iterator[tuple[list[int], int]]:
        if len(table) == size:
            yield table, spent
            return
        for index, (player, price) in enumerate(offers):
            if (total := spent + price) < below:
                budget.spend(10 + len(offers) - index)
                row = costs[player]
                rest = [(other, p + row[other]) for other, p in offers[index + 1 :] if total + p + row[other] < below]
                yield from fill([*table, player], rest, size, total)

    def seat(left: list[int], sizes: tuple[int, ...], tables: Tables, spent: int) -> None:
        nonlocal best, below
        if not left:
            if accept is None or accept(tables):
                best, below = tables, spent
            return
        # What is accepted depends on the tables made so far, and not only on who is left.
        if accept is None:
            if reached.get(key := (tuple(left), sizes), below) <= spent:
                return
            reached[key] = spent
        first, *others = left
        offers = [(other, costs[first][other]) for other in others]
        for size in dict.fromkeys(sizes):
            at = sizes.index(size)
            for table, total in fill([first], offers, size, spent):
                seat([p for p in others if p not in table], sizes[:at] + sizes[at + 1 :], [*tables, table], total)

    with suppress(Spent):
        seat(list(range(len(costs))), tuple(sizes), [], 0)
    return best


def by_swapping(costs: Costs, sizes: Sequence[int], grave: int, chance: Random, budget: Budget) -> Tables:
    """A tabu search from the players in order. It moves first, and insists on, those who bear a `grave` cost."""
    room = _Room(costs, [table for table, size in enumerate(sizes) for _seat in range(size)], budget)
    best, lowest = room.where, room.total + 1
    with suppress(Spent):
        room.descend()
        banned: dict[tuple[int, int], int] = {}
        last_gain = 0
        for step in count():
            if room.total < lowest:
                best, lowest, last_gain = list(room.where), room.total, step
            if not lowest or step - last_gain > len(costs) * (60 if lowest >= grave else 3):
                break
            burdens = room.burdens()
            movers = [p for p, cost in enumerate(burdens) if cost >= grave] or [p for p, c in enumerate(burdens) if c]
            swaps = [
                (change, chance.random(), one, other)
                for one in chance.sample(movers, min(MOVERS, len(movers)))
                for change, other in room.swaps_of(one, burdens)
                if room.total + change < lowest
                or max(banned.get((one, room.where[other]), -1), banned.get((other, room.where[one]), -1)) < step
            ]
            if swaps:
                change, _lot, one, other = min(swaps)
                for player in (one, other):
                    banned[player, room.where[player]] = step + chance.randint(2, 8)
                room.swap(one, other, change)
    room = _Room(costs, best, Budget(20 * len(costs) ** 2, budget.deadline))
    with suppress(Spent):
        room.descend()
    return [[player for player, at in enumerate(room.where) if at == table] for table in range(len(sizes))]


class _Room:
    """`prices[table][player]` is what that player costs, or would cost, with those who sit at that table."""

    def __init__(self, costs: Costs, where: list[int], budget: Budget) -> None:
        self.costs, self.where, self.budget = costs, where, budget
        self.prices = [[0] * len(costs) for _table in range(max(where) + 1)]
        for player, table in enumerate(where):
            self.prices[table] = [price + cost for price, cost in zip(self.prices[table], costs[player], strict=True)]
        self.total = sum(self.burdens()) // 2

    def burdens(self) -> list[int]:
        return [self.prices[table][player] for player, table in enumerate(self.where)]

    def swaps_of(self, one: int, burdens: list[int]) -> list[tuple[int, int]]:
        """What swapping with each player of another table would add to the total."""
        self.budget.spend(len(burdens))
        home, row, prices = self.where[one], self.costs[one], self.prices
        return [
            (prices[table][one] + prices[home][other] - 2 * row[other] - burdens[one] - burdens[other], other)
            for other, table in enumerate(self.where)
            if table != home
        ]

    def swap(self, one: int, other: int, change: int) -> None:
        for table, leaving, coming in ((self.where[one], one, other), (self.where[other], other, one)):
            columns = zip(self.prices[table], self.costs[leaving], self.costs[coming], strict=True)
            self.prices[table] = [price - gone + come for price, gone, come in columns]
        self.where[one], self.where[other] = self.where[other], self.where[one]
        self.total += change

    def descend(self) -> None:
        """Until no swap helps."""
        before = self.total + 1
        while self.total < before:
            before = self.total
            for one in range(len(self.where)):
                change, other = min(self.swaps_of(one, self.burdens()), default=(0, one))
                if change < 0:
                    self.swap(one, other, change)
