import html
import io
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from cards.buildings import codec, rules
from cards.buildings import services as building_services
from cards.buildings.card import Side
from cards.buildings.models import Building, Category
from cards.toolkit.refusals import Refusal
from scoring import notation
from scoring.models import Sheet
from scoring.notation import storage
from scoring.rules.pad import Pad
from scoring.sheets import ports, selectors, services
from tests.scoring.grids import EXPECTED, FORTY_ONE, card_of, grid_of, text_of

pytestmark = pytest.mark.django_db
RULEBOOK = {"segments": 4, "sources": 1, "relics": 9, "inhabitants": 4, "buildings": ["2", "3+5", ""], "junk": 2}


@pytest.fixture
def sheet():
    return services.start_sheet(names=["Zoé", "Noé"])


@pytest.fixture
def changes(monkeypatch):
    seen, tell_clubs = [], ports.clubs().sheet_changed

    def note(sheet, change, by):
        seen.append((change, [result.total for result in selectors.results(sheet=sheet)]))
        tell_clubs(sheet, change, by)

    monkeypatch.setattr(ports.clubs(), "sheet_changed", note)
    return seen


def holder(link):
    client = Client()
    client.get(link)
    return client


@pytest.fixture
def maker(sheet):
    return holder(sheet.edit_url())


def url(name, sheet, seat=None):
    return reverse(f"scoring:{name}", args=[sheet.code, *([] if seat is None else [sheet.entries.get(seat=seat).pk])])


def open_pad(client, sheet, query=""):
    """The pad's fields as a browser would post them back."""
    fields = {}
    for tag in re.findall(r'<input[^>]* name="p\d+-[^>]*>', client.get(url("pad", sheet) + query).text):
        value = re.search(r'value="(.*?)"', tag)
        fields.setdefault(re.search(r'name="(.*?)"', tag)[1], []).append(value[1] if value else "")
    return fields


def counts(sheet, seat, **values):
    return {f"p{sheet.entries.get(seat=seat).pk}-{name}": value for name, value in values.items()}


def enter(sheet, *communities):
    services.enter_columns(
        sheet=sheet, columns=dict(zip([e.pk for e in sheet.entries.all()], communities, strict=False))
    )


def totals(sheet):
    return [entry.total if entry.lines else None for entry in sheet.entries.all()]


def test_a_sheet_starts_with_or_without_names(client):
    response = client.post("/score/", {"count": 3, "name_1": " Zoé ", "name_4": "de trop", "way": "pad"}, follow=True)
    assert [str(column.entry) for column in response.context["columns"]] == ["Zoé", "Joueur 2", "Joueur 3"]
    assert "Zoé" in client.get("/score/").text
    assert "Zoé" not in Client().get("/score/").text


def test_a_refused_start_keeps_the_names(client):
    response = client.post("/score/", {"count": 5, "name_1": "Zoé", "name_2": "N\x00oé"})
    assert 'value="Zoé"' in response.text
    assert not Sheet.objects.exists()


def test_a_lone_grid_becomes_the_first_column_of_a_sheet(client):
    form = client.post("/score/grille/", {"grid": FORTY_ONE, "then": "sheet"}).context["form"]
    client.post("/score/", {"count": 2, "grid": form["grid"].value()})
    assert totals(Sheet.objects.get()) == [41, None]


def test_the_pad_and_the_grid_agree_on_the_rulebook_s_example(sheet, maker):
    maker.post(url("pad", sheet), open_pad(maker, sheet) | counts(sheet, 0, **RULEBOOK))
    page = maker.post(url("entry", sheet, 1), {"grid": FORTY_ONE}, follow=True)
    for result in selectors.results(sheet=sheet):
        assert {**result.lines, "total": result.total} == EXPECTED["forty-one.txt"]
        assert (result.building_count, result.rank) == (3, 1)
    assert "Zoé et Noé gagnent avec 41 points" in page.text
    assert "la victoire est partagée" in page.text


def test_a_tie_goes_to_the_most_buildings(sheet, client):
    enter(sheet, Pad(buildings=(6,)), Pad(buildings=(6, 0)))
    page = client.get(sheet.get_absolute_url()).text
    assert "Noé gagne avec 6 points" in page
    assert "2 bâtiments contre 1" in page


