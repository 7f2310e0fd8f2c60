"""The system check that templates, fillers and declarations name the same slots, with the same arguments."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

from django.apps import apps
from django.core import checks
from django.template import Engine
from django.utils.text import smart_split

from cards.toolkit.slots import FILLERS

TAG = re.compile(r"{%\s*slot\s+(.*?)\s*%}")
PROJECT = {"config", "games", "scoring", "cards"}


def check_slots(**options: object) -> list[checks.CheckMessage]:
    owners = {app: vars(type(app))["slots"] for app in apps.get_app_configs() if "slots" in vars(type(app))}
    declared = {name: set(arguments) for slots in owners.values() for name, arguments in slots.items()}
    folders = [*map(Path, Engine.get_default().dirs), *(Path(app.path, "templates") for app in owners)]
    tags = list(_tags(folders))
    faults: list[tuple[object, str]] = []
    # Another program may have slots of its own, which it need not declare.
    foreign = {name for name, fillers in FILLERS.items() if fillers and not any(map(_is_ours, fillers))}
    for template, name, arguments in tags:
        if name not in declared and name not in foreign:
            faults.append((template, f"No app declares the slot {name}."))
        elif name in declared and arguments != declared[name]:
            faults.append((template, f"The slot {name} takes {sorted(declared[name])}, not {sorted(arguments)}."))
    for name in sorted(declared.keys() - {name for _template, name, _arguments in tags}):
        faults.append((name, "No template shows this slot."))
    for name in sorted(name for name in declared if not FILLERS.get(name)):
        faults.append((name, "No app fills this slot."))
    for name, fillers in FILLERS.items():
        for filler in filter(_is_ours, fillers):
            where = f"{filler.__module__}.{filler.__name__}"
            if name not in declared:
                faults.append((where, f"No app declares the slot {name}."))
                continue
            try:
                inspect.signature(filler).bind(**dict.fromkeys({"request", *declared[name]}))
            except TypeError as error:
                faults.append((where, f"It cannot fill the slot {name}: {error}."))
    return [checks.Error(fault, obj=str(where), id="wiring.E002") for where, fault in faults]


def _tags(folders: list[Path]) -> Iterator[tuple[Path, str, set[str]]]:
    for template in sorted(path for folder in folders for path in folder.rglob("*.html")):
        for tag in TAG.findall(template.read_text(encoding="utf-8", errors="replace")):
            name, *arguments = smart_split(tag)
            yield template, name.strip("\"'"), {argument.partition("=")[0] for argument in arguments}


def _is_ours(filler: object) -> bool:
    return getattr(filler, "__module__", "").partition(".")[0] in PROJECT
