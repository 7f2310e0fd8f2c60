import pytest
from django.urls import reverse
from playwright.sync_api import expect

from cards.boards.starter_town import STARTER_TOWN
from cards.boards.town import Town
from cards.models import Board
from tests.browser.accessibility import assert_accessible


@pytest.fixture
def open_copy(new_page, live_server, admin_client):
    def opened(**options):
        page = new_page(**options)
        cookies = admin_client.cookies.items()
        page.context.add_cookies([{"name": name, "value": c.value, "url": live_server.url} for name, c in cookies])
        page.goto(live_server.url + reverse("admin:cards_board_changelist"))
        page.get_by_role("link", name="Copier ce plateau").click()
        return page

    return opened


def handle(page, square):
    return page.locator(f'[data-place="square:{square}"]')


def save(page):
    page.get_by_role("button", name="Enregistrer", exact=True).click()


def saved_copy(page):
    save(page)
    expect(page.get_by_text("est enregistré")).to_be_visible()
    return Town.from_json(Board.objects.get(is_default=False).layout)


def test_a_volunteer_makes_the_board_of_their_village(open_copy):
    page = open_copy(desktop=True)
    name = page.get_by_label("Boulevard du Crime")
    name.fill("Rue du Lavoir")
    expect(page.locator("#drawing > svg").first).to_contain_text("Lavoir")
    expect(name).to_be_focused()

    handle(page, "crime-2").click()
    page.get_by_role("radio", name="SURPRISE").check()
    expect(page.get_by_role("button", name="Annuler le dernier changement")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Sur le dessin").nth(1).click()
    handle(page, "incipit-1").click()
    expect(page.locator("#verdict")).to_contain_text("tournent en rond")
    save(page)
    expect(page.locator("#verdict")).to_contain_text("n’a pas été enregistré")
    page.get_by_label("et aussi à").first.select_option("")
    expect(page.locator("#verdict")).to_contain_text("jouable")

    handle(page, "songes-3").hover()
    page.mouse.down()
    box = handle(page, "songes-3").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"], steps=4)
    page.mouse.up()
    expect(page.get_by_label("Case ou rue à modifier")).to_have_value("square:songes-3")

    town = saved_copy(page)
    assert (town.street["crime"].name, town.square["crime-2"].kind) == ("Rue du Lavoir", "surprise")
    assert STARTER_TOWN.square["songes-3"].y - town.square["songes-3"].y == pytest.approx(20, abs=4)


def test_a_street_is_opened_from_a_phone(open_copy):
    page = open_copy(color_scheme="dark")
    handle(page, "dernier-mot-4").tap()
    page.get_by_role("button", name="Ouvrir une rue ici").tap()
    page.get_by_label("Rue Nouvelle").fill("Venelle des Lilas")
    assert_accessible(page)
    assert saved_copy(page).streets[-1].name == "Venelle des Lilas"


def test_two_phones_rename_the_same_street(open_copy):
    anne, bob = open_copy(), open_copy()
    for page in (anne, bob):
        page.goto(page.url.replace("add/?copy=", "") + "/change/")
    anne.get_by_label("Boulevard du Crime").fill("Rue du Lavoir")
    anne.get_by_label("Allée des Songes").fill("Allée des Tilleuls")
    save(anne)
    expect(anne.get_by_text("est enregistré")).to_be_visible()
    bob.get_by_label("Boulevard du Crime").fill("Rue du Moulin")
    save(bob)
    expect(bob.locator(".clash")).to_contain_text("Rue du Lavoir")
    assert_accessible(bob)
    bob.get_by_label("La vôtre").check()
    bob.get_by_role("button", name="Enregistrer avec ces choix").click()
    expect(bob.get_by_text("est enregistré")).to_be_visible()
    streets = Town.from_json(Board.objects.get().layout).street
    assert (streets["crime"].name, streets["songes"].name) == ("Rue du Moulin", "Allée des Tilleuls")
