"""What the settings read from the machine: the data folder, the secret key and the site's addresses."""

import os
import secrets
import socket
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from filelock import FileLock


def flag(name: str, *, default: bool = False) -> bool:
    value = os.environ.get(name, "").strip().lower()
    return value in {"1", "true", "yes", "on"} if value else default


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
