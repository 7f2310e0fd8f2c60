import re
from importlib import import_module

import pytest
from django.apps import apps
from django.template.loader import render_to_string

from cards.buildings import rules, selectors, services
from cards.buildings.card import Colour, Side
from cards.buildings.forms import BuildingForm, CategoryForm
from cards.buildings.models import Building, Category
from cards.buildings.powers import Piece, Place, Power
from cards.buildings.side_form import KINDS, SideForm
from cards.buildings.starter_buildings import BUILDINGS, LINEUPS, starter_cards
from cards.toolkit.refusals import Refusal
from tests.cast import account, signed_in

pytestmark = pytest.mark.django_db
ADD = "/admin/buildings/building/add/"
SPORTS_GROUND = {
    "name": "Terrain de sport",
    "shape": ["1-1", "1-2", "2-2"],
    "supply_2": 3,
    "supply_3": 4,
    "supply_4": 5,
    "violet-kind": "fixed",
    "violet-points": 2,
    "violet-bonus": "ignored",
    "violet-power_piece": "relic",
    "violet-power_count": 1,
    "violet-power_place": "around_this_building",
    "violet-power_recipient": "owner",
    "violet-power_diagonals": "on",
    "violet-power_each_turn": "on",
    "orange-kind": "per_neighbour",
    "orange-points": 0,
    "orange-bonus": 2,
    "orange-target": "inhabitant",
}


def category_fields(cards):
    return {"name": "Maison", **{f"card_{n}": f"{card.key}:{card.colour}" for n, card in enumerate(cards, start=1)}}


def test_a_fresh_site_has_the_starter_content():
    assert set(selectors.all_designs()) == set(BUILDINGS)
    assert {c.name: set(c.cards()) for c in selectors.categories()} == {
        each.name: set(starter_cards(each)) for each in LINEUPS
    }
    assert selectors.categories()[0].first_game


def test_loading_again_keeps_an_admin_s_edits_and_deletions():
    Category.objects.all().delete()
    Building.objects.filter(name="Pigeonnier").delete()
    Building.objects.update(supply_2=1)
    services.load_starter_buildings()
    assert (Category.objects.count(), Building.objects.count(), Building.objects.filter(supply_2=1).count()) == (
        0,
        14,
        14,
    )


def test_an_admin_enters_a_card_without_code(admin_client):
    admin_client.post(ADD, SPORTS_GROUND)
    design = Building.objects.get(name="Terrain de sport").design()
    assert (str(design.shape), design.supply, design.unofficial) == ("##/.#", (3, 4, 5), False)
    power = Power(piece=Piece.RELIC, place=Place.AROUND_THIS_BUILDING, each_turn=True)
    assert design.violet == Side(rules.Fixed(points=2), power)
    assert design.orange == Side(rules.PerNeighbour(bonus=2, target=rules.Target.INHABITANT, diagonals=False))
    assert "2 points par habitant qui le touche par un côté." in admin_client.get("/admin/buildings/building/").text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "PIGEONNIER"}, "«\xa0Pigeonnier\xa0» existe déjà"),
        ({"name": "?!"}, "une lettre ou un chiffre"),
        ({"shape": []}, "Cochez 2, 3 ou 4 cases."),
        ({"shape": ["0-0", "1-1"]}, "se toucher par un côté"),
        ({"violet-power_piece": "junk"}, "ne va que chez les voisins"),
        ({"violet-power_place": "on_a_building"}, "Seuls les habitants"),
        ({"orange-bonus": ""}, "Ce champ est obligatoire"),
        ({"orange-limit": "9" * 30}, "inférieure ou égale à 64"),
    ],
)
def test_a_refused_building_says_why_and_stays_in_the_form(admin_client, change, message):
    page = admin_client.post(ADD, SPORTS_GROUND | change).text
    assert message in page
    assert '<option value="per_neighbour" selected>' in page
    assert Building.objects.count() == len(BUILDINGS)


def test_every_kind_of_rule_can_be_chosen():
    assert {kind for kind, _ in KINDS} == set(rules.RULE_KINDS)


def test_every_starter_side_goes_through_the_form_unchanged():
    for building in Building.objects.all():
        for colour in Colour:
            form = SideForm(SideForm.initial_of(getattr(building, colour)))
            assert form.is_valid(), form.errors
            assert form.side == getattr(building.design(), colour)


def test_a_building_in_a_category_keeps_its_size_and_cannot_be_deleted(admin_client):
    building = Category.objects.first().picks.last().building
    address = f"/admin/buildings/building/{building.pk}/change/"
    assert admin_client.get(address).text.count(" checked>") >= 4
    assert "garde ses 4 cases" in admin_client.post(address, SPORTS_GROUND).text
    with pytest.raises(Refusal, match="Retirez d’abord"):
        services.delete_building(building=building)


