"""How the server of this machine was last started, for the commands and pages that check on it."""

import json
import socket
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from cards.toolkit.files import write_whole


@dataclass(frozen=True)
class Start:
    local_url: str
    network_url: str
    is_loopback: bool
    found_its_address: bool


def remember(start: Start) -> None:
    write_whole(_path(), json.dumps(vars(start)).encode(), sync=False)


def last_start() -> Start | None:
    try:
        return Start(**json.loads(_path().read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def _path() -> Path:
    return Path(settings.DATA_DIR, f"serving-{socket.gethostname()}.json")
