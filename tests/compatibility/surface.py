"""What programs can rely on, as lines of text.

To record a release, write its `names.txt` in a new folder, then run this file from the root of its tree:
`PYTHONPATH=. python tests/compatibility/surface.py FOLDER`.
"""

import argparse
import inspect
import os
import re
import sys
from enum import Enum
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("config", "cards", "scoring", "games")
RELEASE = Path(__file__).parent / "1.0.0"


def lines_of(path):
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]


def names_by_module(folder):
    return {module: names.split() for module, names in (line.split(": ") for line in lines_of(folder / "names.txt"))}


def parameters_of(thing):
    """As `(a, b=0, *, c)`, where 0 stands for any default. Empty for what has no signature of the project's."""
    if not (inspect.isroutine(thing) or inspect.isclass(thing) or hasattr(thing, "__wrapped__")):
        return ""
    if inspect.isclass(thing) and issubclass(thing, Enum):
        return ""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return ""
    bare = [Parameter(one.name, one.kind, default=one.empty if one.default is one.empty else 0) for one in found]
    return str(inspect.Signature(bare))


def members_of(thing):
    """A class's public methods, fields and constants, apart from what a library gives it."""
    bases = thing.__mro__ if inspect.isclass(thing) else ()
    own = [vars(base) for base in bases if base.__module__.startswith(PACKAGES)]
    names = {name for held in own for name in (*held, *held.get("__annotations__", ()))}
    return sorted(name for name in names if not name.startswith("_"))


def signatures(folder):
    for module, names in names_by_module(folder).items():
        for name in names:
            thing = getattr(import_module(module), name)
            if parameters := parameters_of(thing):
                yield f"{module}:{name}{parameters}"
            for member in members_of(thing):
                method = getattr(thing, member, None)
                yield f"{module}:{name}.{member}{parameters_of(method) if inspect.isroutine(method) else ''}"


def routes(resolver=None, namespace="", prefix="/"):
    for route in (resolver or get_resolver()).url_patterns:
        address = prefix + re.sub(r"<\w+:", "<", str(route.pattern))
        if isinstance(route, URLResolver):
            yield from routes(route, f"{namespace}{route.namespace}:" if route.namespace else namespace, address)
        else:
            yield f"{address} {namespace}{route.name}" if route.name else address


def arguments(parser, command):
    yield command
    places = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from arguments(subparser, f"{command} {name}")
            continue
        for flag in action.option_strings or [f"<{places.index(action) + 1}>"]:
            yield f"{command} {flag}{'' if action.nargs == 0 else ' VALUE'}"
            yield from (f"{command} {flag} {choice}" for choice in action.choices or ())


def commands():
    for name, app in sorted(get_commands().items()):
        if app.startswith(PACKAGES):
            yield from arguments(load_command_class(app, name).create_parser("tablee", name), name)


def variables_read_by_setup():
    """Starts Django, so it needs a new interpreter."""
    read, environ = set(), type(os.environ)
    look_up = environ.__getitem__
    environ.__getitem__ = lambda self, name: read.add(name) or look_up(self, name)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    environ.__getitem__ = look_up
    return sorted(name for name in read if name.startswith(("TABLEE_", "DATABASE_URL")))


def importable_alone(modules):
    """Those that import with no Django set up, each as the first of the project. Needs a new interpreter."""
    for module in modules:
        finders = list(sys.meta_path)
        try:
            import_module(module)
        except (ImportError, django.core.exceptions.ImproperlyConfigured, django.core.exceptions.AppRegistryNotReady):
            pass
        else:
            yield module
        sys.meta_path[:] = finders
        for loaded in [name for name in sys.modules if name.partition(".")[0] in PACKAGES]:
            del sys.modules[loaded]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    recorded = {
        "pure_modules": list(importable_alone(names_by_module(folder))),
        "settings": variables_read_by_setup(),
        "routes": routes(),
        "signatures": signatures(folder),
        "commands": commands(),
    }
    for name, lines in recorded.items():
        (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
