"""Positions drawn in the score sheet's notation, with any number of rows and columns."""

from cards.buildings.card import Card, Colour
from cards.buildings.powers import Piece
from cards.buildings.rules import Fixed
from cards.buildings.shapes import Shape
from cards.tiles.tile import SOURCE_TEXT, Plot, Tile
from games.reterra.rules import moves, play
from games.reterra.rules.box import Box
from games.reterra.rules.community import SETUP, Built, Community, Laid, Put
from games.reterra.rules.geometry import place_of, spots_of
from games.reterra.rules.state import PastTurn, State, view
from scoring.notation.cell_notation import print_cell, read_cell

BARE = "D D / D D"
FIRST_IN_ROW, FIRST_IN_PILE, FIRST_IN_HAND = 100, 200, 300


def card(shape="##", power=None, supply=9, name="Abri"):
    return Card(name.lower(), name, Colour.VIOLET, Shape.from_text(shape), (supply,) * 3, Fixed(points=2), power)


def position(*diagrams, cards=(), row=(BARE,)):
    """Seat 0 is to play its second turn. Every drawn building is the first card's, from its first."""
    diagrams = [*diagrams, *["F F\nF F"] * (2 - len(diagrams))]
    offered = dict(enumerate(row, FIRST_IN_ROW))
    pile = dict(enumerate([BARE] * 40, FIRST_IN_PILE))
    hands = dict(enumerate([BARE] * len(diagrams), FIRST_IN_HAND))
    tiles = {number: Tile.from_text(text) for number, text in (offered | pile | hands).items()}
    deeds = [_deeds(diagram, tiles) for diagram in diagrams]
    box = Box.of(tiles, cards)
    communities = tuple(Community(box).plus(*each) for each in deeds)
    past = (PastTurn((), False, False),) * len(diagrams)
    return State(box, 0, communities, tuple((number,) for number in hands), tuple(offered), tuple(pile), past)


def _deeds(diagram, tiles):
    cells = {(r, c): read_cell(word).cell for r, line in enumerate(rows(diagram)) for c, word in enumerate(line)}
    cells = {spot: cell for spot, cell in cells.items() if cell}
    deeds = []
    for place in sorted(set(map(place_of, cells))):
        four = [cells[spot] for spot in spots_of(place)]
        plots = tuple(Plot(cell.terrain, cell.gear, cell.relic) for cell in four)
        number = max(tiles) + 1
        tiles[number] = Tile.from_text(SOURCE_TEXT) if four[0].source else Tile(plots)
        deeds.append(Laid(SETUP, number, place))
    for number in sorted({cell.building for cell in cells.values()} - {0}):
        deeds.append(Built(0, 0, tuple(spot for spot, cell in cells.items() if cell.building == number)))
    for spot, cell in cells.items():
        pieces = [Piece.INHABITANT] * cell.inhabitants + [Piece.RELIC] * cell.token + [Piece.JUNK] * cell.junk
        deeds += [Put(SETUP, piece, spot) for piece in pieces]
    return deeds


def rows(diagram):
    return [line.split() for line in diagram.strip().splitlines()]


def draw(community, lit=()):
    """Lit spots are drawn as `#`."""
    spots = sorted([*community.cells, *lit])
    columns = range(min(c for _r, c in spots), max(c for _r, c in spots) + 1)
    return [
        ["#" if (r, c) in lit else print_cell(community.cells.get((r, c))) for c in columns]
        for r in range(spots[0][0], spots[-1][0] + 1)
    ]


def after(state, *steps):
    for move in steps:
        state, _events = play.apply(state, state.active, move)
    return state


def lay(place, turns=0, tile=FIRST_IN_ROW):
    return moves.tile_move(tile, place, turns)


def legal(state, kind=None):
    return [move for move in moves.legal_moves(view(state, state.active)) if kind in (None, move["type"])]
