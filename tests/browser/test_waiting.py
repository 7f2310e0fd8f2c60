import pytest
from playwright.sync_api import expect

from tests.cards.toolkit.test_waiting import SITE
from tests.server import RealServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RealServer(tmp_path_factory.mktemp("site"), **SITE) as server:
        yield server


def test_without_javascript_the_waiting_page_ends_in_the_download(new_page, server, tmp_path):
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/gated/livret.pdf?folder={tmp_path}", referer=f"{server.url}/credits/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Votre fichier se prépare")
    with page.expect_download(timeout=90_000) as download:
        (tmp_path / "gate").touch()
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == ("livret.pdf", b"livret.pdf")
    expect(page.get_by_role("heading", level=1)).to_have_text("Votre fichier est prêt")
    page.set_viewport_size({"width": 1280, "height": 600})
    page.get_by_role("link", name="Retour").click()
    expect(page).to_have_url(f"{server.url}/credits/")
