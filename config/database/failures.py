"""Tells apart, and words, the failures of the disk and of the database."""

import errno
import sqlite3

from django.apps import apps
from django.db import DataError, InterfaceError, OperationalError
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal

POSTGRESQL_DISK_FULL = "53100"
# A broken connection, a server that is stopping or starting, and one that has no connection left.
POSTGRESQL_AWAY = ("08", "57P", "53300")
# Under a quota, or with no room for its journal, SQLite reports a failed write and not a full disk.
SQLITE_DISK_FULL = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}


def is_full_disk(error: BaseException | None) -> bool:
    return error is not None and (
        getattr(error, "errno", None) in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
        or getattr(error, "sqlite_errorcode", None) in SQLITE_DISK_FULL
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or is_full_disk(error.__cause__ or error.__context__)
    )


def is_database_away(error: BaseException | None) -> bool:
    if error is None:
        return False
    if not isinstance(error, OperationalError | InterfaceError):
        return is_database_away(error.__cause__ or error.__context__)
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
    # With no answer from the server there is no code either.
    return hasattr(cause, "sqlstate") and (getattr(cause, "sqlstate", None) or "08").startswith(POSTGRESQL_AWAY)


def is_damaged_database(error: BaseException) -> bool:
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0)
    return code & 0xFF in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


def is_unstorable(error: Exception) -> bool:
    """NUL, half a surrogate pair or a number too big, which a view let through to the database."""
    too_big = isinstance(error, OverflowError) and "SQLite" in str(error)
    return too_big or isinstance(error, DataError | UnicodeEncodeError)


def full_disk() -> Refusal:
    reason = _(
        "Le disque du serveur est plein : ceci n’a pas pu être enregistré. Tout le reste est intact. "
        "Réessayez quand le responsable du site aura fait de la place."
    )
    return Refusal(reason, code="disk_full", status=507)


def database_away() -> Refusal:
    reason = _(
        "Le site est interrompu : sa base de données ne répond pas. Les sabliers sont arrêtés, "
        "et ce qui était enregistré est intact. Rechargez cette page dans un instant."
    )
    return Refusal(reason, code="unavailable", status=503)


def explain(error: Exception) -> str:
    """For a command's last line."""
    if not apps.ready:
        return str(error)
    if is_full_disk(error):
        return _("Le disque est plein. Rien n’est abîmé : faites de la place, puis recommencez.")
    if is_damaged_database(error):
        return _("La base de données est abîmée. Restaurez une sauvegarde : tablee restore --force FICHIER")
    if isinstance(error, FileNotFoundError):
        return _("%(file)s est introuvable.") % {"file": error.filename}
    if isinstance(error, OSError):
        return f"{error.filename} : {error.strerror}" if error.filename else str(error)
    if is_database_away(error):
        return _("La base de données ne répond pas : %(error)s") % {"error": error}
    return _("La base de données a refusé : %(error)s") % {"error": error}
