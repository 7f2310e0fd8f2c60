"""What the settings read from the machine: the data folder, the secret key and the site's addresses."""

import ipaddress
import os
import re
import secrets
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import psutil
from filelock import FileLock

from cards.toolkit.files import write_whole
from cards.toolkit.refusals import Refusal

CHECKOUT = Path(__file__).resolve().parents[2]
# A database machine that vanishes closes no connection: without these, a request would wait for many minutes.
POSTGRESQL_PATIENCE = {
    "connect_timeout": 5,
    "tcp_user_timeout": 15_000,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}
# Those of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
VIRTUAL_INTERFACES = (
    *("docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "vbox", "virtualbox", "vmnet", "vmware"),
    *("bridge", "tun", "tap", "utun", "wg", "tailscale", "zt", "ppp"),
)
VIRTUALBOX_NETWORK = "192.168.56."
# Nobody can own these on the Internet, so no outside page can be served under one.
PRIVATE_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")
PRIVATE_NETWORKS = tuple(
    ipaddress.ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16", "127.0.0.0/8"),
        *("fc00::/7", "fe80::/10"),
    )
)
SITE_ADDRESS = re.compile(r"https?://([^\s/?#@:\[\]]+|\[[0-9a-f:]+\])(:[0-9]+)?")
# By the field of `SiteSettings` that each one overrides.
SITE_VARIABLES = {
    "name": "TABLEE_SITE_NAME",
    "operator": "TABLEE_OPERATOR",
    "contact": "TABLEE_CONTACT",
    **{
        f"smtp_{name}": f"TABLEE_SMTP_{name.upper()}"
        for name in ("host", "security", "port", "user", "password", "from")
    },
}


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


def is_checkout() -> bool:
    return (CHECKOUT / "manage.py").is_file() and (CHECKOUT / "Makefile").is_file()


def user_folder() -> Path:
    return (Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "tablee").resolve()


def holds_a_site(folder: Path) -> bool:
    return (folder / ("secret-key" if os.environ.get("DATABASE_URL", "").strip() else "tablee.sqlite3")).exists()


def default_folder() -> Path:
    """A checkout's is the one that `make run` serves, unless its only site is in the user's folder."""
    own = CHECKOUT / "data"
    return own if is_checkout() and (holds_a_site(own) or not holds_a_site(user_folder())) else user_folder()


def data_folder() -> Path:
    """The default does not depend on the current directory, so that every command finds the same site."""
    folder = Path(os.environ.get("TABLEE_DATA") or default_folder()).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"TABLEE_DATA : {folder} ne peut pas servir de dossier ({error.strerror}).") from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            store_secret_key(folder, secrets.token_urlsafe(50))
        return path.read_text("utf-8").strip()


def store_secret_key(folder: Path, key: str) -> None:
    write_whole(folder / "secret-key", key.encode(), private=True)


def site_url() -> str:
    url = os.environ.get("TABLEE_URL", "").strip().rstrip("/").lower()
    if url and not SITE_ADDRESS.fullmatch(url):
        raise Refusal(
            f"TABLEE_URL : il faut une adresse sans chemin, comme https://jeux.example.org, et non « {url} »."
        )
    return url


def site_settings(**cleaned: object) -> dict[str, object]:
    given = {field: os.environ.get(variable, "") for field, variable in SITE_VARIABLES.items()}
    return {field: cleaned.get(field, value) for field, value in given.items() if value.strip()}


def time_zone() -> str:
    name = os.environ.get("TABLEE_TIME_ZONE", "").strip() or "Europe/Paris"
    try:
        return ZoneInfo(name).key
    except (LookupError, ValueError, OSError):
        raise Refusal(f"TABLEE_TIME_ZONE : il faut un fuseau comme Europe/Paris, et non « {name} ».") from None


def database(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL", "").strip():
        return _postgresql(url)
    synchronous = choice("TABLEE_SQLITE_SYNCHRONOUS", ("full", "normal"))
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Every writer waits for a checkpoint, and moves rewrite the same few pages: fewer checkpoints do less work.
        "init_command": f"PRAGMA journal_mode=WAL; PRAGMA synchronous={synchronous}; PRAGMA wal_autocheckpoint=4000",
    }
    return {"ENGINE": "config.sqlite", "NAME": folder / "tablee.sqlite3", "CONN_MAX_AGE": None, "OPTIONS": options}


def _postgresql(url: str) -> dict[str, Any]:
    # The message leaves the value out, since it holds a password.
    refusal = Refusal("DATABASE_URL : il faut une adresse comme postgres://tablee:secret@localhost/tablee.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise refusal
    try:
        parsed: dict[str, Any] = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise refusal from None
    return parsed | {"OPTIONS": POSTGRESQL_PATIENCE | parsed.get("OPTIONS", {})}


def network_addresses() -> list[str]:
    """This machine's own IPv4 addresses, the one that phones most likely reach first."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name not in working, _is_virtual(name, address.address), address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and not address.address.startswith(("127.", "169.254."))
    ]
    return [address for _down, _virtual, address in sorted(found, key=lambda one: one[:2])]


def _is_virtual(interface: str, address: str) -> bool:
    """Windows calls VirtualBox's interface « Ethernet 2 »."""
    return interface.lower().startswith(VIRTUAL_INTERFACES) or address.startswith(VIRTUALBOX_NETWORK)


@lru_cache(maxsize=64)
def is_private_host(name: str) -> bool:
    try:
        address = ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return name.endswith(PRIVATE_ENDINGS)
    return any(address in network for network in PRIVATE_NETWORKS)


def allowed_hosts(site_url: str) -> list[str]:
    name = socket.gethostname().lower()
    extra = [host.strip() for host in os.environ.get("TABLEE_HOSTS", "").split(",")]
    own = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]", name, f"{name}.local", *network_addresses()]
    named = [urlsplit(url).hostname for url in (site_url, os.environ.get("TABLEE_NETWORK_URL", ""))]
    return [host for host in (*own, *named, *extra) if host]


def allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS may refuse more than 10,240, whatever its hard limit.
        for most in (wanted, min(wanted, 10_240)):
            with suppress(ValueError, OSError):
                if 0 <= soft < most:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (most if hard < 0 else min(most, hard), hard))
                return
