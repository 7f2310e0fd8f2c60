"""The backups that the site takes by itself, in the data folder."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from filelock import FileLock

from config.backups.archive import migrations_in
from config.backups.writing import write_backup

Occasion = Literal["daily", "download", "before-upgrade", "before-restore"]
OCCASIONS = {
    "daily": _("Copie quotidienne"),
    "download": _("Téléchargement"),
    "before-upgrade": _("Avant une mise à jour"),
    "before-restore": _("Avant une restauration"),
}
DAY = 24 * 3600


def folder() -> Path:
    path = Path(settings.DATA_DIR) / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def new_path(occasion: Occasion, extension: str = "zip") -> Path:
    return folder() / f"{occasion}-{timezone.localtime():%Y-%m-%d-%H%M%S}.{extension}"


def kept_copies(occasion: Occasion | Literal["*"] = "*") -> list[Path]:
    """The newest first."""
    return sorted(folder().glob(f"{occasion}-*.zip"), key=lambda path: path.stat().st_mtime, reverse=True)


def occasion_of(path: Path) -> str:
    return next((str(label) for occasion, label in OCCASIONS.items() if path.name.startswith(occasion)), path.name)


def take_copy(occasion: Occasion, *, keep: int | None = 3) -> Path:
    """Older copies go only once the new one is whole."""
    write_backup(path := new_path(occasion))
    older = [copy for copy in kept_copies(occasion) if copy != path]
    repeated = []
    if occasion == "before-upgrade":
        # An upgrade that fails is tried at each restart, which must not push out the copy from before the first try.
        schema = migrations_in(path)
        repeated = [copy for copy in older if migrations_in(copy) == schema]
    others = [copy for copy in older if copy not in repeated]
    for old in repeated + (others[keep - 1 :] if keep else []):
        # Windows keeps one that is being downloaded, until the next copy.
        with suppress(PermissionError):
            old.unlink(missing_ok=True)
    return path


def keep_daily_copy() -> None:
    if not settings.DAILY_BACKUPS:
        return
    with FileLock(folder() / ".daily.lock"):
        for abandoned in folder().glob(".*.part"):
            if _age(abandoned) > DAY:
                abandoned.unlink()
        if not any(0 <= _age(copy) < DAY for copy in kept_copies("daily")):
            take_copy("daily", keep=settings.DAILY_BACKUPS)


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime
