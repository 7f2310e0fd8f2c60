"""Finds a file's players and games among the club's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Generic

from django.utils.translation import gettext as _

from games.clubs.imports.choices import Choices, key_for
from games.clubs.imports.history import Name
from games.clubs.rules.names import LONGEST_PLAYER_NAME, name_key
from games.clubs.rules.spellings import Spellings
from games.clubs.services.naming import N, by_spelling

MOST_OFFERED = 200
APART = "-"


class Directory(Generic[N]):
    """Finds a file's names among the club's: by BG Stats id, then by spelling. The others are new."""

    def __init__(
        self,
        known: Iterable[N],
        names: Iterable[Name],
        create: Callable[[Name], N],
        *,
        apart: bool,
        same: Mapping[str, str] | None = None,
    ) -> None:
        """With `apart`, two ids of one file that share a name are two people. `same` maps new keys to others."""
        self.spellings, self.create, same = by_spelling(known), create, same or {}
        distinct = {name.identity: name for name in reversed(list(names))}
        self.items = {key: self.spellings[key] for key in distinct if key in self.spellings}
        self.changed: list[N] = []
        self.added: list[tuple[N, str]] = []
        taken = {item.key for item in self.items.values()}
        for identity in sorted(
            distinct.keys() - self.items.keys(), key=lambda i: (name_key(distinct[i].text) in same, i)
        ):
            key = name_key(distinct[identity].text)
            if key in same and key not in self.spellings and same[key] in self.spellings:
                item = self.spellings[key] = self.spellings[same[key]]
                self._add_alias(item, key)
            else:
                item = self._find(distinct[identity], taken if apart else set())
            self.items[identity] = item
            taken.add(item.key)
            if distinct[identity].uuid:
                self._add_alias(item, identity)

    def __getitem__(self, name: Name) -> N:
        return self.items[name.identity]

    def _add_alias(self, item: N, alias: str) -> None:
        item.aliases = [*item.aliases, alias]
        self.changed.append(item)
        self.added.append((item, alias))

    def _find(self, name: Name, taken: set[str]) -> N:
        for number in count(1):
            text = name.text if number == 1 else f"{name.text[: LONGEST_PLAYER_NAME - 8]} ({number})"
            key = name_key(text)
            if key not in self.spellings:
                self.spellings[key] = self.create(name._replace(text=text))
            if self.spellings[key].key not in taken:
                break
        return self.spellings[key]

    def new_among(self, names: Iterable[Name]) -> list[N]:
        return sorted({self[n].key: self[n] for n in set(names) if not self[n].pk}.values(), key=lambda i: i.key)


def offer_matches(topic: str, known: Sequence[N], plays: Sequence[Sequence[Name]], choices: Choices) -> dict[str, str]:
    """Offers each new name the club's near spellings, and the file's more frequent ones. Returns those accepted.

    Two names of one play are two people.
    """
    spellings = by_spelling(known)
    texts = {name_key(n.text): n.text for names in plays for n in names if n.identity not in spellings}
    seen_in: dict[str, set[int]] = defaultdict(set)
    for number, names in enumerate(plays):
        for name in names:
            item = spellings.get(name.identity) or spellings.get(name_key(name.text))
            seen_in[item.key if item else name_key(name.text)].add(number)
    new = Counter({key: len(seen_in[key]) for key in texts if key not in spellings})
    shown = texts | {key: item.name for key, item in spellings.items()}
    index, same, offered = Spellings(key for key in spellings if ":" not in key), {}, 0
    for key, _plays in new.most_common():
        found = dict.fromkeys(spellings[other].key if other in spellings else other for other in index.near(key))
        near = [other for other in found if seen_in[key].isdisjoint(seen_in[other])]
        given = choices.given.get(key_for(topic, key), "")
        near += [given] if given in shown and given != key and given not in near else []
        if near and (given or offered < MOST_OFFERED):
            offered += 1
            options = {APART: _("Un nom nouveau")} | {other: shown[other] for other in near}
            if (answer := choices.pick(key_for(topic, key), texts[key], options, APART)) != APART:
                same[key] = answer
                continue
        index.add(key)
    return same
