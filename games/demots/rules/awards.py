"""One award for each player: a kind thing that they did in this game, with the figure that shows it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.tables.rules import Event

# In the order in which they are handed out. `company` is for whoever did none of the others.
KINDS = (
    *("wins", "ovation", "votes", "long", "brief", "duel", "sixes"),
    *("surprises", "questions", "exclamations", "texts", "steps", "opener"),
)
COMPANY = "company"
LONG_FROM_WORDS, BRIEF_UP_TO_WORDS = 25, 12
# Below these, a feat is not worth a mention.
AT_LEAST = {"ovation": 2, "votes": 2, "long": LONG_FROM_WORDS, "questions": 2, "exclamations": 2}


@dataclass(frozen=True)
class Written:
    """A text that the table heard. One on paper has no body."""

    seat: int
    body: str
    votes: int
    won: bool


@dataclass(frozen=True)
class Award:
    kind: str
    figure: int


def awards(seats: Sequence[int], texts: Sequence[Written], events: Iterable[Event]) -> dict[int, Award]:
    """Each kind goes to a player who leads in it, then to the best of those still without, before any goes twice."""
    feats = _feats(texts, events)
    given: dict[int, Award] = {}
    for leaders_only in (True, False):
        for kind in KINDS:
            figures, best = feats[kind], min if kind == "brief" else max
            waiting = [seat for seat in seats if seat in figures and seat not in given]
            if not waiting or any(award.kind == kind for award in given.values()):
                continue
            seat = best(waiting, key=figures.__getitem__)
            if not leaders_only or figures[seat] == best(figures.values()):
                given[seat] = Award(kind, figures[seat])
    for seat in seats:
        own = (Award(kind, feats[kind][seat]) for kind in KINDS if seat in feats[kind])
        given.setdefault(seat, next(own, Award(COMPANY, 1)))
    return given


def _feats(texts: Sequence[Written], events: Iterable[Event]) -> Mapping[str, Mapping[int, int]]:
    """For each kind, the figure of every seat that deserves it."""
    feats: dict[str, Counter[int]] = defaultdict(Counter)
    for text in texts:
        seat, words = text.seat, sum(any(map(str.isalnum, word)) for word in text.body.split())
        feats["texts"][seat] += 1
        feats["wins"][seat] += text.won
        feats["votes"][seat] += text.votes
        feats["questions"][seat] += text.body.count("?")
        feats["exclamations"][seat] += text.body.count("!")
        feats["ovation"][seat] = max(feats["ovation"][seat], text.votes)
        feats["long"][seat] = max(feats["long"][seat], words)
        if text.votes and 0 < words <= BRIEF_UP_TO_WORDS:
            feats["brief"][seat] = min(feats["brief"][seat] or words, words)
    for event in events:
        match event:
            case {"type": "rolled" | "opening_roll", "die": 6}:
                feats["sixes"][event["seat"]] += 1
            case {"type": "moved", "cause": "die"}:
                feats["steps"][event["seat"]] += len(event["path"]) - 1
            case {"type": "surprise"}:
                feats["surprises"][event["seat"]] += 1
            case {"type": "starts"}:
                feats["opener"][event["seat"]] = 1
            case {"type": "round_closed", "tie_rolls": [_, *_]}:
                feats["duel"][event["winner"]] += 1
                feats["sixes"].update(seat for throw in event["tie_rolls"] for seat, die in throw if die == 6)
    return {kind: {seat: n for seat, n in feats[kind].items() if n >= AT_LEAST.get(kind, 1)} for kind in KINDS}
