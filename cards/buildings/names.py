import re
import unicodedata
from functools import lru_cache

from cards.toolkit.text import normalized


@lru_cache(maxsize=512)
def fold(name: str) -> str:
    """A name as it is compared: "Four à pain", "FOUR A PAIN" and "four-a-pain" are one building."""
    letters = normalized("NFKD", name.casefold().replace("œ", "oe").replace("æ", "ae"))
    return " ".join(re.findall(r"[^\W_]+", "".join(letter for letter in letters if not unicodedata.combining(letter))))
