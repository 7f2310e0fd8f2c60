"""Keeps released import paths working. Nothing in the project uses them.

Importing this package installs a finder, which gives the module in `moves.MOVES` under its old name.
Where a name was replaced, that module is an adapter in this package.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

from config.compatibility.moves import MOVES


def new_name(old: str) -> str | None:
    if old in MOVES:
        return MOVES[old]
    package, _dot, module = old.rpartition(".")
    moved = package and new_name(package)
    return f"{moved}.{module}" if moved else None


class OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        moved = new_name(fullname)
        found = find_spec(moved) if moved else None
        return found and ModuleSpec(
            fullname, self, origin=found.origin, loader_state=found, is_package=bool(found.submodule_search_locations)
        )

    def exec_module(self, module: ModuleType) -> None:
        # The same module object, so that its classes, registries and patches are shared.
        sys.modules[module.__name__] = import_module(str(new_name(module.__name__)))

    def get_code(self, fullname: str) -> object:
        """For `python -m`."""
        found = self.find_spec(fullname, None)
        return found and found.loader_state.loader.get_code(found.loader_state.name)


sys.meta_path.insert(0, OldPaths())