@pytest.mark.parametrize(
    ("field", "value"),
    [("sources", "8"), ("relics", "-1"), ("junk", "9" * 5000), ("segments", "\x00"), ("buildings", "2,5")],
)
def test_a_bad_count_names_its_player_and_loses_nothing(sheet, maker, field, value):
    fields = open_pad(maker, sheet) | counts(sheet, 0, inhabitants="17") | counts(sheet, 1, **{field: value})
    page = maker.post(url("pad", sheet), fields)
    assert [error.split(" · ")[0] for error in page.context["errors"]] == ["Noé"]
    assert 'value="17"' in page.text
    assert totals(sheet) == [None, None]


def test_a_column_switches_to_the_grid_and_back(sheet, maker):
    fields = open_pad(maker, sheet) | counts(sheet, 0, relics=5) | {"paint": sheet.entries.get(seat=1).pk}
    editor = maker.post(url("pad", sheet), fields).url
    assert maker.post(editor, {"grid": FORTY_ONE}).url == url("pad", sheet)
    maker.post(url("pad", sheet), open_pad(maker, sheet))
    assert totals(sheet) == [5, 41]

    by_hand = open_pad(maker, sheet, f"?compter={sheet.entries.get(seat=1).pk}")
    maker.post(url("pad", sheet), by_hand)
    assert sheet.entries.get(seat=1).community == notation.parse(FORTY_ONE)
    maker.post(url("pad", sheet), by_hand | counts(sheet, 1, junk=0))
    assert totals(sheet) == [5, 43]


def test_two_phones_never_overwrite_each_other_unawares(sheet, maker):
    stale = open_pad(maker, sheet)
    holder(sheet.entries.get(seat=1).invitation_url()).post(url("entry", sheet, 1), {"grid": FORTY_ONE, "seen": 0})
    maker.post(url("pad", sheet), stale | counts(sheet, 0, relics=5))
    assert totals(sheet) == [5, 41]

    warned = maker.post(url("entry", sheet, 1), {"grid": text_of("F@"), "seen": 0})
    assert "vient de changer ailleurs" in warned.text
    assert 'name="seen" value="1"' in warned.text
    warned = maker.post(url("pad", sheet), stale | counts(sheet, 1, relics=1))
    assert totals(sheet) == [5, 41]
    maker.post(url("pad", sheet), warned.context["columns"][1].form.data.dict())
    assert totals(sheet) == [5, 1]


def test_the_sheet_s_link_only_reads(sheet, client):
    page = client.get(sheet.get_absolute_url()).text
    assert not any(key in page for key in (sheet.key, *(entry.key for entry in sheet.entries.all())))
    for address in (url("pad", sheet), url("entry", sheet, 0), url("settings", sheet), url("delete", sheet)):
        assert client.post(address, {"grid": FORTY_ONE}).status_code == 403
    other = services.start_sheet(names=["", ""])
    assert client.get(reverse("scoring:unlock", args=[sheet.code, other.key])).status_code == 404


def test_a_player_s_link_opens_their_column_until_the_sheet_is_complete(sheet):
    noe = holder(sheet.entries.get(seat=1).invitation_url())
    assert noe.post(url("entry", sheet, 0), {"grid": FORTY_ONE}).status_code == 403
    noe.post(url("pad", sheet), open_pad(noe, sheet) | counts(sheet, 1, relics=3) | counts(sheet, 0, seen=0, junk=9))
    assert totals(sheet) == [None, 3]

    enter(sheet, Pad(relics=4))
    assert "seule la personne qui l’a créée" in noe.post(url("entry", sheet, 1), {"grid": FORTY_ONE}).text
    assert totals(sheet) == [4, 3]


def test_higher_apps_hear_of_each_change_once(sheet, maker, changes):
    enter(sheet, Pad(relics=1))
    enter(sheet, Pad(relics=1), Pad(relics=2))
    enter(sheet, Pad(relics=1), Pad(relics=2))
    enter(sheet, Pad(relics=3))
    enter(sheet, None)
    maker.post(url("delete", sheet))
    assert changes == [("completed", [1, 2]), ("corrected", [3, 2]), ("reopened", []), ("deleted", [])]


