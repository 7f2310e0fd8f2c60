"""Every name, route, command and setting of the release is still there."""

import inspect
import os
import subprocess
import sys
from importlib import import_module

import pytest

from tests.compatibility import surface
from tests.compatibility.surface import RELEASE, lines_of, members_of, parameters_of

ROOT = RELEASE.parents[2]


def python(*arguments):
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def in_a_new_interpreter(expression):
    return python("-c", f"from tests.compatibility.surface import *; print(*{expression})").split()


def missing(recorded, found):
    return sorted(set(lines_of(RELEASE / recorded)) - set(found))


def accepts(today, released):
    """Whether every call that suits the `released` parameters suits today's, with the same meaning."""
    old, new = (inspect.signature(eval(f"lambda {text[1:-1]}: 0")) for text in (released, today))
    known = list(old.parameters.values())
    ordered = [one.name for one in known if one.kind in {one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD}]
    named = [one.name for one in known if one.kind in {one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY}]
    required = [one.name for one in known if one.default is one.empty]
    open_ended = {one.kind for one in known if one.kind in {one.VAR_POSITIONAL, one.VAR_KEYWORD}}
    calls = [
        (ordered, [name for name in named if name not in ordered]),
        ([name for name in ordered if name not in named], named),
        ([name for name in ordered if name in required], [n for n in named if n in required and n not in ordered]),
    ]
    try:
        bound = [new.bind(*args, **{name: name for name in keywords}).arguments for args, keywords in calls]
    except TypeError:
        return False
    in_place = all(value == name for call in bound for name, value in call.items() if value in named)
    return in_place and open_ended <= {one.kind for one in new.parameters.values()}


@pytest.mark.parametrize(
    ("today", "is_accepted"),
    [
        ("(a, b=0, *, c)", True),
        ("(a, b=0, c=0, *, d=0)", True),
        ("(b=0, a=0, *, c)", False),
        ("(a, d=0, b=0, *, c)", False),
        ("(a, b, *, c)", False),
        ("(a, *, b=0, c)", False),
        ("(z, b=0, *, c)", False),
        ("(a, b=0, *, c, d)", False),
        ("(a, b=0)", False),
    ],
)
def test_only_optional_arguments_may_be_added(today, is_accepted):
    assert accepts(today, "(a, b=0, *, c)") == is_accepted


def test_every_name_imports_from_its_released_path():
    released = surface.names_by_module(RELEASE).items()
    assert [(path, name) for path, names in released for name in names if not hasattr(import_module(path), name)] == []


def test_every_callable_takes_its_released_arguments_and_every_class_has_its_members():
    broken = []
    for line in lines_of(RELEASE / "signatures.txt"):
        path, bracket, rest = line.partition("(")
        module, dotted = path.split(":")
        name, _dot, member = dotted.partition(".")
        thing = getattr(import_module(module), name, None)
        if member and not hasattr(thing, member) and member not in members_of(thing):
            broken.append(f"{line} is gone")
        elif bracket:
            today = parameters_of(getattr(thing, member) if member else thing)
            if not today or not accepts(today, bracket + rest):
                broken.append(f"{line} became {today}")
    assert not broken, "\n".join(broken)


def test_pure_modules_import_first_and_without_django_set_up():
    found = in_a_new_interpreter("importable_alone(lines_of(RELEASE / 'pure_modules.txt'))")
    assert missing("pure_modules.txt", found) == []


def test_every_route_keeps_its_address_and_name():
    assert missing("routes.txt", surface.routes()) == []


def test_every_command_keeps_its_arguments():
    assert missing("commands.txt", surface.commands()) == []


def test_every_setting_is_read_from_the_environment():
    assert missing("settings.txt", in_a_new_interpreter("variables_read_by_setup()")) == []


def test_a_moved_program_runs_from_its_released_path():
    assert "--grey" in python("-m", "cards.art.tools.sheets", "--help")
