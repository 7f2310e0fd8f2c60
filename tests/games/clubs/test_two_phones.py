"""Forms that are sent twice, or from two phones that opened them together."""

import re

import pytest

from cards.buildings.models import Category
from games.clubs.models import Club, ClubDeck, ClubSheet, ClubTable, League, Night, Play, Player, Season
from games.clubs.services import importing, sheets
from tests.games.clubs.cast import Inputs, bg_export, bg_play, import_text, player, record

pytestmark = pytest.mark.django_db


def opened(client, address, holding="started_from"):
    """What a browser would send for the page's form that holds this field."""
    return next(
        values
        for form in re.findall(r"<form.*?</form>", client.get(address).text, re.DOTALL)
        if holding in (values := Inputs(form).values)
    ) | {"act": "save"}


def choosing(answer, side):
    return dict.fromkeys(re.findall(r'name="(keep-[^"]+)"', answer.text), side)


@pytest.mark.parametrize(
    ("page", "action", "typed", "model"),
    [
        ("/clubs/", None, {"name": "Un autre"}, Club),
        ("players", "add_players", {"names": "Léa"}, Player),
        ("record", None, {"other_title": "Azul", "won-n0": "on", "again": ""}, Play),
        ("open_sheet", None, {"newcomers": "Zoé, Noé"}, ClubSheet),
        ("open_table reterra", None, {"newcomers": "Zoé, Noé"}, ClubTable),
        ("plan_night", None, {"newcomers": "Zoé, Noé"}, Night),
        ("content", "new_deck", {"name": "Noël"}, ClubDeck),
        ("new_league", None, {"name": "Coupe"}, League),
    ],
)
def test_a_form_sent_twice_makes_one_thing(club, organiser, page, action, typed, model):
    address = page if page.startswith("/") else club.url(*page.split())
    data, count = opened(organiser, address, "submission") | typed, model.objects.count()
    first, second = (organiser.post(club.url(action) if action else address, data) for _ in range(2))
    assert (second.url, model.objects.count()) == (first.url, count + 1)


def test_a_result_sent_again_with_another_winner_is_asked_about(club, organiser):
    data = opened(organiser, club.url("record"), "submission") | {
        "other_title": "Azul",
        "name-n0": "Zoé",
        "name-n1": "Noé",
    }
    organiser.post(club.url("record"), data | {"won-n0": "on"})
    answer = organiser.post(club.url("record"), data | {"won-n1": "on"})
    assert (answer.status_code, club.plays.get().get_absolute_url() in answer.text) == (409, True)
    organiser.post(club.url("record"), data | {"won-n1": "on", "submission": "a-new-one"})
    assert club.plays.count() == 2


@pytest.mark.parametrize(
    ("page", "change", "stored"),
    [
        ("settings", {"is_public": "on"}, {"is_public": True}),
        ("edit_player", {"is_active": ""}, {"is_active": False}),
        ("title", {"lowest_wins": "on"}, {"lowest_wins": True}),
        ("league", {"renews": ""}, {"renews": False}),
        ("season", {"per_play": "2,5", "by_place": "10-6"}, {"per_play": 250, "by_place": [1000, 600]}),
    ],
)
def test_an_edit_keeps_a_colleagues_and_a_clash_shows_both(club, organiser, page, change, stored):
    title = record(club, "Zoé > Noé").title
    things = {"edit_player": player(club, "Zoé"), "title": title, "league": League.objects.get()}
    thing = (things | {"settings": club, "season": Season.objects.first()})[page]
    address = club.url(page) if thing is club else club.url(page, thing.pk)
    data = opened(organiser, address)
    organiser.post(address, data | change)
    organiser.post(address, data | {"name": "Premier"})
    answer = organiser.post(address, data | {"name": "Second"})
    assert re.findall(r'clash-value">(\w+)', answer.text) == ["Second", "Premier"]
    organiser.post(address, data | {"name": "Second"} | choosing(answer, "mine"))
    assert type(thing).objects.values("name", *stored).get(pk=thing.pk) == {"name": "Second", **stored}


def test_a_season_saved_twice_is_logged_once(club, organiser):
    address = club.url("season", Season.objects.get().pk)
    data = opened(organiser, address) | {"per_play": "2"}
    assert [organiser.post(address, data).status_code for _ in range(2)] == [302, 302]
    assert club.changes.count() == 1


def test_a_file_previewed_twice_is_kept_once(club):
    file = bg_export(bg_play("a", (1, "", True))).encode()
    assert [importing.preview_file(club, file, "club.json")[0] for _ in range(2)] == [club.uploads.get().pk] * 2


def test_two_people_name_a_column_each(club, organiser):
    sheet = sheets.start_club_sheet(club=club, players=[player(club, "Zoé"), player(club, "Noé")])
    address = club.url("columns", sheet.code)
    data = opened(organiser, address)
    for entry, name in zip(sheet.entries.all(), ("Léa", "Tom"), strict=True):
        organiser.post(address, data | {f"column-{entry.pk}": player(club, name).pk})
    assert [player.name for player in club.players.exclude(sheet_columns=None)] == ["Léa", "Tom"]


def test_two_people_edit_a_clubs_category(club, organiser):
    category = Category.objects.first()
    Category.objects.filter(pk=category.pk).update(listed=False, first_game=False)
    club.categories.create(category=category)
    address = club.url("category", category.pk)
    data = opened(organiser, address)
    for change in ({"name": "La nôtre"}, {"description": "Pour le jeudi."}):
        organiser.post(address, data | change)
    category.refresh_from_db()
    assert (category.name, category.description) == ("La nôtre", "Pour le jeudi.")


@pytest.fixture
def correction(club, organiser):
    """Posts changes to a form opened on Zoé 30, a guest 20 and Noé 10; `stored` gives the rows by place."""
    import_text(club, bg_export(bg_play("a", (1, "30", True), (99, "20", False), (2, "10", False))))
    play = club.plays.get()
    address = club.url("correct", play.pk)
    data, ids = opened(organiser, address), {name: player(club, name).pk for name in ("Zoé", "Noé")}

    def post(changes):
        return organiser.post(address, data | {key.format(**ids): value for key, value in changes.items()})

    post.stored = lambda: list(play.participations.values_list("player__name", "score"))
    return post


def test_two_corrections_of_different_scores_both_stand(correction):
    correction({"score-{Zoé}": "5"})
    correction({"score-{Noé}": "40"})
    assert correction.stored() == [("Noé", 40), (None, 20), ("Zoé", 5)]


def test_a_corrected_date_keeps_a_player_added_meanwhile(club, correction):
    correction({"name-n0": "Papi", "score-n0": "25"})
    correction({"day": "2024-03-10"})
    assert correction.stored() == [("Zoé", 30), ("Papi", 25), (None, 20), ("Noé", 10)]
    assert club.plays.get().day.day == 10


@pytest.mark.parametrize(("side", "winner"), [("mine", None), ("theirs", "Noé")])
def test_two_different_winners_clash_and_never_both_win(club, correction, side, winner):
    correction({"won-{Noé}": "on", "insist": ""})
    mine = {"won-s1": "on", "insist": ""}
    answer = correction(mine)
    assert ("Invité ★ 20" in answer.text, "Noé ★ 10" in answer.text) == (True, True)
    correction(mine | choosing(answer, side))
    seats = club.plays.get().participations
    assert (seats.get(won=True).player and "Noé", seats.count()) == (winner, 3)
