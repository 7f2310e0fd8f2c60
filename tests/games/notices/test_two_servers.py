import time
from urllib.parse import urljoin

import requests

from tests.api_players import accepted
from tests.games.notices.post_office import MailServer, links_in
from tests.server import RealServer

TABLES = 8


def arrivals(smtp, count):
    for _tenth in range(600):
        if len(smtp.inbox) >= count:
            break
        time.sleep(0.1)
    return smtp.collect()


def submit(browser, page, action=None, **fields):
    browser.get(page)
    browser.post(action or page, {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields}).raise_for_status()


def test_two_servers_on_one_database_announce_each_turn_once(tmp_path):
    with MailServer() as smtp, requests.Session() as browser:
        browser.trust_env = False
        mail = {"TABLEE_SMTP_HOST": "127.0.0.1", "TABLEE_SMTP_PORT": str(smtp.port), "TABLEE_SMTP_SECURITY": "none"}
        with RealServer(tmp_path, **mail) as first, RealServer(tmp_path, **mail) as second:
            submit(browser, f"{first.url}/avis/", f"{second.url}/avis/e-mail/", address="zoe@example.org")
            [confirmation] = arrivals(smtp, 1)
            submit(browser, links_in(confirmation)[0])
            for _table in range(TABLES):
                host = accepted(f"{first.url}/api/v1/games/", {"game": "reterra", "name": "Zoé", "pace": "async"})
                table = f"{second.url}/api/v1/games/{host['code']}/"
                for seat in (host, accepted(f"{table}seats/", {"name": "Noé"})):
                    browser.get(urljoin(first.url, seat["link"])).raise_for_status()
                accepted(f"{table}start/", {}, token=host["token"])
            subjects = [notice["Subject"] for notice in arrivals(smtp, TABLES)]
            # Long enough for each server to look at the queue again.
            time.sleep(4)
    assert len(subjects) == len(set(subjects)) == TABLES
    assert smtp.inbox == []
    assert not any("Traceback" in server.log.read_text() for server in (first, second))
