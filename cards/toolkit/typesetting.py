"""Typst documents. Users' text goes in as data, never as markup."""

import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

import regex
from django.conf import settings

from cards.toolkit.jobs.files import jobs_folder, kept_fresh
from cards.toolkit.jobs.limits import Limits, interrupted, out_of_memory, watch
from cards.toolkit.light_pictures import fair_share
from cards.toolkit.slow_work import limits_for, place_for_slow_work

LIMITS = Limits(seconds=120)
PILE = regex.compile(r"([\p{M}\p{Grapheme_Extend}\u200d]{8})[\p{M}\p{Grapheme_Extend}\u200d]+")
SOURCES = Path(__file__).parents[2]


def typeset(
    template: Path,
    data: Any,
    *,
    attachments: Mapping[str, bytes | Path] | None = None,
    output: Literal["pdf", "png"] = "pdf",
    ppi: float = 144,
    photo_bytes: int = 0,
) -> bytes:
    """The template reads `json("data.json")`, and each attachment by its name. A PNG is the first page.

    A JPEG heavier than `photo_bytes` is reduced; by default, only when all of them would weigh too much.
    Typst runs as a job: in its turn, within its limits, in a process that takes its memory away with it.
    """
    with place_for_slow_work(), _scratch_folder() as folder:
        written = json.dumps(without_piles(data)).encode()
        for name, content in {"main.typ": template, "data.json": written, **(attachments or {})}.items():
            if isinstance(content, Path):
                shutil.copyfile(content, folder / name)
            else:
                (folder / name).write_bytes(content)
        share = photo_bytes or fair_share(path.stat().st_size for path in folder.glob("*.jpg"))
        _compile(folder, output, str(ppi), str(share))
        return (folder / "output").read_bytes()


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    # A server's is in its data folder, where it is swept if the worker dies: /tmp is often held in memory.
    parent = jobs_folder("typesetting") if settings.SERVING or multiprocessing.parent_process() else None
    with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as folder, kept_fresh(Path(folder)):
        yield Path(folder)


def without_piles(data: Any) -> Any:
    """A pile of marks on one letter exhausts Typst's memory or crashes it, and paper has room for only a few."""
    if isinstance(data, str):
        return data if data.isascii() else PILE.sub(r"\1", data)
    if isinstance(data, dict):
        return {key: without_piles(value) for key, value in data.items()}
    return [without_piles(item) for item in data] if isinstance(data, list | tuple) else data


def _compile(folder: Path, *arguments: str) -> None:
    command = [sys.executable, "-P", "-m", "cards.toolkit.typst_program", str(folder), *arguments]
    sources = os.pathsep.join(filter(None, [str(SOURCES), os.environ.get("PYTHONPATH")]))
    # One heap for all of Typst's threads saves a tenth of its memory.
    environment = os.environ | {"MALLOC_ARENA_MAX": "1", "PYTHONPATH": sources}
    with (
        (folder / "errors").open("wb") as errors,
        subprocess.Popen(command, stdin=subprocess.PIPE, stderr=errors, env=environment) as process,
    ):

        def has_ended(seconds: float) -> bool:
            with suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
            return process.returncode is not None

        watch(process.pid, has_ended, limits_for(LIMITS))
    if not process.returncode:
        return
    said = (folder / "errors").read_text("utf-8", "replace")
    if "memory allocation of" in said or "MemoryError" in said:
        raise out_of_memory()
    if process.returncode < 0:
        raise interrupted(process.returncode)
    if failure := re.search(r"^OSError: \[Errno (\d+)\] (.*)", said, re.MULTILINE):
        raise OSError(int(failure[1]), failure[2])
    raise RuntimeError(said)
