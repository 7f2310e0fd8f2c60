"""Files that appear whole, or not at all, to every process and server."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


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
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes, *, private: bool = False, sync: bool = True) -> None:
    """Also makes the file's folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path, private=private, sync=sync) as file:
        file.write(content)
