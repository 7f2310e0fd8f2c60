"""Reads `roles.txt`."""

from pathlib import Path
from typing import NamedTuple

from tests.cast import ROLES


class Line(NamedTuple):
    section: str
    address: str
    answers: dict  # by method and role

    def roles(self, method, *answers):
        return [role for role in ROLES if self.answers[method, role] in answers]

    @property
    def writers(self):
        return [role for role in ROLES if self.answers["POST", role].endswith("+")]


def _read():
    section = ""
    for text in Path(__file__).with_name("roles.txt").read_text("utf-8").splitlines():
        if text.startswith("["):
            section, heading = text[1:].split("]")
            assert tuple(heading.split()) == ROLES, section
        elif text.startswith("/"):
            address, *cells = text.split()
            answers = {
                (method, role): answer
                for role, cell in zip(ROLES, cells, strict=True)
                for method, answer in zip(("GET", "POST"), cell.split("/"), strict=True)
            }
            yield Line(section, address, answers)


LINES = list(_read())
SECTIONS = list(dict.fromkeys(line.section for line in LINES))
