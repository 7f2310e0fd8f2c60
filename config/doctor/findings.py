from dataclasses import dataclass
from enum import IntEnum

from django.utils.translation import gettext as _


class Level(IntEnum):
    FINE = 0
    WARNING = 1
    FAULT = 2

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return (_("Tout va bien"), _("À vérifier"), _("À corriger"))[self]


@dataclass(frozen=True)
class Finding:
    level: Level
    message: str


def fine(message: str, **values: object) -> Finding:
    return Finding(Level.FINE, message % values)


def warning(message: str, **values: object) -> Finding:
    return Finding(Level.WARNING, message % values)


def fault(message: str, **values: object) -> Finding:
    return Finding(Level.FAULT, message % values)


@dataclass(frozen=True)
class Check:
    key: str
    title: str
    findings: list[Finding]

    @property
    def level(self) -> Level:
        return max((finding.level for finding in self.findings), default=Level.FINE)
