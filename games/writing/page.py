"""The context of the templates that writing games share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.models import Seat
from games.tables import store
from games.tables.rules import Move
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.writing import selectors
from games.writing.cleaning import page_of
from games.writing.models import Text
from games.writing.rules.texts import TextView

ROUND_TEMPLATES = {phase: f"writing/phases/{phase}.html" for phase in ("write", "read", "vote")}


@dataclass(frozen=True)
class ShownText:
    number: int
    key: str
    body: str
    author: Seat | None
    mine: bool
    paper: bool
    hidden: bool
    language: str
    photo: str

    @property
    def vote(self) -> Move:
        return {"type": "vote", "text": self.key}

    @property
    def size(self) -> str:
        """A projector shows a short text larger than a long one."""
        weight = len(self.body) + 30 * self.body.count("\n")
        return "short" if weight < 220 else "medium" if weight < 600 else "long"


def seat_looking(viewer: Viewer) -> Seat | None:
    """On a shared device, a seat's secrets show only behind the curtain of its own decision."""
    return viewer.seat if viewer.decision or not viewer.shares_device else None


def own_draft(viewer: Viewer, round_number: int) -> Text | None:
    """What the desk holds, or what was handed in from it. Picking a name shows only what was typed since."""
    seat = seat_looking(viewer)
    text = selectors.own_text(seat, round_number) if seat else None
    return None if text and viewer.turn and text.draft_page != page_of({"desk": viewer.turn.page}) else text


def late_texts(viewer: Viewer, *, open_round: int) -> dict[str, Any]:
    texts = [
        (player, text)
        for player in (() if viewer.device else viewer.seats)
        for text in selectors.unshown_texts(player, open_round=open_round)
        if not (text.hidden and len(viewer.seats) > 1)
    ]
    return {"late_texts": texts, "rounds_opened": viewer.table.state.rounds_opened}


def skipped_seats(table: Table) -> list[Seat]:
    """Those whom the host has not waited for in this phase. Who gave a blank page stays a secret of the round."""
    # A card still face down belongs to the writing.
    asked = {decision.id.replace("reveal-", "write-") for decision in table.waiting.values()}
    skips = store.read_skips(table.game)
    skipped = {event["who"] for event in skips if event.get("decision", "").replace("reveal-", "write-") in asked}
    return [seat for seat in table.seats if seat.pk in skipped]


def shown_texts(table: Table, texts: Sequence[TextView], *, with_hidden: bool = False) -> list[ShownText]:
    """`with_hidden` is for a host who may yet show them."""
    contents = selectors.contents(text.key for text in texts if with_hidden or not text.hidden)
    languages, seats = selectors.languages(table, texts), table.numbered
    return [
        ShownText(
            number=number,
            key=text.key,
            body=contents.get(text.key, ("", ""))[0],
            author=seats[text.author] if text.author is not None and text.key in contents else None,
            mine=text.mine,
            paper=text.paper,
            hidden=text.hidden,
            language=languages.get(text.key, ""),
            photo=contents.get(text.key, ("", ""))[1],
        )
        for number, text in enumerate(texts, start=1)
    ]
