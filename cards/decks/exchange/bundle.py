"""The files of one import, whether they came loose or in a zip. Nothing is ever unpacked under its own name."""

import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.archives import MOST_LIST_BYTES, open_zip
from cards.toolkit.spreadsheets.limits import MEGABYTE, too_heavy
from cards.toolkit.spreadsheets.workbooks import is_workbook
from cards.toolkit.text import clean_line, fold

MOST_IMPORT_BYTES = 300 * MEGABYTE
MOST_UNPACKED_BYTES = 600 * MEGABYTE
MOST_FILES = 5_000
PICTURE_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".svg"}
UNREAD_PICTURE_SUFFIXES = {".gif", ".bmp", ".tif", ".tiff", ".avif"}
TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".json"}
SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
UTF8_NAME_FLAG = 0x800


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def read(self, most_bytes: int) -> bytes:
        if self.size > most_bytes:
            raise too_heavy(most_bytes)
        try:
            with self.open() as file:
                return file.read(most_bytes)
        except Exception as error:  # Each compression method has its own errors.
            raise Refusal(_("Ce fichier est abîmé ou protégé par un mot de passe."), code="unreadable") from error


@dataclass
class Bundle:
    table: Source | None
    pictures: list[Source]
    ignored: list[str]

    def pictures_called(self, name: str) -> list[Source]:
        """By path, else by file name, else by file name without its extension: phones change HEIC to JPEG."""
        path = PurePosixPath(fold(clean_line(name)).replace("\\", "/"))
        stem = path.stem if path.suffix in PICTURE_SUFFIXES else path.name
        for way, key in enumerate((str(path), path.name, stem)):
            if found := self._index.get((way, key)):
                found = [source for source in found if fold(source.name).endswith(f"/{path}")] or found
                # « pêche.jpg » and « péché.jpg » fold alike.
                return [source for source in found if clean_line(name) in {source.path.name, source.path.stem}] or found
        return []

    @cached_property
    def _index(self) -> dict[tuple[int, str], list[Source]]:
        index = defaultdict(list)
        for source in self.pictures:
            for way, key in enumerate((source.name, source.path.name, source.path.stem)):
                index[way, fold(key)].append(source)
        return index


def file_source(name: str, path: Path) -> Source:
    return Source(clean_line(name), path.stat().st_size, lambda: path.open("rb"))


def files_at(path: Path) -> list[tuple[str, Path]]:
    """A file, or those of a folder, ready for `open_bundle`."""
    if not path.is_dir():
        return [(path.name, path)]
    named = ((file.relative_to(path).as_posix(), file) for file in path.rglob("*") if file.is_file())
    return sorted(islice(((name, file) for name, file in named if not _is_hidden(name)), MOST_FILES + 1))


def pictures_near(folder: Path, names: Iterable[str]) -> Bundle:
    """Those in a table's folder, in its `images` as an unzipped export has it, and in the subfolders that it names."""
    root, pictures = folder.resolve(), []
    for subfolder in {".", "images", *(str(PurePosixPath(name.replace("\\", "/")).parent) for name in names)}:
        with suppress(OSError, ValueError):
            if (place := (root / subfolder).resolve()).is_relative_to(root):
                pictures += [path for path in place.iterdir() if _is_picture_under(root, path)]
    return Bundle(None, [file_source(path.relative_to(root).as_posix(), path) for path in sorted(set(pictures))], [])


def _is_picture_under(root: Path, path: Path) -> bool:
    is_picture = path.suffix.lower() in PICTURE_SUFFIXES | UNREAD_PICTURE_SUFFIXES
    return is_picture and path.is_file() and path.resolve().is_relative_to(root)


@contextmanager
def open_bundle(files: Sequence[tuple[str, Path]]) -> Iterator[Bundle]:
    """Each file comes with the name that its owner gave it."""
    if sum(path.stat().st_size for _name, path in files) > MOST_IMPORT_BYTES:
        raise too_heavy(MOST_IMPORT_BYTES)
    with ExitStack() as archives:
        loose: list[Source] = []
        packed: list[Source] = []
        zips = sum(name.lower().endswith(".zip") for name, _path in files)
        for name, path in files:
            is_zip = name.lower().endswith(".zip")
            archive = _archive(name, archives.enter_context(path.open("rb")), zips) if is_zip else None
            if archive and not is_workbook(archives.enter_context(archive)):
                packed += _members(archive)
            else:
                loose.append(file_source(name, path))
        _check_limits(loose + packed)
        yield _sorted_out(loose, packed)


def _archive(name: str, file: IO[bytes], among: int) -> zipfile.ZipFile:
    try:
        return open_zip(file, MOST_LIST_BYTES // among)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError) as error:
        raise Refusal(_("« %(name)s » n’est pas un zip lisible.") % {"name": clean_line(name)}) from error


def _members(archive: zipfile.ZipFile) -> Iterator[Source]:
    for member in archive.infolist():
        name = _member_name(member)
        if name and not name.endswith("/") and not _is_hidden(name):
            # Only these two methods can be inflated a bounded amount at a time.
            if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise Refusal(_("Ce zip utilise une compression rare. Refaites-le avec les réglages ordinaires."))
            yield Source(name, member.file_size, partial(archive.open, member))


def _is_hidden(name: str) -> bool:
    parts = [part for part in PurePosixPath(name).parts if part != ".."]
    return any(part.lower() in SYSTEM_FILES or part.startswith(("~$", ".")) for part in parts)


def _member_name(member: zipfile.ZipInfo) -> str:
    """Without saying so, macOS writes names in UTF-8 and a French Windows in its console's code page."""
    name = member.filename
    if not member.flag_bits & UTF8_NAME_FLAG:
        with suppress(UnicodeError):
            raw = name.encode("cp437")
            name = raw.decode("cp850")
            name = raw.decode()
    return clean_line(name).replace("\\", "/")


def _check_limits(sources: list[Source]) -> None:
    if len(sources) > MOST_FILES:
        raise Refusal(_("Un import compte au plus %(limit)d fichiers.") % {"limit": MOST_FILES}, code="too_big")
    if sum(source.size for source in sources) > MOST_UNPACKED_BYTES:
        reason = _("Décompressé, ce fichier dépasse la limite de %(limit)d Mo.")
        raise Refusal(reason % {"limit": MOST_UNPACKED_BYTES // MEGABYTE}, code="too_big")


def _sorted_out(loose: list[Source], packed: list[Source]) -> Bundle:
    everything = loose + sorted(packed, key=lambda source: fold(source.name))
    pictures = [source for source in everything if source.suffix in PICTURE_SUFFIXES | UNREAD_PICTURE_SUFFIXES]
    tables = [source for source in everything if source.suffix in TABLE_SUFFIXES]
    if not tables and not pictures and len(everything) == 1:
        tables = everything
    if len(tables) > 1:
        names = ", ".join(table.name for table in tables[:5])
        raise Refusal(_("Importez un seul tableau à la fois. Il y en a plusieurs : %(names)s.") % {"names": names})
    used = {*pictures, *tables}
    return Bundle(tables[0] if tables else None, pictures, [each.name for each in everything if each not in used])
