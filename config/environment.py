"""What the settings read from the machine: the data folder, the secret key and the site's addresses."""

import os
import re
import secrets
import socket
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from filelock import FileLock

from cards.toolkit.refusals import Refusal


def flag(name: str, *, default: bool = False) -> bool:
    value = os.environ.get(name, "").strip().lower()
    return value in {"1", "true", "yes", "on"} if value else default


def choice(name: str, offered: Sequence[str]) -> str:
    """The first one offered is the default."""
    value = os.environ.get(name, "").strip().lower() or offered[0]
    if value not in offered:
        raise Refusal(f"{name} : « {value} » ne convient pas. Valeurs possibles : {', '.join(offered)}.")
    return value


def number(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not re.fullmatch("[0-9]{1,9}", value):
        raise Refusal(f"{name} : il faut un nombre entier, et non « {value} ».")
    return int(value)


def data_folder() -> Path:
    """The default does not depend on the current directory, so that every command finds the same site."""
    user_data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    folder = Path(os.environ.get("TABLEE_DATA") or user_data / "tablee").expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def network_addresses() -> list[str]:
    """This machine's own IPv4 addresses, by which phones on the same network reach it."""
    return [
        address.address
        for addresses in psutil.net_if_addrs().values()
        for address in addresses
        if address.family == socket.AF_INET and not address.address.startswith(("127.", "169.254."))
    ]


def allowed_hosts(site_url: str) -> list[str]:
    name = socket.gethostname().lower()
    extra = [host.strip() for host in os.environ.get("TABLEE_HOSTS", "").split(",")]
    own = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]", name, f"{name}.local", *network_addresses()]
    return [host for host in (*own, urlsplit(site_url).hostname, *extra) if host]
