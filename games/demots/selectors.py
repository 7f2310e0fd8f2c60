"""Rounds whose result the table knows."""

from dataclasses import dataclass

from games.demots.models import Round, Text
from games.models import Seat
from games.table import Table


@dataclass(frozen=True)
class Result:
    round: Round
    texts: list[Text]  # best first
    throws: list[list[tuple[Seat, int]]]

    @property
    def winner(self) -> Seat | None:
        return next((text.seat for text in self.texts if text.won), None)

    @property
    def has_votes(self) -> bool:
        return any(text.votes for text in self.texts)


def results(table: Table, *, only: int | None = None) -> list[Result]:
    rounds = Round.objects.filter(game=table.game).prefetch_related("texts")
    seats, found = table.numbered, []
    for closed in rounds if only is None else rounds.filter(number=only):
        texts = sorted(closed.texts.all(), key=lambda text: (not text.won, -text.votes, text.seat_id))
        for text in texts:
            text.seat = table.seat(text.seat_id)
        throws = [[(seats[number], die) for number, die in throw] for throw in closed.tie_rolls]
        found.append(Result(closed, texts, throws))
    return found


def unshown_texts(seat: Seat) -> list[Text]:
    """What a seat wrote that came too late for its round. For its author alone."""
    return list(Text.objects.filter(seat=seat).exclude(late_body="").order_by("round_number"))
