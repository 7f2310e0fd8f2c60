"""The backup file: a ZIP archive that ends with the SHA-256 of all that comes before.

manifest.json        the format, the applied migrations, and each table's columns and row count
tables/NAME.jsonl    one JSON array a row
uploads/…            the uploaded files
settings.json        what was set in the admin, if anything
secret-key           so that links and sessions survive
"""

import hashlib
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO, TypedDict
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.utils.translation import gettext as _

from cards.toolkit.files import whole_file
from cards.toolkit.refusals import Refusal

FORMAT = 1
MANIFEST, SETTINGS, SECRET_KEY, UPLOADS = "manifest.json", "settings.json", "secret-key", "uploads/"
SEAL_PREFIX, SEAL_LENGTH = b"tablee-sha256:", 64
UNREADABLE = (BadZipFile, zlib.error, LookupError, TypeError, ValueError)


class LaterVersion(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Ces données viennent d’une version plus récente de Tablée : mettez le programme à jour."))


class TableEntry(TypedDict):
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class Manifest:
    created_at: str
    migrations: list[tuple[str, str]]
    tables: dict[str, TableEntry]
    format: int = FORMAT

    def as_json(self) -> str:
        return json.dumps(asdict(self), indent=1)


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"


@contextmanager
def new_archive(path: Path) -> Iterator[ZipFile]:
    """The file appears whole and on disk, or not at all. Only its owner may read it."""
    with whole_file(path, private=True) as file:
        with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.comment = SEAL_PREFIX + b"0" * SEAL_LENGTH
            yield archive
        file.write(_digest_before_seal(file))


@contextmanager
def checked_archive(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    _check_seal(path)
    try:
        with ZipFile(path) as archive:
            yield archive, _read_manifest(archive)
    except UNREADABLE as error:
        raise damaged(path) from error


def migrations_in(path: Path) -> frozenset[tuple[str, str]] | None:
    """Without reading the whole file. None if this version cannot tell."""
    try:
        with ZipFile(path) as archive:
            return frozenset(_read_manifest(archive).migrations)
    except (*UNREADABLE, LaterVersion):
        return None


def uploads_in(archive: ZipFile) -> dict[str, PurePosixPath]:
    """Each upload's member name, and its path under the uploads folder."""
    uploads = {n: PurePosixPath(n.removeprefix(UPLOADS)) for n in archive.namelist() if n.startswith(UPLOADS)}
    for name, path in uploads.items():
        if path.is_absolute() or ".." in path.parts or not path.parts or {"\\", ":"} & set(name):
            raise ValueError(name)
    return uploads


def damaged(path: Path) -> Refusal:
    reason = _("%(file)s est abîmé, incomplet, ou n’est pas une sauvegarde de Tablée. Rien n’a été changé.")
    return Refusal(reason % {"file": path}, code="damaged")


def _check_seal(path: Path) -> None:
    if path.is_dir():
        reason = _("%(file)s est un dossier. Il faut le fichier .zip de la sauvegarde, sans le décompresser.")
        raise Refusal(reason % {"file": path})
    with path.open("rb") as file:
        if _digest_before_seal(file) != file.read():
            raise damaged(path)


def _digest_before_seal(file: BinaryIO) -> bytes:
    """Leaves the file at the start of its seal."""
    digest, remaining = hashlib.sha256(), file.seek(0, os.SEEK_END) - SEAL_LENGTH
    file.seek(0)
    while remaining > 0 and (block := file.read(min(remaining, 1 << 20))):
        digest.update(block)
        remaining -= len(block)
    return digest.hexdigest().encode()


def _read_manifest(archive: ZipFile) -> Manifest:
    stored = json.loads(archive.read(MANIFEST))
    if stored["format"] > FORMAT:
        raise LaterVersion
    migrations = [(app, name) for app, name in stored["migrations"]]
    return Manifest(stored["created_at"], migrations, stored["tables"], stored["format"])
