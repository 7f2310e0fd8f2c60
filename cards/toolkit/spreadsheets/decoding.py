"""From bytes to text, for files that do not say their encoding."""

import codecs
import re

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel writes as "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850")
LIKELY = re.compile(r"[àâçéèêëîïôùûüœæäöñáíóúãõßÿ«»\xa0°€]|(?<![a-z])[ÀÂÇÉÈÊÎÔŒ]|(?<=\w)’(?=\w)|…(?!\w)|(?<!\w)[–—“]")
SAMPLE_BYTES = 200_000
OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
# One byte in ten of compressed data. NUL and escape are left out: they stray into real text.
CONTROL = re.compile(rb"[\x01-\x08\x0e-\x1a\x1c-\x1f]")


def decode_text(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, or the legacy encoding that gives the most likely French; else a Refusal."""
    if encoding := _wide_encoding(content):
        try:
            return content.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError as error:
            raise Refusal(_("Ce fichier est abîmé : son texte est tronqué ou illisible."), code="unreadable") from error
    if _is_binary(content):
        reason = _("Ce format n’est pas lu (ancien .xls, classeur protégé, PDF…). Enregistrez en CSV ou en XLSX.")
        raise Refusal(reason, code="unreadable")
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode().lstrip("\ufeff")
    except UnicodeDecodeError:
        sample = content[:SAMPLE_BYTES]
        legacy = max(LEGACY_ENCODINGS, key=lambda name: len(LIKELY.findall(sample.decode(name, "ignore"))))
    if sample.decode(errors="ignore").isascii() or not _has_utf8_line(sample):
        return content.decode(legacy, "replace")
    # Two files pasted together, each in its own encoding.
    return "".join(_decode_line(line) for line in content.splitlines(keepends=True))


def _wide_encoding(content: bytes) -> str:
    for mark, encoding in MARKS.items():
        if content.startswith(mark):
            return encoding
    start = content[:200]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) * 0.4 and start[1 - offset :: 2].count(0) < len(start) * 0.1:
            return encoding
    return ""


def _is_binary(content: bytes) -> bool:
    sample = content[:SAMPLE_BYTES]
    return content.startswith(OTHER_FORMATS) or len(CONTROL.findall(sample)) > max(4, len(sample) * 0.03)


def _has_utf8_line(content: bytes) -> bool:
    lines = (line.decode(errors="replace") for line in content.splitlines())
    return any("\ufffd" not in line and re.search("[à-ü’]", line) for line in lines)


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
