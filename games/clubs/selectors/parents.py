"""Whose text is whose in a club, and what each author's parents have answered."""

import datetime
from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.clubs.models import Age, Club, Player, YearlyConsent
from games.livre_dor.access import OFFERED_TO_CLUB, entries
from games.livre_dor.contents import school_year
from games.livre_dor.models import Entry, Yearly
from games.models import Game
from games.writing.models import Text

SEATLESS = Q(source__seat__club_link=None)


def year_of(day: datetime.date | None = None) -> int:
    return school_year(day or timezone.localdate()).first_day.year


def year_name(year: int) -> str:
    return f"{year}-{year + 1}"


def years_of(club: Club) -> list[int]:
    """Those with texts or answers, this one, and from June on the next one. Newest first."""
    months = Entry.objects.filter(OFFERED_TO_CLUB, shelf=club.shelf_id).dates("written_on", "month")
    rounds = Text.objects.filter(round__game__club_table__club=club).datetimes("round__closed_at", "month")
    answered = YearlyConsent.objects.filter(player__club=club).values_list("year", flat=True)
    coming = year_of(timezone.localdate() + datetime.timedelta(92))
    return sorted({year_of(), coming, *answered, *map(year_of, [*months, *rounds])}, reverse=True)


def entries_of(player: Player) -> QuerySet[Entry]:
    theirs = Q(source__seat__club_link__player=player) | (SEATLESS & Q(authorship__player=player))
    return entries().filter(theirs, shelf=player.club.shelf_id)


def author_of(entry: Entry) -> Player | None:
    roster = Player.objects.filter(club__shelf=entry.shelf_id)
    seated = roster.filter(seat_links__seat__texts=entry.source_id).first() if entry.source_id else None
    return seated or roster.filter(authorships__entry=entry).first()


def attributable(club: Club) -> QuerySet[Entry]:
    """The entries whose author only an organiser can name."""
    return entries().filter(OFFERED_TO_CLUB, SEATLESS, shelf=club.shelf_id).exclude(authorship__from_seat=True)


def answers_of(players: Iterable[Player] | QuerySet[Player]) -> dict[tuple[int, int], YearlyConsent]:
    """By player id and year. Of two answers that a merge has brought together, the refusal stands."""
    rows = YearlyConsent.objects.filter(player__in=players, overruled=False).select_related("recorded_by")
    return {(row.player_id, row.year): row for row in rows.order_by("-agreed", "answered_at", "pk")}


def answer_of(player: Player, year: int) -> YearlyConsent | None:
    return answers_of([player]).get((player.pk, year))


def yearly_of(player: Player, answer: YearlyConsent | None) -> str:
    """No declared age replaces a parent who has answered."""
    if answer:
        return Yearly.AGREED if answer.agreed else Yearly.REFUSED
    return {Age.CHILD.value: Yearly.CHILD.value, Age.ADULT.value: Yearly.ADULT.value}.get(player.age, "")


def yearly_of_entry(entry: Entry) -> str:
    player = author_of(entry)
    return yearly_of(player, answer_of(player, year_of(entry.written_on))) if player else ""


def yearly_of_texts(game: Game) -> dict[int, str]:
    if not (club := Club.objects.filter(tables__game=game).select_related("shelf").first()):
        return {}
    players = {player.pk: player for player in club.players.filter(seat_links__seat__game=game)}
    answers, unknown = answers_of(players.values()), Yearly.CHILD if club.shelf.for_children else ""
    read = Text.objects.filter(round__game=game).values_list("pk", "seat__club_link__player", "round__closed_at")
    found = {}
    for text, author, closed_at in read:
        answer = answers.get((author, year_of(timezone.localdate(closed_at))))
        found[text] = (yearly_of(players[author], answer) if author in players else "") or unknown
    return found
