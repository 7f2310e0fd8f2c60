"""A board small enough to draw, for tests that name squares. P is La Page Blanche and B the Bar.

            x1 - x2                  x1 IMAGE, x2 SURPRISE: the impasse
           /
P - a1 - fork - u1 - u2 - u3 - B     a1 IMAGE, u1 DÉFI, u2 SURPRISE
           \\                  /
            d1 ------------ d2       both plain
"""

from dataclasses import replace

from cards.boards.town import Square, SquareKind, Street, Town
from cards.decks.effects import Effect
from games.demots.rules.state import Content, Phase
from tests.games.demots.simulating import Match

PLAN = [
    ("P", "start", "a1"),
    ("a1", "image", "fork"),
    ("fork", "roundabout", "u1 d1 x1"),
    ("u1", "defi", "u2"),
    ("u2", "surprise", "u3"),
    ("u3", "plain", "B"),
    ("d1", "plain", "d2"),
    ("d2", "plain", "B"),
    ("x1", "image", "x2"),
    ("x2", "surprise", ""),
    ("B", "bar", ""),
]
TOWN = Town(
    100,
    100,
    tuple(Street(key, f"Rue {key}", 0, 0, impasse=key == "x") for key in "audx"),
    tuple(
        Square(name, SquareKind(kind), 0, 0, tuple(exits.split()), name[0] if name[-1].isdigit() else "")
        for name, kind, exits in PLAN
    ),
)


def match_at(squares, *, effect=None, dice=(), **options):
    """Seat 0 is about to roll, with the pawns on these squares and these dice to come."""
    content = Content(TOWN, 3, 3, (Effect.from_json(effect or {"kind": "shield"}),))
    match = Match(len(squares.split()), content=content, **options | {"live": True})
    pawns = tuple(replace(pawn, square=name) for pawn, name in zip(match.state.pawns, squares.split(), strict=True))
    chosen = replace(match.state.options, **options)
    match.state = replace(match.state, pawns=pawns, options=chosen, phase=Phase.ROLL, turn=1, opening=())
    coming = iter(dice)
    match.chance.roll = lambda: next(coming)
    return match


def where(match):
    return " ".join(pawn.square for pawn in match.state.pawns)
