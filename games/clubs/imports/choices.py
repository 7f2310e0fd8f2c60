"""What the organiser may decide about a file.

A reader asks `Choices` whenever a file can be read in several ways. Each such `Setting` becomes a field of the
preview. One that has no value is a question, and nothing is imported until it is answered.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault
from games.clubs.imports.digests import digest
from games.clubs.rules.names import name_key

# The others hold for one file only.
REMEMBERED = {
    "role",
    "sheet",
    "game",
    "scoring",
    "numbers",
    "together",
    "outcome",
    "commas",
    "blank-rows",
    "repeats",
    "won-low",
}


def key_for(topic: str, name: str) -> str:
    """A setting about one column, sheet, game or player. It holds no name, so that it can be stored."""
    return f"{topic}:{digest(name_key(name))[:12]}"


def topic_of(key: str) -> str:
    return key.partition(":")[0]


class Setting(NamedTuple):
    key: str
    label: str
    options: Mapping[str, str]
    """Empty for free text."""
    default: str
    value: str
    flag: str

    def as_fault(self) -> Fault:
        return Fault("question", _("%(question)s Répondez par %(flag)s.") % {"question": self.label, "flag": self.flag})


@dataclass
class Choices:
    given: Mapping[str, str] = field(default_factory=dict)
    players: frozenset[str] = frozenset()
    """The keys of the club's players."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """The club's games, by key."""
    won_low: frozenset[str] = frozenset()
    """The keys of those that the lowest score wins."""
    habits: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """What was chosen before, by kind of file. The empty kind is for a new one."""
    kind: str = ""
    settings: dict[str, Setting] = field(default_factory=dict)

    @property
    def remembered(self) -> Mapping[str, str]:
        return self.habits.get(self.kind) or self.habits.get("", {})

    def forget(self, key: str) -> None:
        """An earlier answer to a question that this file does not raise."""
        self.habits = {self.kind: {other: value for other, value in self.remembered.items() if other != key}}

    def said(self, key: str) -> str:
        return self.given.get(key) or self.remembered.get(key, "")

    def pick(self, key: str, label: str, options: Mapping[str, str], default: str = "", flag: str = "") -> str:
        """What was given, else remembered, else `default`."""

        def valid(value: str) -> str:
            return value if value in options or not options else ""

        default = valid(self.remembered.get(key, "")) or default
        value = valid(self.given.get(key, "")) or default
        if key not in self.settings or not value:
            self.settings[key] = Setting(key, label, options, default, value, flag or f"--{key} {'|'.join(options)}")
        return value

    @property
    def questions(self) -> list[Setting]:
        return [setting for setting in self.settings.values() if not setting.value]

    @property
    def recalled(self) -> list[Setting]:
        return [each for key, each in self.settings.items() if key in self.remembered and key not in self.given]

    def to_remember(self) -> dict[str, str]:
        return {key: value for key, value in {**self.remembered, **self.given}.items() if topic_of(key) in REMEMBERED}

    def copy(self) -> "Choices":
        return replace(self, settings=dict(self.settings))
