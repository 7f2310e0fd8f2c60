"""Keeps slow work (PDFs, pictures, big files) from holding up the games: each job queues, then runs within limits."""

import gc
import multiprocessing
import os
import pickle
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import ParamSpec, TypeVar

import django
from django.apps import apps
from django.conf import settings
from django.utils import translation

from cards.toolkit.jobs.clients import current_client
from cards.toolkit.jobs.limits import Limits, interrupted, out_of_memory, watch
from cards.toolkit.jobs.manners import WITHOUT_APPS, give_way
from cards.toolkit.jobs.queue import jobs_at_once, turn_for
from cards.toolkit.jobs.waiting import slow_download

__all__ = [
    "allowing",
    "die_with_parent",
    "limits_for",
    "out_of_memory",
    "place_for_slow_work",
    "run_apart",
    "slow_download",
]

P = ParamSpec("P")
T = TypeVar("T")
LIMITS = Limits(seconds=300)
_allowed: ContextVar[dict[str, float] | None] = ContextVar("allowed", default=None)
_has_place = ContextVar("has_place", default=False)


def run_apart(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Under `tablee serve`, call a module-level function in a low-priority process; elsewhere, in this one.

    Arguments and result are pickled. The work has its own database connection: never call this in a transaction.
    Raises a Refusal that says why if the queue is full, or if the work goes past its time or its memory.
    """
    if not settings.SERVING:
        return work(*args, **kwargs)
    spawn, language = multiprocessing.get_context("spawn"), translation.get_language() or settings.LANGUAGE_CODE
    with place_for_slow_work():
        ours, theirs = spawn.Pipe()
        process = spawn.Process(target=_work_apart, args=(theirs, language, work not in WITHOUT_APPS))
        with ours:
            with theirs:
                process.start()
            assert process.pid
            try:
                ours.send((work, args, kwargs))
                watch(process.pid, ours.poll, limits_for(LIMITS))
                result: T
                result, error = ours.recv()
            except (EOFError, ConnectionError) as cause:
                process.join(1)
                raise interrupted(process.exitcode) from cause
            finally:
                process.kill()
                process.join()
    if error:
        raise out_of_memory() if isinstance(error, MemoryError) else error
    return result


@contextmanager
def allowing(**seconds: float) -> Iterator[None]:
    """Changes, for the jobs inside, how many `seconds` each may run, or their `patience` in the queue."""
    token = _allowed.set(seconds)
    try:
        yield
    finally:
        _allowed.reset(token)


def limits_for(usual: Limits) -> Limits:
    allowed = _allowed.get() or {}
    return replace(
        usual, seconds=allowed.get("seconds", usual.seconds), patience=allowed.get("patience", usual.patience)
    )


@contextmanager
def place_for_slow_work() -> Iterator[None]:
    """Under `tablee serve`, waits for its turn in the machine's queue. The jobs inside share that one turn."""
    if not settings.SERVING or _has_place.get():
        yield
        return
    places = jobs_at_once()
    with turn_for(current_client(), places=places, patience=limits_for(LIMITS).patience):
        token = _has_place.set(True)
        try:
            yield
        finally:
            _has_place.reset(token)


def die_with_parent() -> None:
    """A server that is killed outright must leave no process behind."""

    def wait_for(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=wait_for, args=(parent,), daemon=True).start()


def _work_apart(pipe: Connection, language: str, needs_apps: bool) -> None:
    die_with_parent()
    give_way()
    os.environ["TABLEE_SERVING"] = "off"
    # NumPy's threads wait for each other by spinning, which a busy machine makes very slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The arguments may hold models, which cannot be unpickled before Django is set up.
    order = pipe.recv_bytes()
    # Loading makes many objects and little garbage.
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    if needs_apps:
        django.setup()
    else:
        apps.populate([])
    translation.activate(language)
    try:
        work, args, kwargs = pickle.loads(order)
        del order
        gc.set_threshold(*usual)
        pipe.send((work(*args, **kwargs), None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        pipe.send((None, error))
