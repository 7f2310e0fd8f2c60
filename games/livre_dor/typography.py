"""How a typed text is set, on screen and on paper. Pure. The stored text never changes."""

import re
from dataclasses import dataclass

from cards.toolkit.text import curly_apostrophes, french_spacing

LONGEST_VERSE = 72


@dataclass(frozen=True)
class Layout:
    is_verse: bool
    stanzas: list[list[str]]


def polish(text: str, language: str = "fr") -> str:
    """Curly apostrophes, ellipses, and the language's quotation marks and spacing."""
    text = curly_apostrophes(text)
    text = re.sub(r'(?<![^\s(’])"([^\s"](?:[^"\n]*[^\s"])?)"(?!\w)', r"“\1”" if language == "en" else r"«\1»", text)
    text = re.sub(r"(?<!\.)\.{3}(?!\.)", "…", text)
    # The book's typeface has a narrow space already, and its thin one hardly shows.
    return text if language == "en" else french_spacing(text).replace("\u202f", "\u00a0")


def lay_out(body: str, language: str = "fr") -> Layout:
    """Every line break is the author's. Short lines are verse; a long one is a paragraph."""
    text = "\n".join(polish(line, language).rstrip() for line in body.expandtabs(4).split("\n")).strip("\n")
    stanzas = [stanza.split("\n") for stanza in re.split(r"\n{2,}", text) if stanza]
    lines = [line for stanza in stanzas for line in stanza]
    return Layout(len(lines) > 1 and all(len(line) <= LONGEST_VERSE for line in lines), stanzas)
