"""Reading texts, and the rounds whose result the table knows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cards.decks.languages import Language
from games.models import Seat
from games.tables import store
from games.tables.table import Table
from games.writing.content import language_of
from games.writing.models import Round, Text
from games.writing.rules.texts import TextView


@dataclass(frozen=True)
class Result:
    round: Round
    texts: list[Text]  # best first
    throws: list[list[tuple[Seat, int]]]

    @property
    def winner(self) -> Seat | None:
        return next((text.seat for text in self.texts if text.won), None)

    @property
    def winning_texts(self) -> list[Text]:
        return [text for text in self.texts if text.won]

    @property
    def has_votes(self) -> bool:
        return any(text.votes for text in self.texts)


def results(table: Table, *, only: int | None = None, keys: Sequence[str] = ()) -> list[Result]:
    """`only` is a round's number. With `keys`, the other texts are left out."""
    which, values = ("", [table.game.pk]) if only is None else ("AND number = %s", [table.game.pk, only])
    rounds = store.select(Round, f"game_id = %s {which} ORDER BY number", values)
    closed_in = f"round_id IN (SELECT id FROM demots_round WHERE game_id = %s {which})"
    written = store.select(Text, f"{closed_in} AND {_among(keys)}" if keys else closed_in, [*values, *keys])
    seats, authors, found = table.numbered, {seat.pk: seat for seat in table.seats}, []
    for closed in rounds:
        texts = [text for text in written if text.round_id == closed.pk]
        texts.sort(key=lambda text: (not text.won, -text.votes, text.seat_id))
        for text in texts:
            text.seat, text.round = authors[text.seat_id], closed
        throws = [[(seats[number], die) for number, die in throw] for throw in closed.tie_rolls]
        found.append(Result(closed, texts, throws))
    return found


def unshown_texts(seat: Seat, *, open_round: int) -> list[Text]:
    """What a seat wrote that no vote has seen, or will. For its author alone."""
    where = "seat_id = %s AND (late_body <> '' OR round_id IS NULL AND body <> '' AND round_number <> %s)"
    return store.select(Text, f"{where} ORDER BY round_number", [seat.pk, open_round])


def round_of_decision(table: Table, decision: str) -> int | None:
    """The round that a `write` decision, open or closed, belongs to."""
    opened = range(1, table.state.rounds_opened + 1)
    return next((number for number in opened if decision == f"write-{number}"), None)


def own_text(seat: Seat, round_number: int) -> Text | None:
    return next(iter(store.select(Text, "seat_id = %s AND round_number = %s", [seat.pk, round_number])), None)


def contents(keys: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Each text's body and photo. Give it only keys that come from a view."""
    wanted = [key for key in keys if key]
    found = store.rows(f"SELECT key, body, photo FROM demots_text WHERE {_among(wanted)}", wanted) if wanted else []
    return {key: (body, photo) for key, body, photo in found}


def bodies(keys: Iterable[str]) -> dict[str, str]:
    return {key: body for key, (body, _photo) in contents(keys).items()}


def languages(table: Table, shown: Sequence[TextView]) -> dict[str, str]:
    """By key. Where players differ in language, that of an unsigned text would point to its author."""
    if (language := language_of(table.game)) != Language.BOTH:
        return {text.key: language for text in shown}
    signed = [text.key for text in shown if text.author is not None]
    return dict(Text.objects.filter(key__in=signed).values_list("key", "language"))


def last_language(seat: Seat) -> str:
    """That of the card on which this seat last wrote, a draft included."""
    return seat.texts.order_by("round_number").values_list("language", flat=True).last() or "fr"


def text_at(table: Table, key: str) -> Text | None:
    return Text.objects.filter(seat__game=table.game, key=key).first()


def has_written(seat: Seat, body: str) -> bool:
    return Text.objects.filter(seat=seat, body=body).exists()


def _among(keys: Sequence[str]) -> str:
    return f"key IN ({', '.join(['%s'] * len(keys))})"
