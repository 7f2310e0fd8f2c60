"""The pages of a table ask the same question at the same instant. One request runs the view, and the others follow it.

They share an answer only if its view said that it is `alike_for_all`. Otherwise each goes on alone.
"""

import asyncio
import re
import time
from dataclasses import dataclass, field

from cards.toolkit.news import ALIKE, seconds_asked
from config.guards.addresses import is_guessing
from config.serving.exchange import Answer, Environ

WAIT_PARAMETER = re.compile(r"(?:^|&)wait=([^&]*)")
# A follower relies on the leader's reading. It must be recent, or lost news could be missed for two waits in a row.
OPEN_SECONDS = 2
# A follower may be held this much longer than it asked.
LEEWAY_SECONDS = 0.05
Question = tuple[str | None, ...]


@dataclass(slots=True)
class Party:
    question: Question
    ends_at: float
    open_until: float
    followers: list["asyncio.Future[Answer | None]"] = field(default_factory=list)


class Parties:
    def __init__(self) -> None:
        self.open: dict[Question, Party] = {}

    def follow(self, environ: Environ, ends_at: float) -> "asyncio.Future[Answer | None] | None":
        """The answer to come, if there is a party to join. It is None in turn if the request must go on alone."""
        party = self.open.get(_question_of(environ))
        if not party or party.open_until < time.monotonic() or is_guessing(environ):
            return None
        if not -OPEN_SECONDS <= party.ends_at - ends_at <= LEEWAY_SECONDS:
            return None
        party.followers.append(outcome := asyncio.get_running_loop().create_future())
        return outcome

    def lead(self, environ: Environ, ends_at: float) -> Party:
        question = _question_of(environ)
        party = self.open[question] = Party(question, ends_at, time.monotonic() + OPEN_SECONDS)
        return party

    def end(self, party: Party, answer: Answer | None = None) -> None:
        if self.open.get(party.question) is party:
            del self.open[party.question]
        while party.followers:
            if not (outcome := party.followers.pop(0)).done():
                outcome.set_result(answer)


def patience_of(environ: Environ) -> float:
    """The seconds that a request is willing to wait."""
    asked = WAIT_PARAMETER.search(environ["QUERY_STRING"])
    return (asked and seconds_asked(asked[1])) or 0


def can_be_shared(answered: Environ, answer: Answer) -> bool:
    return ALIKE in answered and not any(name in {"Set-Cookie", "Vary"} for name, _value in answer[1])


def _question_of(environ: Environ) -> Question:
    """With all that the middleware checks before the view."""
    return (
        environ["REQUEST_METHOD"],
        environ.get("HTTP_HOST"),
        environ.get("HTTP_X_FORWARDED_PROTO"),
        environ["PATH_INFO"],
        WAIT_PARAMETER.sub("", environ["QUERY_STRING"]),
    )
