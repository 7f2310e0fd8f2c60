import re
import sys
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import expect

from cards.toolkit.links import qr_code
from tests.browser.demots_pages import awaited, decide, expect_closed
from tests.server import RealServer

# As `make run HOST=0.0.0.0`, on a machine whose address on the Wi-Fi would be 127.0.0.2.
ON_A_NETWORK = """
import sys
from config import cli, environment
environment.network_addresses = lambda: ["127.0.0.2"]
sys.argv += ["--host", "0.0.0.0"]
cli.main()
"""
ROOT = Path(__file__).resolve().parents[2]
NAMES = ["Zoé", "Noé", "Mamie"]
MOST_LOOKS = 5000


def assert_shows_qr_code_of(page, link):
    expect(page.locator("svg.qr path").last).to_have_attribute("d", re.findall(r' d="([^"]+)"', qr_code(link))[-1])


def test_three_phones_join_from_the_qr_code_of_a_host_at_localhost_and_finish_a_game(new_page, tmp_path):
    with RealServer(tmp_path, empty=False, program=[sys.executable, "-c", ON_A_NETWORK], PYTHONPATH=str(ROOT)) as site:
        host = new_page(desktop=True, reduced_motion="reduce")
        host.goto(f"http://localhost:{site.port}/nouvelle-table/demots/")
        host.get_by_label("Votre prénom ou surnom").fill("Hôte")
        host.get_by_label("J’anime sans jouer").check()
        host.get_by_text("Réglages de la partie").click()
        host.select_option("[name=live_seconds]", "0")
        host.get_by_role("button", name="Ouvrir la table").click()
        link = host.locator("#table-link").input_value()
        assert link.startswith(f"http://127.0.0.2:{site.port}/t/")
        assert_shows_qr_code_of(host, link)
        expect(host.get_by_text("make run")).to_have_count(0)

        phones = [new_page(reduced_motion="reduce") for _name in NAMES]
        for phone, name in zip(phones, NAMES, strict=True):
            phone.goto(link)
            phone.get_by_label("Votre prénom ou surnom").fill(name)
            phone.get_by_role("button", name="Prendre place").click()
            expect(host.locator(".seat-list")).to_contain_text(name)
        host.get_by_role("button", name="Commencer la partie").click()

        for page in islice(cycle(phones), MOST_LOOKS):
            if page.locator(".podium").count():
                break
            if decision := awaited(page):
                decide(page, "Écrit sur le Wi-Fi du club")
                expect_closed(page, decision)
        for page in (host, *phones):
            expect(page.locator(".podium")).to_be_visible()
