"""Where a pawn can go. A path lists the squares passed through, without the one it starts from."""

from collections.abc import Callable, Sequence

from cards.boards.town import SquareKind, Town
from games.demots.rules.state import Path

Exits = Callable[[str], Sequence[str]]


def forward(town: Town, origin: str, steps: int) -> list[Path]:
    """One path to each square that many steps ahead. The Bar and a dead end stop a pawn early."""
    return _walk(origin, steps, _exits_ahead(town, origin))


def backward(town: Town, origin: str, steps: int) -> list[Path]:
    """Never behind La Page Blanche. In an impasse, where the way on is the way out, back is further in."""
    if origin in town.impasse_squares:
        return _walk(origin, steps, lambda square: town.square[square].next)
    return _walk(origin, steps, lambda square: town.previous[square])


def to_next_surprises(town: Town, origin: str) -> list[Path]:
    """The next SURPRISE strictly ahead on each path, or the Bar where a path has none left."""
    exits, seen = _exits_ahead(town, origin), {origin}
    found: list[Path] = []
    pending: list[Path] = [(origin,)]
    for path in pending:
        for square in exits(path[-1]):
            if square not in seen:
                seen.add(square)
                stops = town.square[square].kind in {SquareKind.SURPRISE, SquareKind.BAR}
                (found if stops else pending).append((*path, square))
    return [path[1:] for path in found]


def _exits_ahead(town: Town, origin: str) -> Exits:
    """A pawn that starts in an impasse walks back out, and does not turn into it again."""
    way_out: dict[str, Sequence[str]] = {}
    inner = origin
    while inner in town.impasse_squares:
        outer = town.previous[inner][0]
        way_out[inner] = (outer,)
        way_out[outer] = [square for square in town.square[outer].next if square != inner]
        inner = outer
    return lambda square: way_out.get(square, town.square[square].next)


def _walk(origin: str, steps: int, exits: Exits) -> list[Path]:
    reached: dict[str, Path] = {origin: ()}
    for _ in range(steps):
        further: dict[str, Path] = {}
        for square, path in reached.items():
            for following in exits(square):
                further.setdefault(following, (*path, following))
            if not exits(square):
                further.setdefault(square, path)
        reached = further
    return [path for path in reached.values() if path]
