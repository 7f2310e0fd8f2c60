"""The pad and the grid editor of a sheet that has cards in play."""

from dataclasses import replace

import pytest

from cards.buildings import rules
from scoring.rules.pad import Built, Pad
from scoring.sheets import services
from tests.scoring.boxes import FIELD, FIVE, MARKET, TOWER, Page
from tests.scoring.grids import grid_of, text_of
from tests.scoring.test_sheets import counts, enter, holder, totals, url

pytestmark = pytest.mark.django_db
ZOE = {
    "Tour · Zoé": 2,
    "Tour, dont au bord · Zoé": 1,
    "Puits · Zoé": 2,
    "Puits, cases d’eau autour de chacun · Zoé": ["3", ""],
    "Marché · Zoé": 1,
    "Moulin · Zoé": 1,
    "cases du plus grand segment · Zoé": 9,
}
NOE = {"Marché · Noé": 2, "cases du plus grand segment · Noé": 8}


@pytest.fixture
def sheet():
    return services.start_sheet(names=["Zoé", "Noé"], in_play=FIVE)


@pytest.fixture
def maker(sheet):
    return holder(sheet.edit_url())


def pad(client, sheet, query=""):
    return Page(client.get(url("pad", sheet) + query))


def test_the_pad_works_out_every_building_without_javascript(sheet, maker):
    fields = pad(maker, sheet).filled(ZOE | NOE)
    running = maker.post(url("pad_totals", sheet), fields).json()
    assert list(running["totals"].values()) == ["27", "10"]
    assert sorted(running["points"].values()) == ["10 points", "3 points", "7 points", "8 points", "9 points"]

    page = maker.post(url("pad", sheet), fields, follow=True)
    assert totals(sheet) == [27, 10]
    assert "contre 8 au mieux" in page.text
    assert not page.context["view"].notices


def test_a_pad_posted_back_untouched_writes_nothing(sheet, maker):
    maker.post(url("pad", sheet), pad(maker, sheet).filled(ZOE))
    maker.post(url("pad", sheet), pad(maker, sheet).fields)
    assert [entry.revision for entry in sheet.entries.all()] == [1, 0]


def test_each_player_counts_on_their_own_phone(sheet):
    phones = [holder(entry.invitation_url()) for entry in sheet.entries.all()]
    pages = [pad(phone, sheet) for phone in phones]
    first = phones[0].post(url("pad", sheet), pages[0].filled(ZOE), follow=True)
    assert totals(sheet) == [29, None]
    assert "on suppose" in first.text
    phones[1].post(url("pad", sheet), pages[1].filled(NOE))
    assert totals(sheet) == [27, 10]


def test_two_corrections_of_one_column_merge_or_ask(sheet, maker):
    maker.post(url("pad", sheet), pad(maker, sheet).filled(ZOE))
    page = pad(maker, sheet)
    maker.post(url("pad", sheet), page.filled({"Stade · Zoé": 1}))
    maker.post(url("pad", sheet), page.filled({"Tour, dont au bord · Zoé": 2}))
    assert totals(sheet) == [29 + 4 + 3, None]
    question = maker.post(url("pad", sheet), page.filled({"Stade · Zoé": 3}))
    assert "Stade : 3" in question.text.replace("\u00a0", " ")
    assert totals(sheet) == [36, None]


def test_a_script_s_six_lines_leave_the_cards_as_they_are(sheet, maker):
    enter(sheet, Pad(built=(Built(FIELD, (0,)),)))
    maker.post(url("pad", sheet), counts(sheet, 0, seen=1, relics=2) | counts(sheet, 1, seen=0, buildings=["2", "3"]))
    assert totals(sheet) == [6, 5]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"Tour, dont au bord · Zoé": 3}, "plus qu’il n’y a d’exemplaires"),
        ({"Puits, cases d’eau autour de chacun · Zoé": ["1", "1", "1"]}, "plus qu’il n’y a d’exemplaires"),
        ({"Puits, cases d’eau autour de chacun · Zoé": ["15"]}, "de 0 à 14"),
        ({"cases du plus grand segment · Zoé": ""}, "il faut ce nombre"),
        ({"Stade · Zoé": 10}, "au plus 15 bâtiments"),
        ({"Stade · Zoé": "deux"}, "de 0 à 15"),
    ],
)
def test_an_impossible_count_is_named_and_kept(sheet, maker, changes, fault):
    page = pad(maker, sheet)
    refused = maker.post(url("pad", sheet), page.filled(ZOE | changes))
    assert fault in refused.text
    assert Page(refused).fields[page.named["Tour · Zoé"]] == ["2"]
    assert totals(sheet) == [None, None]


def test_counts_typed_under_other_cards_are_shown_again_before_they_are_saved(sheet, maker):
    page = pad(maker, sheet)
    services.set_cards(sheet=sheet, cards=[replace(TOWER, rule=rules.PerInhabitantOn(points=2)), *FIVE[1:]])
    again = maker.post(url("pad", sheet), page.filled(ZOE))
    assert "viennent de changer" in again.text
    assert totals(sheet) == [None, None]
    maker.post(url("pad", sheet), Page(again).fields)
    assert totals(sheet) == [26, None]


@pytest.mark.parametrize("before", ["[", "[]", '{"largest": {}}', '{"x": [[1]], "largest": [1]}'])
def test_a_damaged_starting_point_is_no_error(sheet, maker, before):
    enter(sheet, Pad(relics=1))
    fields = pad(maker, sheet).filled(ZOE) | counts(sheet, 0, before_cards=before)
    assert maker.post(url("pad", sheet), fields).status_code in (200, 302)


def test_the_grid_editor_offers_the_cards_in_play_in_any_shape(sheet, maker):
    assert maker.get(url("entry", sheet, 0)).text.count("data-card=") == 5
    page = maker.post(url("entry", sheet, 0), {"grid": text_of("H1 H1 H1", "1 = tour violette")}, follow=True)
    assert (totals(sheet), page.context["view"].notices) == ([5, None], [])


def test_a_grid_counted_by_hand_keeps_its_cards(sheet, maker):
    enter(sheet, grid_of("H1 H1 A2 A2", TOWER, MARKET))
    page = pad(maker, sheet, f"?compter={sheet.entries.first().pk}")
    shown = [page.fields[page.named[f"{line} · Zoé"]] for line in ("Tour", "Tour, dont au bord", "Marché", "Stade")]
    assert shown == [["1"], ["1"], ["1"], [""]]
