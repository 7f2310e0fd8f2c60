"""The reveal of a vote: what the pages show at which second. It is drawn from the totals, so it betrays no ballot."""

from dataclasses import dataclass

from games.models import Seat
from games.tables import store
from games.tables.journal import Journal
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.writing import selectors
from games.writing.models import Round, Text
from games.writing.selectors import Result

SECONDS, SECONDS_WITH_A_TIE = 10.0, 11.8
# The first and last second of each act, however many votes, authors or throws it holds.
VOTES, AUTHORS, THROWS = (1.0, 3.5), (4.0, 5.8), (6.4, 7.2)
SECONDS_FOR_THE_WINNER = 3.4
# Where only winners are named, the others step back together, so that none is seen to go first.
OTHERS_AT, WINNERS_VOTES, WINNERS_AT, MOST_STARS = 3.0, (3.5, 5.0), 5.5, 7
LEFT_BEHIND = {"review", "shortlist", "read", "vote"}  # a table that has got that far is watching no reveal


@dataclass(frozen=True)
class Contender:
    text: Text
    votes_at: list[float]
    named_at: float
    leads: bool
    is_named: bool = True


@dataclass(frozen=True)
class Reveal:
    result: Result
    revision: int
    starts_at: float | None  # None: when the player comes back
    seconds: float
    contenders: list[Contender]  # in the order of the ballot
    throws: list[tuple[float, list[tuple[Seat, int]]]]
    is_masked: bool  # authors are unknown until they are named

    @property
    def in_order_of_naming(self) -> list[Contender]:
        return sorted((each for each in self.contenders if each.is_named), key=lambda each: each.named_at)

    @property
    def winning_texts(self) -> list[Text]:
        return self.result.winning_texts

    @property
    def winner_at(self) -> float:
        return round(self.seconds - SECONDS_FOR_THE_WINNER, 2)


def seconds_left(table: Table) -> float:
    """Of the reveal that a live table is watching. A round in which nobody voted has none."""
    if not table.game.is_live or table.state.phase in LEFT_BEHIND:
        return 0
    voted = "EXISTS (SELECT 1 FROM demots_text WHERE round_id = demots_round.id AND votes > 0)"
    latest = table.state.rounds_opened - table.state.in_round
    closed = store.select(Round, f"game_id = %s AND number = %s AND {voted}", [table.game.pk, latest])
    return max(0, _ends_at(closed[0]) - table.now) if closed else 0


def last_change(journal: Journal) -> int:
    """The revision of the latest result, or of what may since have taken a text out of it."""
    for happening in journal.happenings:
        if happening.event["type"] == "round_closed" or happening.event.get("act") in {"text_hidden", "removed"}:
            return happening.number
    return 0


def for_viewer(viewer: Viewer) -> Reveal | None:
    """While it lasts or, over days, until this viewer next plays."""
    table, happenings = viewer.table, viewer.journal.happenings
    closing = next((happening for happening in happenings if happening.event["type"] == "round_closed"), None)
    if not closing or table.game.abandoned or not any(text["votes"] for text in closing.event["texts"]):
        return None
    on_return = not table.game.is_live and bool(viewer.players)
    if not (closing.is_news if on_return else _may_be_running(table)):
        return None
    keys, discreet = [text["key"] for text in closing.event["texts"]], closing.event.get("winners_only", False)
    result = next(iter(selectors.results(table, only=closing.event["round"], keys=keys)), None)
    if not result or not result.has_votes or not (on_return or table.now < _ends_at(result.round)):
        return None
    return Reveal(
        result=result,
        revision=closing.number,
        starts_at=None if on_return else result.round.closed_at.timestamp(),
        seconds=_seconds(result.round),
        contenders=(_winners_only if discreet else _contenders)(sorted(result.texts, key=lambda t: keys.index(t.key))),
        throws=list(zip(_spread(THROWS, len(result.throws)), result.throws, strict=True)),
        is_masked=discreet or table.game.options["anonymous"],
    )


def _may_be_running(table: Table) -> bool:
    return table.now < table.game.moved_at + SECONDS_WITH_A_TIE and table.state.phase not in LEFT_BEHIND


def _seconds(closed: Round) -> float:
    return SECONDS_WITH_A_TIE if closed.tie_rolls else SECONDS


def _ends_at(closed: Round) -> float:
    return closed.closed_at.timestamp() + _seconds(closed)


def _contenders(texts: list[Text]) -> list[Contender]:
    """Votes are dealt round the texts, so that the leader pulls ahead last. No order tells whom the die will favour."""
    rising = sorted(texts, key=lambda text: text.votes)
    most = rising[-1].votes
    dealt = [text for count in range(most) for text in rising if text.votes > count]
    landings = list(zip(dealt, _spread(VOTES, len(dealt)), strict=True))
    named = dict(zip((text.key for text in rising), _spread(AUTHORS, len(rising)), strict=True))
    return [
        Contender(text, [at for voted, at in landings if voted is text], named[text.key], text.votes == most)
        for text in texts
    ]


def _winners_only(texts: list[Text]) -> list[Contender]:
    return [
        Contender(text, _spread(WINNERS_VOTES, min(text.votes, MOST_STARS)), WINNERS_AT, leads=True)
        if text.won
        else Contender(text, [], OTHERS_AT, leads=False, is_named=False)
        for text in texts
    ]


def _spread(act: tuple[float, float], count: int) -> list[float]:
    first, last = act
    return [round(first + (last - first) * place / max(count - 1, 1), 2) for place in range(count)]
