"""How clubs show up in the lower apps. Imported once, when the site starts."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import post_delete, pre_delete
from django.http import HttpRequest
from django.template.loader import render_to_string

from cards.decks import hooks as cards
from cards.models import Deck
from cards.toolkit import chores
from cards.toolkit.slots import fills
from games.accounts.models import User
from games.clubs.access import Level, Visit
from games.clubs.models import Club, ClubCategory, ClubDeck, Member, Play, Role, Season
from games.clubs.services import accounts, content, importing, sheets, tables
from games.livre_dor import hooks as livre_dor
from games.livre_dor.models import Shelf
from games.models import Game, Status
from games.tables import signals as games
from games.tables.table import Table
from scoring.models import Sheet
from scoring.sheets.hooks import Standing, finds_standing, grants_edit
from scoring.sheets.signals import columns_named, sheet_changed

games.game_finished.connect(tables.count_finished_game)
games.rematch_created.connect(tables.follow_rematch)
sheet_changed.connect(sheets.follow_sheet)
columns_named.connect(sheets.follow_names)
pre_delete.connect(content.delete_private_content, Club)
post_delete.connect(content.delete_shelf, Club)
pre_delete.connect(accounts.forget_account, User)
livre_dor.account_deleting.connect(accounts.keep_an_organiser)
livre_dor.adds_personal_data(accounts.personal_data)
chores.every(3600, importing.delete_old_uploads)


def clubs_of(user: Any, **membership: str) -> QuerySet[Club]:
    if not user.is_authenticated:
        return Club.objects.none()
    return Club.objects.filter(pk__in=Member.objects.filter(user=user, **membership).values("club"))


@games.offers_private_content
def own_content(request: HttpRequest, what: str) -> Iterable[int]:
    if what == "decks":
        return ClubDeck.objects.filter(club__in=clubs_of(request.user)).values_list("deck", flat=True)
    return ClubCategory.objects.filter(club__in=clubs_of(request.user)).values_list("category", flat=True)


@cards.grants_deck
def organises_deck(user: Any, deck: Deck) -> bool:
    return clubs_of(user, role=Role.ORGANISER).filter(decks__deck=deck).exists()


@cards.deck_home
def club_of_deck(deck: Deck) -> tuple[str, str] | None:
    club = Club.objects.filter(decks__deck=deck).first()
    return (club.name, club.url("content")) if club else None


@finds_standing
def standing_at_sheet(request: HttpRequest, sheet: Sheet) -> Standing | None:
    if not (club := Club.objects.filter(sheets__sheet=sheet).first()):
        return None
    visit = Visit(request, club)
    return Standing.ORGANISER if visit.organises else Standing.MEMBER if visit.is_member else Standing.OUTSIDER


@grants_edit
def may_edit_sheet(request: HttpRequest, sheet: Sheet) -> bool:
    """Organisers always may; the members who play on it may until it is complete."""
    if not request.user.is_authenticated or not (club := Club.objects.filter(sheets__sheet=sheet).first()):
        return False
    visit, playing = Visit(request, club), club.players.filter(user=request.user, sheet_columns__entry__sheet=sheet)
    return visit.organises or (visit.is_member and not sheet.completed_at and playing.exists())


@livre_dor.gives_roles
def shelf_roles(request: HttpRequest) -> dict[int, livre_dor.Role]:
    if not request.user.is_authenticated:
        return {}
    roles = {Role.ORGANISER.value: livre_dor.Role.KEEPER, Role.MEMBER.value: livre_dor.Role.READER}
    return {shelf: roles[role] for shelf, role in request.user.memberships.values_list("club__shelf", "role")}


@livre_dor.finds_shelf
def shelf_of_game(game: Game) -> int | None:
    return Club.objects.filter(tables__game=game).values_list("shelf", flat=True).first()


@livre_dor.gives_seasons
def seasons_of_shelf(shelf: Shelf) -> Iterable[livre_dor.Season]:
    seasons = Season.objects.filter(league__club__shelf=shelf)
    return dict.fromkeys(livre_dor.Season(season.name, season.first_day, season.last_day) for season in seasons)


@livre_dor.finds_home
def club_of_shelf(shelf: Shelf) -> str | None:
    club = Club.objects.filter(shelf=shelf).first()
    return club.get_absolute_url() if club else None


@fills("games.mine")
@fills("accounts.profile")
def own_clubs(request: HttpRequest, **slot: Any) -> str:
    return (
        render_to_string("clubs/_own_clubs.html", {"clubs": clubs_of(request.user)})
        if request.user.is_authenticated
        else ""
    )


@fills("games.table")
def table_notice(request: HttpRequest, table: Table, **slot: Any) -> str:
    """Says, before and after the game, whether it counts. A guest is not told a private club's name."""
    game = table.game
    if game.status == Status.PLAYING or not (club := Club.objects.filter(tables__game=game).first()):
        return ""
    context = {
        "club": club if Visit(request, club).level >= Level.READER else None,
        "play": Play.objects.filter(game=game, removed="").first(),
        "is_over": game.status == Status.FINISHED,
        "has_automata": any(seat.automaton for seat in table.players),
    }
    return render_to_string("clubs/_table_notice.html", context)


@fills("scoring.sheet")
def sheet_notice(request: HttpRequest, sheet: Sheet, can_edit: bool, **slot: Any) -> str:
    context: dict[str, Any] = {"sheet": sheet, "play": Play.objects.filter(sheet=sheet, removed="").first()}
    if club := Club.objects.filter(sheets__sheet=sheet).first():
        visit = Visit(request, club)
        context |= {"club": club if visit.level >= Level.READER else None, "may_name": can_edit and visit.is_member}
        context["credits"] = sheets.unlike_their_names(sheet)
    elif can_edit and not sheet.read_only:
        context["offers"] = clubs_of(request.user)
    return render_to_string("clubs/_sheet_notice.html", context)
