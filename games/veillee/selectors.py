"""Reading a veillée's subjects and its wall."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cards.boards.wording import street_in
from cards.decks import editions
from cards.decks.faces import Face
from cards.models import Card, Level
from games.models import Game, Seat, Status
from games.tables import store
from games.tables.table import Table
from games.veillee.models import Subject
from games.writing import selectors as texts
from games.writing.content import decks_left, language_of, version_read
from games.writing.models import Text
from games.writing.selectors import Result


@dataclass(frozen=True)
class Planned:
    """A round still to come. It has no face while it is left to chance."""

    number: int
    face: Face | None
    street: str


def subject_of(table: Table, number: int) -> Subject:
    """Of a round that has opened."""
    return store.select(Subject, "game_id = %s AND number = %s", [table.game.pk, number])[0]


def as_read(table: Table, subject: Subject) -> tuple[Face, str]:
    language = version_read(table)
    return editions.face(subject.card_id).in_language(language), street_in(language, subject.street)


def rounds_to_come(table: Table) -> range:
    if table.game.status == Status.LOBBY:
        return range(1, table.game.options["rounds"] + 1)
    if not table.is_playing or table.state.is_last_round:
        return range(0)
    return range(table.state.rounds_opened + 1, table.state.options.rounds + 1)


def programme(table: Table) -> list[Planned]:
    """For the host's eyes."""
    numbers = rounds_to_come(table)
    chosen = {subject.number: as_read(table, subject) for subject in table.game.subjects.all()} if numbers else {}
    if prompt := table.game.options["prompt"]:
        chosen[1] = own_face(table, prompt), ""
    return [Planned(number, *chosen.get(number, (None, ""))) for number in numbers]


def own_face(table: Table, prompt: str) -> Face:
    return Face("defi", text=prompt, language=table.game.options["prompt_language"])


def cards_to_choose(table: Table, kind: str) -> list[Card]:
    decks = decks_left(table.game.options["decks"])[kind]
    return editions.cards_in_play(kind=kind, decks=decks, level=Level.HARD, language=language_of(table.game))


def is_screened(table: Table) -> bool:
    """Whether the host reads first. Until the start, that depends on who hosts."""
    if table.game.status != Status.LOBBY:
        return bool(table.state.options.screening)
    return bool(table.game.options["screening"] and table.host and not table.host.plays)


def is_signed(game: Game, text: Text) -> bool:
    return text.won or not game.options["vote"]


def wall(table: Table, *, only: int | None = None, keys: Sequence[str] = ()) -> list[Result]:
    """Closed rounds: winners first, then the other texts in an order that tells nothing of their authors."""
    return [
        replace(result, texts=sorted(filter(_is_shown, result.texts), key=lambda text: (not text.won, text.key)))
        for result in texts.results(table, only=only, keys=keys)
    ]


def winning_texts(table: Table, laureates: Sequence[Sequence[str]]) -> list[Result]:
    keys = [key for of_round in laureates for key in of_round]
    return [result for result in wall(table, keys=keys) if result.texts] if keys else []


def shown_texts_of(seat: Seat) -> list[Text]:
    return store.select(Text, "seat_id = %s AND round_id IS NOT NULL ORDER BY round_number", [seat.pk])


def _is_shown(text: Text) -> bool:
    """Taking a removed writer's past texts away would say which they were: the host hides those that must go."""
    return not text.hidden and bool(text.body or text.photo)
