"""Keeps slow work (PDFs, pictures, big files) from holding up the games that the same worker serves."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from typing import ParamSpec, TypeVar

import django
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal

P = ParamSpec("P")
T = TypeVar("T")
# Half of a worker's threads: the others stay free for pages.
_places = threading.BoundedSemaphore(2)


def run_apart(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Under `tablee serve`, call a module-level function in a low-priority process; elsewhere, in this one.

    Arguments and result are pickled. The work has its own database connection: never call this in a transaction.
    """
    if not settings.SERVING:
        return work(*args, **kwargs)
    spawn, language = multiprocessing.get_context("spawn"), translation.get_language() or settings.LANGUAGE_CODE
    try:
        with place_for_slow_work(), ProcessPoolExecutor(1, spawn, _prepare_process, (language,)) as process:
            return process.submit(work, *args, **kwargs).result()
    except BrokenProcessPool as error:
        raise out_of_memory() from error


@contextmanager
def place_for_slow_work() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise Refusal(_("Le site prépare déjà d’autres fichiers. Réessayez dans un instant."), code="busy", status=429)
    try:
        yield
    finally:
        _places.release()


def out_of_memory() -> Refusal:
    return Refusal(_("Ce travail a demandé trop de mémoire. Essayez avec moins de contenu."))


def die_with_parent() -> None:
    """A server that is killed outright must leave no process behind."""

    def watch(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=(parent,), daemon=True).start()


def _prepare_process(language: str) -> None:
    die_with_parent()
    if hasattr(os, "nice"):
        os.nice(15)
    os.environ["TABLEE_SERVING"] = "off"
    django.setup()
    translation.activate(language)
