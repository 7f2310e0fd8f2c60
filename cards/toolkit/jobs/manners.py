"""How a job's process behaves. It imports nothing of Django, since Typst's program runs it too."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

NICENESS = 15
PR_SET_PDEATHSIG = 1
Work = TypeVar("Work", bound=Callable[..., object])
WITHOUT_APPS: set[Callable[..., object]] = set()


def without_apps(work: Work) -> Work:
    """Marks a job whose module imports no model. Its process loads no app, which is most of what a start costs."""
    WITHOUT_APPS.add(work)
    return work


def give_way() -> None:
    """Games come first for the processor and, when memory runs out, the job is what the system kills."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(max(NICENESS - os.nice(0), 0))
    if sys.platform == "linux":
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_bytes(b"1000")
        # A thread that watches the parent cannot act while a library holds the interpreter. The kernel can.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
