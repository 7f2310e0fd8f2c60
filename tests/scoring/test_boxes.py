"""« Ma boîte »: entering cards, and finding them again."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from cards.buildings import rules
from cards.buildings import selectors as buildings
from cards.buildings.card import Card, Colour
from cards.buildings.starter_buildings import BUILDINGS
from games.livre_dor.services.accounts import delete_account
from scoring.boxes import access, terrains
from scoring.boxes import services as boxes
from scoring.boxes.selectors import personal_data
from scoring.models import Box, Sheet
from scoring.notation.text import finder, parse, to_text
from scoring.rules.pad import Built, Pad
from scoring.views.card_forms import CardForm, mark_of
from tests.cast import account, signed_in
from tests.scoring.boxes import FIELD, FIVE, TOWER, WELL, Page, typed
from tests.scoring.grids import grid_of, text_of
from tests.scoring.test_sheets import enter, holder, totals, url

pytestmark = pytest.mark.django_db
BOX = "/score/boite/"
BETTER_TOWER = replace(TOWER, rule=rules.OnEdge(points=2, bonus=6))


def start(client, **fields):
    """A sheet from the first page's own form."""
    form = Page(client.get("/score/")).fields | {"count": 2, "name_1": "Zoé", "name_2": "Noé"}
    client.post("/score/", form | fields)
    return Sheet.objects.latest("pk")


def put_in_play(client, sheet, fields):
    response = client.post(url("in_play", sheet), Page(client.get(url("in_play", sheet))).fields | fields)
    sheet.refresh_from_db()
    return response


@pytest.fixture
def sheet(client):
    sheet = start(client)
    put_in_play(client, sheet, typed(*FIVE))
    return sheet


def test_cards_entered_without_an_account_come_back_on_that_device_alone(client, sheet):
    assert sheet.in_play == FIVE
    del client.cookies["sessionid"]
    assert start(client).in_play == FIVE
    assert start(client, with_cards="").in_play == ()
    assert start(Client()).in_play == ()
    assert client.cookies[access.COOKIE]["max-age"] == 400 * 24 * 3600


def test_one_tap_starts_a_sheet_with_the_last_players_and_cards(client, sheet):
    assert f'name="again" value="{sheet.code}"' in client.get("/score/").text
    response = client.post("/score/", {"again": sheet.code})
    again = Sheet.objects.latest("pk")
    assert response.url == url("pad", again) != url("pad", sheet)
    assert ([entry.name for entry in again.entries.all()], again.in_play) == (["Zoé", "Noé"], FIVE)
    assert "supprimée" in client.post("/score/", {"again": "autre"}, follow=True).text


@pytest.mark.parametrize(
    "rule", dict.fromkeys(side.rule for design in BUILDINGS for side in (design.violet, design.orange)), ids=str
)
def test_the_form_gives_back_the_card_that_it_shows(rule):
    card = Card.typed_in("Essai", Colour.ORANGE, rule)
    form = CardForm(typed(card), prefix="c1", stored=None, nicknames=set())
    assert form.is_valid()
    assert form.card == card


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"c2-name": "3", "c2-points": "3"}, "écrivez le nom"),
        ({"c2-name": "3 # Gare", "c2-points": "3"}, "écrivez le nom"),
        ({"c2-name": "Gare"}, "combien vaut"),
        ({"c2-name": "Gare", "c2-points": "1", "c2-bonus": "2"}, "quand ce bonus"),
        ({"c2-name": "Gare", "c2-points": "2", "c2-condition": "per_copy"}, "combien de plus"),
        ({"c2-name": "Gare", "c2-points": "100"}, "99"),
        ({"c2-name": "TOUR", "c2-points": "1", "c2-colour": "orange"}, "en jeu deux fois"),
    ],
)
def test_a_faulty_card_is_named_and_nothing_typed_is_lost(client, fields, fault):
    sheet = start(client)
    response = put_in_play(client, sheet, typed(TOWER) | fields)
    assert fault in response.text
    assert Page(response).fields["c1-name"] == ["Tour"]
    assert (sheet.in_play, Box.objects.count()) == ((), 0)


