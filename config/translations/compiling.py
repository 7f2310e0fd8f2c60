"""Compiles the catalogues with Babel, so that set-up needs no gettext. Imports nothing of the project."""

import io
import os
import re
from collections.abc import Sequence
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALE = Path(__file__).resolve().parent.parent / "locale"


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as source:
        return read_po(source, locale="en")


def compiled_path(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / "django.mo"


def _unbreakable(french: str) -> str:
    """The source has plain spaces, at which a phone would start a line with « ? » or end one with a guillemet."""
    return re.sub(r"(?<=«) | (?=[;:!?»])", "\u00a0", french)


def _in_french(source: str | Sequence[str], forms: int) -> str | list[str]:
    """Babel gives French a third form, for millions, and a missing form falls back to the source."""
    if isinstance(source, str):
        return _unbreakable(source)
    return [_unbreakable(source[min(form, 1)]) for form in range(forms)]


def compile_catalogues() -> None:
    english, french = Catalog(locale="en", fuzzy=False), Catalog(locale="fr", fuzzy=False)
    for path in sorted(LOCALE.glob("en/*.po")):
        for message in read_catalogue(path):
            if message.id and message.string:
                english.add(message.id, message.string, context=message.context)
                # Without an entry gettext would also use English plurals, and write « 0 points ».
                french.add(message.id, _in_french(message.id, french.num_plurals), context=message.context)
    for language, catalogue in (("en", english), ("fr", french)):
        target, compiled = compiled_path(language), io.BytesIO()
        write_mo(compiled, catalogue)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f"{os.getpid()}.mo")
        draft.write_bytes(compiled.getvalue())
        draft.replace(target)


def compile_if_stale() -> None:
    """For a checkout. A wheel comes compiled, and its folder may be read-only."""
    if not (LOCALE.parent.parent / "manage.py").exists():
        return
    newest = max((path.stat().st_mtime for path in LOCALE.glob("en/*.po")), default=0)
    if not compiled_path("fr").exists() or compiled_path("fr").stat().st_mtime < newest:
        compile_catalogues()
