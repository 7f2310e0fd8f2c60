import time

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible


def test_an_administrator_names_the_site_and_learns_that_a_clock_is_wrong(
    new_page, live_server, admin_client, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    page = new_page(base_url=live_server.url)
    page.context.add_cookies(
        [{"name": "sessionid", "value": admin_client.cookies["sessionid"].value, "url": live_server.url}]
    )
    page.goto("/admin/reglages/")
    assert_accessible(page)
    page.get_by_label("Nom du site").fill("Les Plumes et les Pions de Saint-Éloi")
    page.get_by_role("button", name="Enregistrer").click()
    expect(page.locator("#check-clock small")).to_have_text("Tout va bien")
    assert_accessible(page)

    page.clock.set_system_time(time.time() + 600)
    page.reload()
    expect(page.locator("#check-clock small")).to_have_text("À vérifier")
    expect(page.get_by_text("plus d’une minute d’écart")).to_be_visible()
    page.goto("/confidentialite/")
    assert_accessible(page)
