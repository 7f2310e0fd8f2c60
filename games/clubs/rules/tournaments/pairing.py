"""Who plays whom in a tournament's next round."""

import math
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import permutations
from random import Random
from typing import NamedTuple

from games.clubs.rules.tournaments.budget import Budget
from games.clubs.rules.tournaments.grouping import Tables, by_swapping, by_trying_all, cost_of
from games.clubs.rules.tournaments.looking_ahead import allows_rounds, rounds_allowed, without

SMALLEST_TABLE, LARGEST_TABLE = 2, 8
SECONDS = 1.5
SWAP_STEPS, SEARCH_STEPS = 600_000, 1_200_000
# Beyond it, trying every seating gets nowhere.
SMALL_FIELD = 32


class Pairing(NamedTuple):
    tables: list[list[int]]
    byes: list[int]


def sizes_for(players: int, *, size: int, smallest: int = SMALLEST_TABLE) -> list[int]:
    """The fewest tables of `size` at most, within one player of each other. Those whom they leave out get a bye."""
    for seated in range(players, smallest - 1, -1):
        tables = math.ceil(seated / size)
        least, larger = divmod(seated, tables)
        if least >= smallest:
            return [least + 1] * larger + [least] * (tables - larger)
    return []


def all_against_all(players: Sequence[int]) -> list[Pairing]:
    """Every round of pairs, by the circle method. One more player in an odd field takes the place of its byes."""
    circle: list[int | None] = [*players, *[None] * (len(players) % 2)]
    rounds = []
    for _round in range(len(circle) - 1):
        facing = [[p for p in (circle[seat], circle[-1 - seat]) if p is not None] for seat in range(len(circle) // 2)]
        rounds.append(Pairing([pair for pair in facing if len(pair) == 2], [p[0] for p in facing if len(p) == 1]))
        circle[:-1] = [*circle[1:-1], circle[0]]
    return rounds


def swiss_round(
    points: Mapping[int, Fraction],
    earlier: Iterable[Pairing],
    *,
    size: int,
    smallest: int = SMALLEST_TABLE,
    rounds_after: int = 0,
    seed: int = 0,
    seconds: float = SECONDS,
) -> Pairing:
    """The fewest second meetings, then the least sum of squared gaps in points. `points` go from first to last.

    Pairs keep the `rounds_after` this one free of second meetings too. A bye goes to the lowest-placed of those
    who have had the fewest, and moves up only if that alone avoids a second meeting.
    """
    sizes = sizes_for(len(points), size=size, smallest=smallest)
    if not sizes:
        raise ValueError("too few players for a table")
    field = _Field(points, list(earlier), Random(seed), time.monotonic() + seconds)
    ahead = field.rounds_ahead(rounds_after) if size == 2 else 0
    tried: list[tuple[bool, bool, int, Pairing]] = []
    for byes in field.bye_choices(len(points) - sum(sizes)):
        pairing, is_clean, lasts = field.pair(byes, sizes, ahead)
        tried.append((not is_clean, not lasts, len(tried), pairing))
        if (is_clean and lasts) or time.monotonic() > field.deadline:
            break
    return min(tried)[-1]


class _Field:
    def __init__(self, points: Mapping[int, Fraction], earlier: list[Pairing], chance: Random, deadline: float) -> None:
        self.players, self.chance, self.deadline = list(points), chance, deadline
        unit = math.lcm(*(figure.denominator for figure in points.values()))
        self.scores = {player: int(figure * unit) for player, figure in points.items()}
        self.met = Counter(pair for each in earlier for table in each.tables for pair in permutations(table, 2))
        self.byes = Counter(player for each in earlier for player in each.byes)
        # One second meeting costs more than all the gaps of a round.
        self.grave = 1 + LARGEST_TABLE * len(points) * (max(self.scores.values()) - min(self.scores.values())) ** 2

    def bye_choices(self, count: int) -> list[list[int]]:
        lowest_first = self.players[::-1]
        due = sorted(lowest_first, key=self.byes.__getitem__)
        if not count:
            return [[]]
        *sure, last = due[:count]
        return [[*sure, player] for player in due[count - 1 :] if self.byes[player] == self.byes[last]]

    def free(self) -> list[int]:
        """In an odd field the bye is one more opponent, numbered last."""
        players = self.players
        free = [sum(1 << n for n, b in enumerate(players) if a != b and not self.met[a, b]) for a in players]
        if len(players) % 2:
            due = [players.index(player) for (player,) in self.bye_choices(1)]
            free = [opponents | (n in due) << len(players) for n, opponents in enumerate(free)]
            free.append(sum(1 << n for n in due))
        return free

    def rounds_ahead(self, wanted: int) -> int:
        return max(0, rounds_allowed(self.free(), wanted + 1, self.chance, self.deadline) - 1) if wanted else 0

    def pair(self, byes: Collection[int], sizes: Sequence[int], ahead: int) -> tuple[Pairing, bool, bool]:
        """With whether it has no second meeting, and whether it leaves `ahead` more such rounds."""
        seated = [player for player in self.players if player not in byes]
        self.chance.shuffle(seated)
        seated.sort(key=self.scores.__getitem__, reverse=True)
        scores, grave, deadline = self.scores, self.grave, self.deadline
        costs = [[grave * self.met.get((a, b), 0) + (scores[a] - scores[b]) ** 2 for b in seated] for a in seated]

        def search(below: int, accept: Callable[[Tables], bool] | None = None) -> Tables | None:
            return by_trying_all(costs, sizes, below, Budget(SEARCH_STEPS, deadline), accept)

        tables = by_swapping(costs, sizes, grave, self.chance, Budget(SWAP_STEPS, deadline))
        if len(seated) <= SMALL_FIELD:
            tables = search(min(cost_of(tables, costs), grave)) or tables
            if cost_of(tables, costs) >= grave:
                tables = search(cost_of(tables, costs)) or tables
        is_clean = lasts = cost_of(tables, costs) < grave
        if is_clean and ahead:
            numbers = [self.players.index(player) for player in seated]
            free = without(self.free(), [(self.players.index(player), len(self.players)) for player in byes])

            def leaves_room(pairs: Tables) -> bool:
                left = without(free, [(numbers[one], numbers[other]) for one, other in pairs])
                return allows_rounds(left, ahead, self.chance, deadline)

            lasting = tables if leaves_room(tables) else search(grave, leaves_room)
            tables, lasts = lasting or tables, bool(lasting)
        place = {player: index for index, player in enumerate(self.players)}.__getitem__
        named = [sorted((seated[number] for number in table), key=place) for table in tables]
        return Pairing(sorted(named, key=lambda table: place(table[0])), list(byes)), is_clean, lasts
