import re
from functools import lru_cache

from cards.toolkit.text import fold

LONGEST_PLAYER_NAME = 60
LONGEST_TITLE = 150
# A key is longer than its name where one letter folds into several.
LONGEST_KEY = 200


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """« Jean-Noël » and "jean noel." are one name."""
    folded = re.sub("[\u200b\u2060\ufeff\xad]", "", fold(name))
    return (" ".join(re.split(r"[\s_‐‑–—-]+", folded)).rstrip(". ").strip() or folded)[:LONGEST_KEY]