def test_buildings_that_compare_players_are_scored_across_the_sheet(sheet, client):
    card = card_of(rules.LargestSegment(bonus=5))
    enter(sheet, grid_of("H1 H1 H", card), Pad())
    assert totals(sheet) == [5, 0]
    assert "on suppose que les joueurs sans grille" in client.get(sheet.get_absolute_url()).text

    enter(sheet, grid_of("H1 H1 H", card), grid_of("A A A A"))
    assert totals(sheet) == [0, 0]
    assert "contre 4 au mieux" in client.get(sheet.get_absolute_url()).text


def test_a_saved_sheet_keeps_the_values_it_was_scored_with(sheet, maker):
    def set_points(points):
        Building.objects.filter(name="Pigeonnier").update(violet=codec.side_to_json(Side(rules.Fixed(points=points))))

    set_points(4)
    maker.post(url("entry", sheet, 0), {"grid": text_of("H1 H1", "1 = Pigeonnier violet")})
    set_points(90)
    maker.post(url("entry", sheet, 1), {"grid": text_of("H1 H1", "1 = Pigeonnier violet")})
    Category.objects.all().delete()
    Building.objects.all().delete()
    maker.post(url("entry", sheet, 0), {"grid": text_of("H1 H1 F@", "1 = Pigeonnier violet")})
    assert totals(sheet) == [5, 4]


def test_private_cards_serve_only_the_sheets_that_own_them(sheet):
    cards = Category.objects.first().cards()
    category = building_services.save_category(name="Du club", cards=cards)
    Building.objects.update(listed=False)
    owner = services.start_sheet(names=["", ""], categories=[category.pk])
    assert selectors.card_finder(sheet=owner)(cards[0].name, cards[0].colour) == cards[0]
    assert selectors.card_finder(sheet=sheet)(cards[0].name, cards[0].colour) is None


def test_an_online_game_s_sheet_cannot_be_corrected_and_ranks_leavers_last():
    players = [("Zoé", notation.parse(FORTY_ONE)), ("Noé", grid_of("Fx"))]
    sheet = services.create_finished_sheet(players=players, forfeits=[0])
    assert [(result.total, result.rank) for result in selectors.results(sheet=sheet)] == [(41, 2), (-1, 1)]
    assert holder(sheet.edit_url()).get(url("pad", sheet)).status_code == 403
    with pytest.raises(Refusal):
        enter(sheet, Pad())

    services.rename_player(sheet=sheet, seat=0, name="")
    assert "Joueur 1 a quitté la partie" in Client().get(sheet.get_absolute_url()).text


def test_players_are_renamed_moved_added_and_removed(sheet, maker):
    enter(sheet, Pad(relics=1), Pad(relics=2))
    zoe, noe = (entry.pk for entry in sheet.entries.all())
    fields = {"played_on": "2025-03-09", f"name_{zoe}": "Zoë", f"name_{noe}": "Noé", f"seat_{zoe}": 1, "seat_0": 3}
    assert "de 2 à 4 joueurs" in maker.post(url("settings", sheet), fields | {f"seat_{noe}": 0}).text
    maker.post(url("settings", sheet), fields | {f"seat_{noe}": 1, "name_0": "Lou"})
    assert [(str(e), e.total, e.rank) for e in sheet.entries.all()] == [
        ("Noé", 2, None),
        ("Zoë", 1, None),
        ("Lou", 0, None),
    ]


def test_a_waiting_sheet_polls_with_one_query(sheet, client, django_assert_num_queries):
    def poll():
        return client.get(sheet.get_absolute_url(), {"revision": 0}, headers={"HX-Request": "true"})

    with django_assert_num_queries(1):
        assert poll().status_code == 204
    enter(sheet, Pad(relics=1))
    assert poll().text.strip().startswith('<div id="sheet"')


