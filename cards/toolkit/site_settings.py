"""What an administrator sets in the admin, unless the environment does.

They are in a file of the data folder, which every process looks at on each use: an error page needs no database.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from cards.toolkit.files import write_whole

FILE_NAME = "settings.json"
SMTP_PORTS = {"starttls": 587, "tls": 465, "none": 25}


@dataclass(frozen=True)
class SiteSettings:
    name: str = "Tablée"
    operator: str = ""
    contact: str = ""
    address: str = ""
    smtp_host: str = ""
    smtp_security: str = "starttls"
    smtp_port: int | None = None
    smtp_user: str = ""
    smtp_password: str = ""
    smtp_from: str = ""

    @property
    def port(self) -> int:
        return self.smtp_port or SMTP_PORTS[self.smtp_security]

    @property
    def sender(self) -> str:
        own = self.smtp_user if "@" in self.smtp_user else f"tablee@{urlsplit(self.address).hostname or 'localhost'}"
        return self.smtp_from or own


def current() -> SiteSettings:
    given = from_environment()
    return replace(stored(), **given) if given else stored()


def from_environment() -> dict[str, Any]:
    """A mail server of the environment takes nothing from the admin, whose password is another server's."""
    given = dict(settings.SITE_SETTINGS) | ({"address": settings.SITE_URL} if settings.SITE_URL else {})
    if not settings.EMAIL_HOST:
        return given
    return given | {
        "smtp_host": settings.EMAIL_HOST,
        "smtp_security": "tls" if settings.EMAIL_USE_SSL else "starttls" if settings.EMAIL_USE_TLS else "none",
        "smtp_port": settings.EMAIL_PORT,
        "smtp_user": settings.EMAIL_HOST_USER,
        "smtp_password": settings.EMAIL_HOST_PASSWORD,
        "smtp_from": settings.DEFAULT_FROM_EMAIL,
    }


def path() -> Path:
    return Path(settings.DATA_DIR, FILE_NAME)


def stored() -> SiteSettings:
    try:
        state = (file := path()).stat()
        return _read(file, state.st_ino, state.st_mtime_ns, state.st_size)
    except (OSError, ValueError):
        return SiteSettings()


def save(changes: Mapping[str, Any]) -> None:
    content = json.dumps(vars(replace(stored(), **changes)), ensure_ascii=False, indent=1)
    write_whole(path(), content.encode(), private=True)


@lru_cache(maxsize=1)
def _read(file: Path, *_version: int) -> SiteSettings:
    values = json.loads(file.read_bytes())
    return SiteSettings(**{name: values[name] for name in vars(SiteSettings()) if name in values})