def test_editing_the_box_changes_no_sheet_but_serves_the_next(client, sheet):
    enter(sheet, Pad(built=(Built(TOWER, (1, 0)),)), grid_of("H1 H1", TOWER))
    page = Page(client.get(BOX)).fields
    prefix = {values[0]: name.removesuffix("-name") for name, values in page.items() if name.endswith("-name")}
    client.post(BOX, page | {f"{prefix['Tour']}-bonus": 6, f"{prefix['Stade']}-remove": "on"})

    enter(sheet, Pad(relics=1, built=(Built(TOWER, (1, 0)),)))
    assert (totals(sheet), Sheet.objects.get().in_play) == ([8, 5], FIVE)
    client.post("/score/", {"again": sheet.code})
    assert Sheet.objects.latest("pk").in_play == (BETTER_TOWER, *FIVE[1:])
    assert start(client).in_play == (BETTER_TOWER, *FIVE[2:])


def test_correcting_a_card_on_its_sheet_recounts_pads_and_grids(client, sheet):
    enter(sheet, Pad(built=(Built(TOWER, (1, 0)),)), grid_of("H1 H1", TOWER))
    assert "recompte ses points" in client.get(url("in_play", sheet)).text
    put_in_play(client, sheet, {"c1-bonus": 6})
    assert totals(sheet) == [10, 8]
    assert BETTER_TOWER in Box.objects.get().own_cards

    put_in_play(client, sheet, {"c1-name": "Donjon"})
    assert [built.card.name for built in sheet.entries.first().community.built] == ["Donjon"]
    put_in_play(client, sheet, {"c1-condition": "per_inhabitant_on"})
    assert totals(sheet) == [4, 2]
    assert "complétez le bloc rapide" in client.get(sheet.get_absolute_url()).text


def test_cards_with_no_name_are_named_apart_and_follow_their_figures(client):
    sheet = start(client)
    put_in_play(client, sheet, typed(*(replace(card, name="") for card in (TOWER, FIELD, FIELD, WELL))))
    assert [card.name for card in sheet.in_play] == ["Au bord 2+3", "Vaut 4", "Vaut 4 (2)", "Case d’eau autour 1+2"]
    enter(sheet, Pad(built=(Built(sheet.in_play[0], (1,)),)), grid_of("H1 H1", sheet.in_play[0]))
    put_in_play(client, sheet, {"c1-bonus": -1, "c5-points": 4})
    assert [card.name for card in sheet.in_play[::2]] == ["Au bord 2−1", "Vaut 4 (2)", "Vaut 4 (3)"]
    assert totals(sheet) == [1, 1]
    for card in sheet.in_play:
        grid = grid_of("H1 H1", card)
        assert parse(to_text(grid), finder(sheet.in_play)) == grid


def test_a_card_taken_out_of_play_stays_where_it_was_counted(client, sheet):
    enter(sheet, Pad(built=(Built(FIELD, (0,)),)))
    put_in_play(client, sheet, {"c2-remove": "on"})
    assert (len(sheet.in_play), totals(sheet)) == (4, [4, None])
    assert "Stade · Zoé" in Page(client.get(url("pad", sheet))).named


def test_two_phones_keep_each_other_s_cards_and_choose_between_two_versions(client):
    sheet = start(client)
    other = holder(sheet.edit_url())
    opened = Page(other.get(url("in_play", sheet))).fields
    put_in_play(client, sheet, typed(TOWER))
    question = other.post(url("in_play", sheet), opened | typed(FIELD, WELL))
    assert "choisissez quoi garder" in question.text

    (choice,) = [form.clash.name for form in question.context["forms"] if form.clash]
    other.post(url("in_play", sheet), Page(question).fields | {choice: "theirs"})
    assert Sheet.objects.get().in_play == (TOWER, WELL)


