"""Watches a job's process from outside, which works on every system and whatever the job is stuck in."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil
from django.utils.translation import gettext as _

from cards.toolkit.jobs.clients import current_client
from cards.toolkit.refusals import Refusal

MEGABYTE = 1024 * 1024
GLANCE_SECONDS = 0.02
BY_THE_CLOCK = 4
SIGKILL = 9


@dataclass(frozen=True)
class Limits:
    # Of processor time: on a busy machine a job gets only what the games leave. The clock allows a few times more.
    seconds: float
    # Short of 500 MB by what a job can take between two glances.
    memory: int = 450 * MEGABYTE
    patience: float = 900


def watch(pid: int, has_ended: Callable[[float], bool], limits: Limits) -> None:
    """Returns when `has_ended(seconds to wait)` says so. Otherwise kills the process and raises the reason."""
    client, deadline = current_client(), time.monotonic() + BY_THE_CLOCK * limits.seconds
    family, counted_at = _family(pid), time.monotonic()
    try:
        while not has_ended(GLANCE_SECONDS):
            if time.monotonic() > counted_at + 1:
                family, counted_at = _family(pid), time.monotonic()
                if sum(map(_processor_seconds, family)) > limits.seconds:
                    raise out_of_time(limits.seconds)
            if sum(map(_memory, family)) > limits.memory:
                raise out_of_memory()
            if time.monotonic() > deadline:
                raise out_of_time(BY_THE_CLOCK * limits.seconds)
            if client.only_reads and client.is_gone():
                raise abandoned()
    except BaseException:
        for process in _family(pid):
            with suppress(psutil.Error):
                process.kill()
        raise


def out_of_memory() -> Refusal:
    return Refusal(_("Ce travail a demandé trop de mémoire. Essayez avec moins de contenu."), code="out_of_memory")


def out_of_time(seconds: float) -> Refusal:
    reason = _("Ce travail a dépassé sa limite de %(limit)d secondes. Essayez avec moins de contenu, ou plus tard.")
    return Refusal(reason % {"limit": seconds}, code="out_of_time")


def abandoned() -> Refusal:
    return Refusal(_("Ce travail a été abandonné, car plus personne ne l’attendait."), code="abandoned", status=408)


def interrupted(exit_code: int | None) -> Refusal:
    """For a process that ended without an answer."""
    if exit_code == -SIGKILL:
        reason = _("Le serveur a arrêté ce travail, sans doute par manque de mémoire. Réessayez dans un instant.")
    else:
        reason = _(
            "Ce travail s’est arrêté avant la fin. Réessayez ; si cela continue, prévenez le responsable du site."
        )
    return Refusal(reason, code="interrupted", status=503)


def _family(pid: int) -> list[psutil.Process]:
    """On Windows, a virtual environment's Python is only a launcher."""
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def _memory(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _processor_seconds(process: psutil.Process) -> float:
    """Its own, and those of its children that have ended."""
    try:
        return sum(process.cpu_times()[:4])
    except psutil.Error:
        return 0
