"""Names that may be one: a slip of the finger, words in another order, a first name alone."""

from collections import defaultdict
from collections.abc import Iterable

SHORT = 4
MOST_NEAR = 5
LETTERS_COMPARED = 30


class Spellings:
    """Holds keys, as `name_key` gives them. A search costs the same however many there are."""

    def __init__(self, keys: Iterable[str] = ()) -> None:
        self.index: dict[tuple[str, str], list[str]] = defaultdict(list)
        for key in keys:
            self.add(key)

    def add(self, key: str) -> None:
        for trace in _traces(key):
            if len(self.index[trace]) < 4 * MOST_NEAR:
                self.index[trace].append(key)

    def near(self, key: str) -> list[str]:
        found = {other for trace in _traces(key) for other in self.index.get(trace, ()) if other != key}
        return sorted(other for other in found if _are_near(key, other))[:MOST_NEAR]


def _traces(key: str) -> set[tuple[str, str]]:
    letters, words = _letters(key)[:LETTERS_COMPARED], _words(key)
    slips = {("slip", letters[:place] + letters[place + 1 :]) for place in range(len(letters) + 1)}
    return slips | {("words", " ".join(sorted(words))), *(("word", word) for word in (words[:1] + words[-1:]))}


def _are_near(one: str, other: str) -> bool:
    if [c for c in one if c.isdigit()] != [c for c in other if c.isdigit()]:
        return False
    fewer, more = sorted((_words(one), _words(other)), key=lambda words: (len(words), len("".join(words))))
    if sorted(fewer) == sorted(more) or _abbreviates(fewer, more):
        return True
    short, long = sorted((_letters(one), _letters(other)), key=len)
    if len(long) == len(short) + 1:
        return len(short) > 2 and any(long[:place] + long[place + 1 :] == short for place in range(len(long)))
    differ = [(a, b) for a, b in zip(short, long, strict=False) if a != b] if len(short) == len(long) else None
    # Léa is not Léo.
    is_slip = differ is not None and len(differ) == 1 and len(short) > SHORT and len(fewer[-1]) > 1
    return differ == [] or is_slip or (differ is not None and len(differ) == 2 and differ[0] == differ[1][::-1])


def _abbreviates(fewer: list[str], more: list[str]) -> bool:
    """« Zoé » or « Zoé M. », for « Zoé Martin »."""
    if len(fewer) == 1:
        return len(more) > 1 and fewer[0] in (more[0], more[-1])
    pairs = list(zip(fewer, more, strict=False))
    return len(fewer) == len(more) and all(a == b or (len(a) == 1 and b.startswith(a)) for a, b in pairs)


def _words(key: str) -> list[str]:
    return key.replace(".", " ").replace(",", " ").split() or [key]


def _letters(key: str) -> str:
    return "".join(filter(str.isalnum, key)) or key
