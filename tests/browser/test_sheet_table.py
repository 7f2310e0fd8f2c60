"""A table's sheet on one phone and on several, and buildings in the admin."""

import io
from urllib.parse import urlsplit

from playwright.sync_api import expect
from pypdf import PdfReader

from cards.buildings import rules
from cards.buildings.models import Building
from scoring.sheets import services
from tests.browser.accessibility import assert_accessible
from tests.scoring.grids import FORTY_ONE, card_of, grid_of


def start(page, url, names, way):
    page.goto(f"{url}/score/")
    page.get_by_role("radio", name=str(len(names))).check()
    for number, name in enumerate(names, start=1):
        page.get_by_label(f"Joueur {number}").fill(name)
    assert_accessible(page)
    page.get_by_role("button", name=way).tap()
    page.wait_for_url("**/score/f/**")


def test_four_players_count_on_one_phone(new_page, live_server):
    page = new_page()
    start(page, live_server.url, ["Zoé", "Noé", "Lou", "Marie-Christine"], "Bloc rapide")
    page.get_by_label("Segments · Zoé").tap()
    page.keyboard.type("4\n4\n2\n\n1\n1\n0\n\n9\n9\n5\n\n4\n4\n1\n\n")
    page.get_by_label("Bâtiments · Noé").fill("10")
    for points in "235":
        page.get_by_label("Bâtiments · Zoé").last.fill(points)
    page.reload()
    for name in ("Zoé", "Noé"):
        page.get_by_label(f"Bric-à-brac · {name}").fill("2")
    expect(page.locator("[data-total]")).to_have_text(["41", "41", "12", "–"])
    assert_accessible(page)

    page.get_by_role("button", name="Grille · Marie-Christine").tap()
    page.get_by_role("gridcell").first.focus()
    page.keyboard.press("s")
    page.context.set_offline(True)
    page.get_by_role("button", name="Valider cette grille").tap()
    expect(page.locator("#caption")).to_contain_text("Pas de connexion")
    page.context.set_offline(False)
    page.get_by_role("button", name="Valider cette grille").tap()
    page.get_by_role("button", name="Voir le résultat").tap()

    expect(page.locator(".outcome")).to_contain_text("Zoé gagne avec 41 points")
    expect(page.locator(".outcome")).to_contain_text("3 bâtiments contre 1")
    assert_accessible(page)


def test_a_player_enters_on_their_own_phone(new_page, live_server):
    host, guest = new_page(color_scheme="dark"), new_page()
    start(host, live_server.url, ["Zoé", "Noé"], "Chacun sur son téléphone")
    assert_accessible(host)
    guest.goto(live_server.url + urlsplit(host.get_by_role("textbox", name="Lien pour Noé").input_value()).path)
    expect(guest.get_by_role("link", name="Grille · Zoé")).to_have_count(0)
    guest.get_by_role("link", name="Grille · Noé").tap()
    guest.get_by_text("Coller la grille").tap()
    guest.locator("#id_grid").fill(FORTY_ONE)
    guest.get_by_role("button", name="Valider cette grille").tap()

    expect(host.locator(".results [data-line=total] td")).to_have_text(["–", "41"])
    host.get_by_role("link", name="Bloc rapide").tap()
    host.get_by_label("Reliques · Zoé").fill("7")
    host.get_by_role("button", name="Voir le résultat").tap()

    expect(guest.locator(".outcome")).to_contain_text("Noé gagne")
    guest.get_by_role("button", name="Source entourée de ses").tap()
    expect(guest.locator(".spotlight")).to_have_attribute("data-lit", "18 19 26 27")
    assert_accessible(host)


def test_a_full_sheet_prints_on_one_page(new_page, live_server):
    grid = grid_of("H1 H1 H1 _ _ _ . .\n_ _ _ _ _ _ . .", card_of(rules.Fixed(points=3)))
    sheet = services.create_finished_sheet(players=[("Anne-Gaëlle de la Tour " * 2, grid)] * 4, title="Finale " * 11)
    page = new_page(desktop=True)
    page.goto(live_server.url + sheet.get_absolute_url())
    for paper in ("A4", "Letter"):
        (printed,) = PdfReader(io.BytesIO(page.pdf(format=paper, prefer_css_page_size=False))).pages
        assert "Habitants" in printed.extract_text()


def test_an_admin_enters_a_card_of_the_box(new_page, live_server, admin_client):
    # To follow the @import of Django's admin, axe writes a style element, which the site's policy forbids.
    page = new_page(desktop=True, bypass_csp=True)
    page.context.add_cookies(
        [{"name": "sessionid", "value": admin_client.cookies["sessionid"].value, "url": live_server.url}]
    )
    page.goto(f"{live_server.url}/admin/buildings/building/add/")
    page.locator("#id_name").fill("Observatoire")
    for cell in ("ligne 2, colonne 2", "ligne 3, colonne 2"):
        page.get_by_label(cell).check()
    violet = page.locator("[data-side=violet]")
    expect(violet.get_by_label("Points de bonus")).to_be_hidden()
    violet.get_by_label("Règle de score").select_option("on_edge")
    violet.get_by_label("Points de base").fill("2")
    violet.get_by_label("Points de bonus").fill("3")
    expect(violet.get_by_role("status")).to_have_text("2 points, et 3 de plus s’il touche le bord de votre communauté.")
    assert_accessible(page)
    page.locator("[name=_save]").first.click()

    expect(page.locator("#result_list")).to_contain_text("Observatoire")
    assert Building.objects.get(name="Observatoire").design().violet.rule == rules.OnEdge(points=2, bonus=3)
