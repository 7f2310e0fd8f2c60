"""Results that arrive by themselves: online games and score sheets."""

from datetime import UTC, date, datetime

import pytest
import time_machine
from django.urls import reverse

from games.accounts.models import Guest
from games.clubs.selectors.standings import View, standings
from games.clubs.services import plays, sheets
from games.demots.models import Text
from games.livre_dor import ports as livre_dor
from games.models import Game
from games.tables import ports
from games.tables.services import seating
from scoring.rules.pad import Pad
from scoring.sheets import services as scoring
from tests.cast import signed_in
from tests.games.clubs.cast import member_of, player, table
from tests.games.clubs.online import finish, open_table, use


def test_a_game_of_demots_counts_once_with_its_votes_and_its_rematch_is_the_clubs(club):
    host = open_table(club, "demots", "Zoé", "Noé", "Léa")
    use(host, "start")
    game = finish(host.game.code)
    ports.clubs().game_finished(game)
    places = dict(club.plays.get().participations.values_list("player__name", "place"))
    assert places == dict(game.seats.values_list("name", "rank"))
    rows = standings(View(club))
    assert sum(row.total("votes") for row in rows) == sum(Text.objects.values_list("votes", flat=True)) > 0
    assert sum(row.total("rounds_won") for row in rows) == Text.objects.filter(won=True).count()
    assert livre_dor.clubs().shelf_fed_by(game) == club.shelf_id
    rematch = seating.open_rematch(code=game.code, seat_id=host.pk)
    assert rematch.club_table.club == club
    assert [seat.club_link.player.name for seat in rematch.seats.all()] == ["Zoé", "Noé", "Léa"]


def test_reterra_counts_once_with_its_lines_in_the_season_where_it_started(club):
    host = open_table(club, "reterra", "Zoé", "Noé")
    with time_machine.travel(datetime(2024, 6, 30, 21, 50, tzinfo=UTC)):
        use(host, "start")
    with time_machine.travel(datetime(2024, 7, 1, 9, tzinfo=UTC)):
        finish(host.game.code)
    play = club.plays.get()
    assert play.day == date(2024, 6, 30)
    assert len(table(club, club.leagues.get().seasons.get(name="2023–2024"))) == 2
    totals = {entry.name: entry.total for entry in play.sheet.entries.all()}
    assert {seat.player.name: sum(seat.details.values()) for seat in play.participations.all()} == totals


def test_abandoned_games_and_games_with_an_automaton_never_count(club):
    host = open_table(club, "reterra", "Zoé", "Noé")
    use(host, "start")
    use(host, "end")
    host = open_table(club, "demots", "Zoé", "Noé")
    use(host, "add_automaton")
    use(host, "start")
    assert finish(host.game.code).status == "finished"
    assert not club.plays.exists()


def test_latecomers_are_known_by_name_or_account_and_an_empty_seat_is_left_out(club):
    host = open_table(club, "demots", "Zoé", "Noé", "Malo", absent=["Noé", "Malo"])
    player(club, "Léa")
    phone = Guest.objects.create(token_hash="tom", user=member_of(club, "tom", playing_as="Tom").user)
    for name, guest in (("lea", None), ("Le Boss", phone), ("Noé", None), ("Une passante", None)):
        seating.join(code=host.game.code, name=name, guest=guest)
    use(host, "start")
    finish(host.game.code)
    seated = club.plays.get().participations.order_by("seat").values_list("player__name", flat=True)
    assert list(seated) == ["Zoé", "Léa", "Tom", "Noé", None]


def enter(sheet, *relics):
    columns = {entry.pk: Pad(relics=points) for entry, points in zip(sheet.entries.all(), relics, strict=True)}
    scoring.enter_columns(sheet=sheet, columns=columns)


@pytest.fixture
def sheet(club):
    return sheets.start_club_sheet(club=club, players=[player(club, "Zoé"), player(club, "Noé")])


def test_a_sheets_play_follows_the_sheet(club, sheet):
    assert table(club) == {}
    enter(sheet, 9, 4)
    assert table(club) == {"Zoé": (1, 1, 2), "Noé": (1, 0, 1)}
    enter(sheet, 3, 4)
    assert table(club) == {"Noé": (1, 1, 2), "Zoé": (1, 0, 1)}
    zoe, noe = ((entry.pk, entry.name) for entry in sheet.entries.all())
    scoring.rearrange(sheet=sheet, title="", played_on=sheet.played_on, players=[noe, zoe, (None, "Papi")])
    assert table(club) == {}
    enter(sheet, 4, 3, 1)
    assert table(club) == {"Noé": (1, 1, 3), "Zoé": (1, 0, 2)}
    assert standings(View(club))[0].average("relics") == 4
    scoring.delete_sheet(sheet=sheet)
    assert table(club) == {}
    actions = club.changes.order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["corrected", "deleted", "corrected", "restored", "deleted"]


def test_correcting_a_sheet_does_not_bring_back_a_deleted_result(club, sheet):
    enter(sheet, 9, 4)
    plays.delete_play(play=club.plays.get())
    enter(sheet, 3, 4)
    assert table(club) == {}


def test_a_sheet_started_elsewhere_can_be_counted_for_the_club(club, founder, organiser):
    sheet = scoring.start_sheet(names=["zoe", "Mamie"], maker_id=founder.pk)
    zoe = player(club, "Zoé")
    enter(sheet, 9, 4)
    address = club.url("columns", sheet.code)
    assert address in organiser.get(sheet.get_absolute_url()).text
    first, second = organiser.get(address).context["form"]
    assert (first.value(), second.value()) == (zoe.pk, None)
    assert "différent" in organiser.post(address, {first.name: zoe.pk, second.name: zoe.pk}).text
    for _twice in range(2):
        organiser.post(address, {first.name: zoe.pk})
    assert table(club) == {"Zoé": (1, 1, 2)}


def test_who_may_write_on_a_clubs_sheet(club, sheet, organiser):
    playing, other = (signed_in(member_of(club, name, playing_as=name).user) for name in ("Zoé", "Tom"))

    def may_edit():
        return [
            client.get(club.url("columns", sheet.code)).status_code == 200 for client in (organiser, playing, other)
        ]

    assert may_edit() == [True, True, False]
    enter(sheet, 9, 4)
    assert may_edit() == [True, False, False]


def test_a_member_opens_a_table_from_the_roster(club, client):
    zoe = signed_in(member_of(club, "zoe", playing_as="Zoé").user)
    chosen = {"players": [player(club, "Zoé").pk, player(club, "Noé").pk], "newcomers": "Léa", "pace": "live"}
    page = zoe.post(club.url("open_table", "demots"), chosen, follow=True)
    game = Game.objects.get()
    assert list(game.seats.values_list("name", "is_host", "reserved")) == [
        *(("Zoé", True, False), ("Noé", False, True), ("Léa", False, True))
    ]
    assert "comptera pour le club" in page.text
    assert game.get_absolute_url() in zoe.get(club.get_absolute_url()).text
    assert club.name not in client.get(game.get_absolute_url()).text
    assert club.name in zoe.get(reverse("games:mine")).text
    crowd = zoe.post(club.url("open_table", "reterra"), chosen | {"newcomers": "A, B, C"})
    assert "4 joueurs au plus" in crowd.text
    assert club.players.count() == 3
