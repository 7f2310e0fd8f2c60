"""Cleaning and comparing what people type."""

import re
import unicodedata

# Neither database nor UTF-8 can hold NUL or half a surrogate pair; direction overrides garble what follows them.
UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\u2028\u2029]")
LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "ʼ": "'"})


def clean_text(text: str) -> str:
    """The text with one kind of line break and nothing that cannot be stored."""
    return unicodedata.normalize("NFC", UNSTORABLE.sub("", LINE_BREAK.sub("\n", text)))


def clean_line(text: str) -> str:
    return " ".join(clean_text(text).split())


def is_blank(text: str) -> bool:
    return all(letter.isspace() or unicodedata.category(letter) == "Cf" for letter in text)


def fold(text: str) -> str:
    """Without case, accents or ligatures: « Œuvre d’Été » and "oeuvre d'ete" fold alike."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def curly_apostrophes(text: str) -> str:
    return re.sub(r"(?<=\w)'(?=\w)", "’", text)


def french_spacing(text: str) -> str:
    """Makes the space before `; : ! ? »` and after `«` unbreakable, adding it where a sentence lacks it."""
    text = re.sub(r"(?<=[^\s;:!?(]) *([;!?]+)(?=\s|$|[»\"”)])", "\u202f\\1", text)
    text = re.sub(r"(?<=[^\s:]) *:(?=\s|$)", "\u00a0:", text)
    return re.sub(r"(?<=\S) *»", "\u00a0»", re.sub(r"« *(?=\S)", "«\u00a0", text))
