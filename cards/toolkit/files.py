"""Files that appear whole, or not at all, to every process and server."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

WINDOWS_ATTEMPTS = 40


@contextmanager
def whole_file(path: Path, *, private: bool = False, sync: bool = True) -> Iterator[BinaryIO]:
    """Only its owner may read a `private` file. Do without `sync` for what can be made again after a power cut."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        draft.touch(mode=0o600 if private else 0o666)
        with draft.open("r+b") as file:
            yield file
            if sync:
                file.flush()
                os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes, *, private: bool = False, sync: bool = True) -> None:
    """Also makes the file's folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path, private=private, sync=sync) as file:
        file.write(content)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while a reader, or its antivirus, has either file open."""
    for _attempt in range(WINDOWS_ATTEMPTS if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.05)
    draft.replace(path)