def test_past_games_and_known_cards_are_offered_before_the_site_s(client, sheet):
    ours = buildings.all_cards()[0]
    second = start(client, with_cards="")
    put_in_play(client, second, {"c1-known": mark_of(WELL), "c2-known": mark_of(ours)})
    assert second.in_play == (WELL, ours)

    third = start(client, with_cards="")
    page = client.get(url("in_play", third))
    assert [lineup.cards for lineup in page.context["lineups"].values()] == [(WELL, ours), FIVE]
    assert page.text.index("Tour (face violette)") < page.text.index("Cartes non officielles")
    client.post(url("in_play", third), {"lineup": mark_of(*FIVE)})
    assert Sheet.objects.get(pk=third.pk).in_play == FIVE


def test_a_lone_grid_knows_the_visitor_s_own_cards(client, sheet):
    grid = {"grid": text_of("H1 H1", "1 = Tour violet")}
    assert client.get("/score/grille/").text.count("data-card=") == 5
    assert client.post("/score/grille/verdict/", grid).json()["total"] == "5"
    assert Client().post("/score/grille/verdict/", grid).json()["faults"]
    client.post("/score/", Page(client.post("/score/grille/", grid | {"then": "sheet"})).fields)
    kept = Sheet.objects.latest("pk")
    assert (kept.in_play, totals(kept)[0]) == (FIVE, 5)


def test_a_link_lets_others_copy_a_box_and_not_change_it(sheet):
    box, friend = Box.objects.get(), Client()
    friend.post(BOX, typed(BETTER_TOWER))
    link = reverse("scoring:shared_box", args=[box.code])
    assert "et 3 de plus" in friend.get(link).text
    assert friend.post(link, typed(BETTER_TOWER)).status_code == 403
    assert "garde ses propres valeurs" in friend.post(f"{link}copier/", follow=True).text
    assert start(friend).in_play == (BETTER_TOWER, *FIVE[1:])
    assert set(Box.objects.get(pk=box.pk).own_cards) == set(FIVE)


@pytest.mark.parametrize("has_a_box", [False, True])
def test_signing_in_moves_the_device_s_box_to_the_account(client, sheet, has_a_box, rf):
    user, request = account("lou"), rf.get("/")
    if has_a_box:
        Box.objects.create(owner=user)
    request.COOKIES[access.COOKIE] = client.cookies[access.COOKIE].value
    boxes.adopt_device_box(request, user)
    assert start(signed_in(user)).in_play == FIVE
    assert start(client).in_play == ()
    assert {"name": "Stade", "side": "violet", "rule": "4 points."} in personal_data(user)["cards"]
    delete_account(user=user)
    assert not Box.objects.exists()
    assert Sheet.objects.get(pk=sheet.pk).in_play == FIVE


def test_a_full_box_refuses_a_card_but_the_sheet_takes_it(client, sheet, monkeypatch):
    monkeypatch.setattr(boxes, "MAX_CARDS", 5)
    station = Card.typed_in("Gare", Colour.VIOLET, rules.Fixed(points=1))
    assert "5 cartes au plus" in client.post(BOX, typed(station)).text
    put_in_play(client, sheet, {"c2-name": "Gare", "c2-points": 1})
    assert station in sheet.in_play
    assert "que sur cette feuille" in client.get(sheet.get_absolute_url()).text


def test_learned_terrains_serve_the_sheet_then_the_box_until_forgotten(client, sheet):
    guest = Client().get("/score/").wsgi_request
    terrains.keep(guest, sheet, [{"F": 1}])
    assert terrains.known(Client().get("/score/").wsgi_request, Sheet.objects.get()) == [{"F": 1}]
    assert terrains.known(Client().get("/score/").wsgi_request, start(client)) == [{"F": 1}]
    client.post(BOX, {"forget_terrains": 1})
    assert terrains.known(client.get("/score/").wsgi_request, start(client)) is None


def test_only_a_device_s_box_is_deleted_once_forgotten():
    old = timezone.now() - timedelta(days=401)
    Box.objects.create(used_at=old)
    kept = [Box(), Box(used_at=old, is_personal=False), Box(used_at=old, owner=account("lou"))]
    Box.objects.bulk_create(kept)
    boxes.delete_forgotten_boxes()
    assert {box.code for box in Box.objects.all()} == {box.code for box in kept}
