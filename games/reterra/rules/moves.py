"""What a seat may do, from its view alone."""

from collections.abc import Collection

from cards.buildings.powers import Piece
from cards.buildings.shapes import Shape
from games.reterra.rules import powers
from games.reterra.rules.community import Built, Put, is_free_gear
from games.reterra.rules.geometry import Place, Spot, spots_of
from games.reterra.rules.state import Phase, View
from games.tables.rules import Move

REPLACE: Move = {"type": "replace"}
PASS: Move = {"type": "pass"}
CONFIRM: Move = {"type": "confirm"}
# These two amend a draft. They are accepted but never listed, since they do not advance the game.
TAKE_BACK: Move = {"type": "take_back"}
TURN_TILE: Move = {"type": "turn_tile"}


def legal_moves(view: View) -> list[Move]:
    """Turns that leave a tile looking the same are listed once."""
    match view.phase:
        case Phase.TILE:
            return [
                tile_move(tile, place, turns)
                for tile in view.row + view.hand
                for turns in view.box.distinct_turns[tile]
                for place in view.mine.open_places
            ] + [REPLACE] * view.can_replace
        case Phase.BUILD:
            return [*(settling_move(view, deed) for deed in settlements(view)), PASS]
        case Phase.POWER:
            return [power_move(target) for target in power_targets(view)]
        case Phase.CONFIRM:
            return [CONFIRM]
        case _:
            return []


def tile_move(tile: int, place: Place, turns: int) -> Move:
    return {"type": "tile", "tile": tile, "place": list(place), "turns": turns}


def settling_move(view: View, deed: Built | Put) -> Move:
    if isinstance(deed, Put):
        return {"type": "inhabitant", "cell": list(deed.spot)}
    return {"type": "build", "building": view.box.cards[deed.card].key, "cells": [list(spot) for spot in deed.spots]}


def power_move(target: powers.Target) -> Move:
    return {"type": "power", "seat": target[0], "cell": list(target[1])}


def power_targets(view: View) -> list[powers.Target]:
    return powers.targets(view.communities, view.me, view.tasks[0])


def settlements(view: View) -> list[Built | Put]:
    """A building covers free gears of one terrain, at least one on the new tile; an inhabitant, one on it."""
    cells = view.mine.cells
    fresh = [spot for spot in spots_of(view.mine.tiles[-1].place) if is_free_gear(cells[spot])]
    found: list[Built | Put] = []
    for terrain in dict.fromkeys(cells[spot].terrain for spot in fresh):
        gears = {spot for spot, cell in cells.items() if cell.terrain is terrain and is_free_gear(cell)}
        for number, card in enumerate(view.box.cards):
            if (sites := sites_for(card.shape, gears, gears.intersection(fresh))) and view.supply(number) > 0:
                found += [Built(view.turn, number, spots) for spots in sites]
    return found + [Put(view.turn, Piece.INHABITANT, spot) for spot in fresh]


def sites_for(shape: Shape, gears: Collection[Spot], fresh: Collection[Spot]) -> list[tuple[Spot, ...]]:
    """Every way to lay a shape, turned or flipped, on these gears so that it covers a fresh one."""
    if len(gears) < shape.size:
        return []
    sites = set()
    for offsets in shape.orientations:
        for row, column in gears:
            top, left = row - offsets[0][0], column - offsets[0][1]
            for down, across in offsets:
                if (top + down, left + across) not in gears:
                    break
            else:
                sites.add(tuple((top + down, left + across) for down, across in offsets))
    return sorted(site for site in sites if any(spot in fresh for spot in site))
