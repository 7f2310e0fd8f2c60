"""The layouts: each is one impossible situation, which a few cards play with different casts."""

from importlib import import_module
from pkgutil import iter_modules

from cards.starter.art.layouts.registry import LAYOUTS

# Importing a module registers its layouts.
for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")

__all__ = ["LAYOUTS"]