def test_a_category_needs_two_two_three_three_and_four_cells(admin_client):
    two, other_two, three, other_three, four = cards = Category.objects.first().cards()
    address = "/admin/buildings/category/add/"
    for wrong in ([two, other_two, three, other_three], [two, three, other_two, other_three, two]):
        assert "deux bâtiments de 2 cases" in admin_client.post(address, category_fields(wrong)).text
        with pytest.raises(Refusal, match="deux bâtiments de 2 cases"):
            services.save_category(name="Maison", cards=wrong)
    assert "choisi deux fois" in admin_client.post(address, category_fields([two, two, three, other_three, four])).text

    admin_client.post(address, category_fields(cards) | {"first_game": "on"})
    made = Category.objects.get(first_game=True)
    assert (made.name, made.cards()) == ("Maison", cards)
    assert f'value="{four.key}:{four.colour}" selected' in admin_client.get(f"{address[:-4]}{made.pk}/change/").text


def test_private_content_is_made_with_the_same_forms_and_offered_only_to_its_owner():
    building = BuildingForm(SPORTS_GROUND | {"name": "Pigeonnier"}, instance=Building(listed=False)).save()
    cards = list(Category.objects.first().cards())
    cards[2] = building.cards()[0]
    assert not CategoryForm(category_fields(cards)).is_valid()

    offered = selectors.buildings(owned_buildings=[building.pk])
    category = CategoryForm(category_fields(cards), instance=Category(listed=False), buildings=offered).save()
    assert category not in selectors.categories()
    assert category in selectors.categories(owned=[category.pk])
    assert cards[2] not in selectors.all_cards()
    assert cards[2] in selectors.all_cards(owned=[category.pk])
    page = render_to_string("buildings/_building_form.html", {"form": BuildingForm(instance=building)})
    assert "À chaque tour, dès le suivant, placez 1 jeton relique" in page


def test_a_sides_rows_do_not_take_the_sites_classes():
    """The site aligns `.number` to the right, labels included."""
    classes = " ".join(re.findall(r'class="side-row ([^"]*)"', str(BuildingForm())))
    assert set(classes.split()) == {"main", "side-number", "side-select", "side-checkbox"}


@pytest.fixture
def private():
    building = BuildingForm(SPORTS_GROUND | {"name": "Cabane secrète"}, instance=Building(listed=False)).save()
    cards = list(Category.objects.first().cards())
    cards[2] = building.cards()[0]
    return building, services.save_category(name="Choix secret", cards=cards)


def test_an_editor_neither_sees_nor_touches_private_content(private):
    editor, (building, category) = signed_in(account("edith", role="editor")), private
    shared = category.picks.first().building
    pages = [
        "building/",
        "building/?q=secr",
        f"building/?picks__category__id__exact={category.pk}",
        f"building/{shared.pk}/delete/",
        "category/",
        "category/add/",
        *(f"{row._meta.model_name}/{row.pk}/{page}/" for row in private for page in ("change", "delete", "history")),
    ]
    for page in pages:
        text = editor.get(f"/admin/buildings/{page}", follow=True).text
        assert ("Cabane secrète" in text, "Choix secret" in text) == (False, False), page
    assert shared.name not in editor.get(f"/admin/buildings/{pages[2]}").text
    editor.post(f"/admin/buildings/building/{building.pk}/change/", SPORTS_GROUND)
    editor.post(f"/admin/buildings/category/{category.pk}/delete/", {"post": "yes"})
    selection = {"action": "delete_selected", "_selected_action": category.pk, "post": "yes"}
    editor.post("/admin/buildings/category/", selection)
    assert "Cabane secrète" in [card.name for card in Category.objects.get(pk=category.pk).cards()]

    Category.objects.filter(listed=True).delete()
    assert "Choix secret" not in editor.post(f"/admin/buildings/building/{shared.pk}/change/", SPORTS_GROUND).text
    assert "choix privé" in editor.get(f"/admin/buildings/building/{shared.pk}/delete/").text


def test_a_private_category_is_never_the_sites_first_game(admin_client, private):
    category, first = private[1], Category.objects.get(first_game=True)
    fields = category_fields(category.cards()) | {"first_game": "on"}
    assert admin_client.post(f"/admin/buildings/category/{category.pk}/change/", fields).status_code == 302
    assert Category.objects.get(first_game=True) == first

    Category.objects.update(first_game=False)
    Category.objects.filter(pk=category.pk).update(first_game=True)
    import_module("cards.buildings.migrations.0002_first_game_is_the_sites").take_back_first_game(apps, None)
    assert Category.objects.get(first_game=True) == first


def test_deleting_a_category_names_its_cards_in_french(admin_client):
    page = admin_client.get(f"/admin/buildings/category/{Category.objects.first().pk}/delete/").text
    assert "Cartes d’une catégorie" in page
