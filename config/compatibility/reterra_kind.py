"""`games.reterra.kind`. A program that changes this class expects tables to follow, so it takes the game over."""

from config.compatibility.kinds import GameKind, register
from games.reterra import game
from games.reterra.game import StandInMove
from games.reterra.rules.state import State

__all__ = ["Reterra", "StandInMove"]


class Reterra(game.ReterraRules, game.ReterraTiming, game.ReterraPresentation, GameKind[State], game.Reterra):
    pass


register(Reterra())
