"""The layouts: each is one impossible situation, which several cards play with different casts."""

from cards.art.layouts import flight
from cards.art.layouts.registry import LAYOUTS

__all__ = ["LAYOUTS", "flight"]
