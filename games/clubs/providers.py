"""What clubs give to the ports of the lower apps."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from cards.models import Deck
from games.accounts.models import User
from games.clubs.access import Visit
from games.clubs.models import Club, ClubCategory, ClubDeck, Member, Role, Season
from games.clubs.selectors import parents, works
from games.clubs.services import accounts, boxes, offering, sheets, tables
from games.livre_dor import ports as livre_dor
from games.livre_dor.models import Entry as BookEntry
from games.livre_dor.models import Shelf
from games.models import Game, Seat
from games.writing.models import Text
from scoring.models import Box, Entry, Sheet
from scoring.sheets.ports import ClubContent, Standing


def clubs_of(user: Any, **membership: str) -> QuerySet[Club]:
    if not user.is_authenticated:
        return Club.objects.none()
    return Club.objects.filter(pk__in=Member.objects.filter(user=user, **membership).values("club"))


class ForDecks:
    def may_propose(self, user: Any) -> bool:
        return Member.objects.filter(user=user).exists()

    def manages_deck(self, user: Any, deck: Deck) -> bool:
        return clubs_of(user, role=Role.ORGANISER).filter(decks__deck=deck).exists()

    def home_of_deck(self, deck: Deck) -> tuple[str, str] | None:
        club = Club.objects.filter(decks__deck=deck).first()
        return (club.name, club.url("content")) if club else None


class ForSheets:
    def standing_of(self, request: HttpRequest, sheet: Sheet) -> Standing | None:
        if not (club := Club.objects.filter(sheets__sheet=sheet).first()):
            return None
        visit = Visit(request, club)
        return Standing.ORGANISER if visit.organises else Standing.MEMBER if visit.is_member else Standing.OUTSIDER

    def may_edit(self, request: HttpRequest, sheet: Sheet) -> bool:
        """Organisers always may; the members who play on it may until it is complete."""
        if not request.user.is_authenticated or not (club := Club.objects.filter(sheets__sheet=sheet).first()):
            return False
        visit, playing = Visit(request, club), club.players.filter(user=request.user, sheet_columns__entry__sheet=sheet)
        return visit.organises or (visit.is_member and not sheet.completed_at and playing.exists())

    def content_of(self, sheet: Sheet) -> ClubContent:
        club = Club.objects.filter(sheets__sheet=sheet).first()
        return boxes.content_of(club) if club else ClubContent()

    def open_box(self, sheet: Sheet) -> Box:
        return boxes.open_box(Club.objects.get(sheets__sheet=sheet))

    def may_edit_box(self, request: HttpRequest, box: Box) -> bool:
        club = Club.objects.filter(box_link__box=box).first()
        return club is not None and Visit(request, club).organises

    def sheet_repeated(self, request: HttpRequest, sheet: Sheet, again: Sheet) -> None:
        club = Club.objects.filter(sheets__sheet=sheet).first()
        if club and (visit := Visit(request, club)).is_member:
            sheets.attach_again(club=club, sheet=sheet, again=again, by=visit.user)

    def columns_named(self, sheet: Sheet, entries: Sequence[Entry]) -> None:
        sheets.follow_names(sheet, entries)

    def sheet_changed(self, sheet: Sheet, change: str, by: Any) -> None:
        sheets.follow_sheet(sheet, change, by)


class ForTables:
    def private_content(self, request: HttpRequest, what: str) -> list[int]:
        if what == "decks":
            return list(ClubDeck.objects.filter(club__in=clubs_of(request.user)).values_list("deck", flat=True))
        return list(ClubCategory.objects.filter(club__in=clubs_of(request.user)).values_list("category", flat=True))

    def game_finished(self, game: Game) -> None:
        tables.count_finished_game(game)
        transaction.on_commit(offering.enter_offered_texts, robust=True)

    def rematch_created(self, game: Game, rematch: Game, seats: Mapping[int, Seat], by: Seat | None) -> None:
        tables.follow_rematch(game, rematch, seats, by=by)


class ForLivreDor:
    def roles_of(self, request: HttpRequest) -> dict[int, livre_dor.Role]:
        if not request.user.is_authenticated:
            return {}
        roles = {Role.ORGANISER.value: livre_dor.Role.KEEPER, Role.MEMBER.value: livre_dor.Role.READER}
        return {shelf: roles[role] for shelf, role in request.user.memberships.values_list("club__shelf", "role")}

    def shelf_fed_by(self, game: Game) -> int | None:
        return Club.objects.filter(tables__game=game).values_list("shelf", flat=True).first()

    def seasons_of(self, shelf: Shelf) -> list[livre_dor.Season]:
        seasons = Season.objects.filter(league__club__shelf=shelf)
        return list(dict.fromkeys(livre_dor.Season(each.name, each.first_day, each.last_day) for each in seasons))

    def home_of(self, shelf: Shelf) -> str | None:
        club = Club.objects.filter(shelf=shelf).first()
        return club.get_absolute_url() if club else None

    def consents_of(self, shelf: Shelf) -> str | None:
        club = Club.objects.filter(shelf=shelf).first()
        return club.url("consents") if club else None

    def yearly_of_entry(self, entry: BookEntry) -> str:
        return parents.yearly_of_entry(entry)

    def yearly_of_texts(self, game: Game) -> dict[int, str]:
        return parents.yearly_of_texts(game)

    def corrections_of(self, texts: Collection[Text]) -> dict[int, str]:
        return works.corrections_of(texts)

    def personal_data_of(self, user: User) -> dict[str, Any]:
        return accounts.personal_data(user)

    def account_deleting(self, user: User) -> None:
        accounts.keep_an_organiser(user)
