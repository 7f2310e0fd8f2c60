"""Typst holds a whole document in memory, so a thick book is set in parts, which are then joined."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cards.toolkit.light_pictures import fair_share
from cards.toolkit.slow_work import run_apart
from cards.toolkit.typesetting import typeset
from games.livre_dor.printing import joining

Section = dict[str, Any]
# In megabytes of Typst's memory, as measured.
PART_WEIGHT = 170
SECTION, LINE, LETTER, RARE_LETTER, PHOTO_BYTE, DRAWING_BYTE = 0.3, 0.03, 0.0005, 0.0008, 4e-6, 4e-5


def split(sections: list[Section], attachments: Mapping[str, Path]) -> list[list[Section]]:
    sizes = {name: path.stat().st_size for name, path in attachments.items()}
    parts: list[list[Section]] = [[]]
    weight, seen = 0.0, set[str]()
    for section in sections:
        names = set(_pictures_of([section]))
        if parts[-1] and weight + _weight(section, names - seen, sizes) > PART_WEIGHT:
            parts.append([])
            weight, seen = 0, set()
        parts[-1].append(section)
        weight += _weight(section, names - seen, sizes)
        seen |= names
    return parts


def set_in_parts(
    template: Path, book: dict[str, Any], parts: list[list[Section]], attachments: Mapping[str, Path]
) -> bytes:
    """The last part is the contents and the index, which need the page of every text."""
    pictures = [set(_pictures_of(part)) for part in parts]
    pictures[0] |= {book["cover"]} - {""}
    share = fair_share(attachments[name].stat().st_size for names in pictures for name in names if name.endswith("jpg"))
    pages: dict[str, int] = {}
    set_parts: list[bytes] = []
    count = 0
    for sections, names in [*zip(parts, pictures, strict=True), ([], set())]:
        is_back = not sections
        part = {"front": not count, "back": is_back, "before": count, "pages": pages if is_back else {}}
        data = book | {"sections": sections, "contents": book["contents"] if is_back else [], "part": part}
        shown = {name: attachments[name] for name in names}
        set_parts.append(typeset(template, data, attachments=shown, photo_bytes=share))
        if not is_back:
            length, found = run_apart(joining.length_and_pages, set_parts[-1])
            count, pages = count + length, pages | found
    return run_apart(joining.join, set_parts, title=book["plain_title"], author=book["publisher"])


def _pictures_of(sections: list[Section]) -> Iterator[str]:
    for section in sections:
        yield from filter(None, [section["picture"], *(text["photo"] for text in section["texts"])])


def _weight(section: Section, pictures: set[str], sizes: Mapping[str, int]) -> float:
    lines = [line["words"] for text in section["texts"] for stanza in text["stanzas"] for line in stanza]
    words = "".join(lines).replace("\u200b", "")
    rare = len(words) - len(words.encode("cp1252", "ignore"))
    drawn = sum(sizes[name] * (PHOTO_BYTE if name.endswith("jpg") else DRAWING_BYTE) for name in pictures)
    return SECTION + LINE * len(lines) + LETTER * len(words) + RARE_LETTER * rare + drawn
