"""Asks the C library to spare memory, where it is glibc."""

import ctypes
import gc
import sys
from contextlib import suppress

M_ARENA_MAX = -8


def tighten() -> None:
    """Before forking and before any thread: Python's threads run one at a time, and need no heap each."""
    gc.collect()
    if sys.platform == "linux":
        with suppress(AttributeError):
            library = ctypes.CDLL(None)
            library.mallopt(M_ARENA_MAX, 1)
            library.malloc_trim(0)
