"""What a view says about itself through `@endpoint`, for the server and the guards to read."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from django.http import HttpRequest

Lane = Literal["pages", "games"]
Limit = Literal[
    "", "sign_ins", "passwords", "badges", "accounts", "tables", "seats", "creations", "additions", "documents", "mail"
]
CodePlace = Literal["path", "query", ""]


@dataclass(frozen=True)
class Declaration:
    creates: bool = False
    """Its post makes something, once however often it is sent. Its form carries `{% submission_key %}`."""
    limit: Limit = ""
    """The rate limit that counts its posts or, for `documents`, its reads.

    `sign_ins` checks the password of the posted `username`, and `passwords` that of whoever is signed in.
    `badges` checks a badge's code. All three redirect when it is right, and only failures count.
    """
    upload_megabytes: int = 40
    """Above what its form accepts, so that the form says why."""
    short_code: CodePlace = "path"
    """Where its `code`, if it has one, is a table's: short enough to guess, so wrong ones are counted."""
    lane: Lane = "pages"
    """Games have threads of their own, which no password check, PDF or import holds up."""
    chain: str = ""
    """Under `tablee serve`, the key in `settings.SHORT_MIDDLEWARE` of the only middleware that it needs."""
    unhurried: bool = False
    """Nobody is waiting for its answer: `tablee serve` may keep it a fifth of a second, to run it with others."""

    @property
    def checks_password(self) -> bool:
        return self.limit in {"sign_ins", "passwords"}

    @property
    def counted_methods(self) -> tuple[str, ...]:
        return ("GET", "HEAD") if self.limit == "documents" else ("POST",) if self.limit else ()


class Facts(TypedDict, total=False):
    creates: bool
    limit: Limit
    upload_megabytes: int
    short_code: CodePlace
    lane: Lane
    chain: str
    unhurried: bool


UNDECLARED = Declaration()


def declaration_of(view: object) -> Declaration:
    return getattr(view, "declaration", UNDECLARED)


def declared(request: HttpRequest) -> Declaration:
    return declaration_of(request.resolver_match and request.resolver_match.func)