def test_the_picture_takes_names_as_text(client):
    players = [('#panic("x") <b> 🎲', notation.parse(FORTY_ONE)), ("W" * 60, grid_of())]
    response = client.get(url("picture", services.create_finished_sheet(players=players)))
    picture = Image.open(io.BytesIO(response.content))
    assert (picture.format, picture.width) == ("PNG", 1080)
    assert response["Content-Disposition"].startswith("attachment")


def test_the_sheet_names_the_characters_that_its_picture_cannot_draw(client):
    for name, lacking in (("王明", ["王", "明"]), ("Zoé 🎲", [])):
        sheet = services.create_finished_sheet(players=[(name, grid_of()), ("Noé", grid_of())])
        page = client.get(sheet.get_absolute_url())
        assert page.context["lacking"] == lacking
        assert ("par des rectangles" in page.text and "<bdi>王 明</bdi>" in page.text) == bool(lacking)


def test_only_sheets_never_written_on_are_cleared_away(sheet):
    used, recent = services.start_sheet(names=["", ""]), services.start_sheet(names=["", ""])
    enter(used, Pad())
    Sheet.objects.exclude(pk=recent.pk).update(created_at=timezone.now() - timedelta(days=31))
    services.delete_blank_sheets()
    assert set(Sheet.objects.all()) == {used, recent}


def test_a_stored_column_stays_readable():
    assert storage.community_from_json({"format": 1, "pad": {"relics": 2, "buildings": [3]}}).score().total == 5
    stored = {"format": 1, "cells": text_of("H1 H1@"), "buildings": {"1": 6}}
    assert storage.community_from_json(stored) == grid_of("H1 H1@", 6)


def test_an_admin_finds_a_sheet_and_deleting_it_tells_higher_apps(sheet, admin_client, changes):
    assert "Zoé" in admin_client.get("/admin/scoring/sheet/", {"q": "Noé"}).text
    assert sheet.code in admin_client.get(f"/admin/scoring/sheet/{sheet.pk}/change/").text
    admin_client.post(f"/admin/scoring/sheet/{sheet.pk}/delete/", {"post": "yes"})
    assert changes == [("deleted", [])]


def test_a_lone_zero_is_no_building(sheet, maker):
    typed = counts(sheet, 0, relics=4, buildings="0") | counts(sheet, 1, relics=4)
    page = maker.post(url("pad", sheet), open_pad(maker, sheet) | typed, follow=True)
    assert [(result.building_count, result.rank) for result in selectors.results(sheet=sheet)] == [(0, 1), (0, 1)]
    assert "Zoé et Noé gagnent" in page.text


def test_a_game_stopped_before_any_move_has_no_winner(client):
    sheet = services.create_finished_sheet(players=[("Zoé", None), ("Noé", None)])
    assert selectors.results(sheet=sheet) == []
    assert "personne ne gagne" in client.get(sheet.get_absolute_url()).text


def test_a_finished_sheet_s_page_hears_of_corrections_erasures_and_its_deletion(sheet, client):
    def poll(page):
        address = html.unescape(re.search(r'id="poller"[^>]* data-url="(.*?)"', page.text)[1])
        return client.get(address, headers={"HX-Request": "true"})

    enter(sheet, Pad(relics=2), Pad(relics=1))
    page = client.get(sheet.get_absolute_url())
    assert poll(page).status_code == 204
    enter(sheet, Pad())
    assert "Noé gagne" in (page := poll(page)).text
    services.rename_player(sheet=sheet, seat=1, name="")
    assert "Joueur 2 gagne" in (page := poll(page)).text
    services.delete_sheet(sheet=sheet)
    assert "a été supprimée" in poll(page).text


def test_deleting_a_sheet_says_what_will_go(sheet, maker):
    enter(sheet, Pad(relics=17))
    assert f'href="{url("delete", sheet)}"' in maker.get(url("settings", sheet)).text
    assert "Zoé · 17" in maker.get(url("delete", sheet)).text
    assert totals(sheet) == [17, None]


def test_whoever_revokes_the_links_of_a_sheet_without_a_club_keeps_it(sheet, maker):
    other = holder(sheet.edit_url())
    maker.post(url("revoke", sheet))
    assert [client.get(url("pad", sheet)).status_code for client in (maker, other)] == [200, 403]
