from playwright.sync_api import expect

from config.backups.restoring import check_backup
from tests.browser.accessibility import assert_accessible


def test_the_api_reference_is_readable_and_can_be_tried(live_server, new_page):
    page = new_page(color_scheme="dark")
    page.goto(f"{live_server.url}/api/v1/docs/")
    entries = page.locator(".opblock", has=page.locator('[data-path="/api/v1/livre-dor/"]'))
    expect(entries).to_be_visible()
    assert_accessible(page)
    entries.locator(".opblock-summary-control").click()
    entries.get_by_role("button", name="Try it out").click()
    entries.get_by_role("button", name="Execute").click()
    expect(entries.locator(".live-responses-table")).to_contain_text('"count": 0')


def test_an_administrator_downloads_a_backup(live_server, new_page, admin_client):
    page = new_page()
    page.context.add_cookies([{"name": "sessionid", "value": admin_client.session.session_key, "url": live_server.url}])
    page.goto(f"{live_server.url}/admin/")
    page.get_by_role("link", name="Sauvegardes").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Télécharger une sauvegarde").click()
    assert check_backup(download.value.path()).tables["accounts_user"]["rows"] == 1
    page.goto(page.url)
    assert_accessible(page)
