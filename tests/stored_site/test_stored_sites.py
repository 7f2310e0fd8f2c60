"""Every version opens the site that each earlier one stored here, and finishes its games."""

import html
import json
import re
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

import pytest

from cards.starter.art.deck import starter_images
from cards.starter.defis import DEFIS
from cards.starter.surprises import SURPRISES
from tests.api_players import ApiTable, accepted
from tests.server import RealServer

BACKUPS = sorted(Path(__file__).parent.glob("*.zip"))


@pytest.fixture(scope="module", params=BACKUPS, ids=lambda path: path.stem)
def site(request, tmp_path_factory):
    site = RealServer(tmp_path_factory.mktemp("stored"), TABLEE_LOBBY_DAYS="0")
    restored = site.run("restore", str(request.param))
    assert restored.returncode == 0, restored.stderr
    site.expected = json.loads(request.param.with_suffix(".json").read_text("utf-8"))
    with site:
        yield site
    assert "Traceback" not in site.log.read_text()


def visitor(site):
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())

    def page(path, form=None):
        with browser.open(site.url + path, form and urlencode(form).encode(), timeout=60) as answer:
            return html.unescape(answer.read().decode())

    return page


def test_a_site_is_stored():
    assert BACKUPS


def test_every_game_opens_where_it_was_and_can_be_finished(site):
    for game in site.expected["games"]:
        table, page = ApiTable(site.url, game["code"], game["tokens"]), visitor(site)
        phase = table.state()["phase"]
        assert phase == (game["phase"] or phase)
        assert 'id="poller"' in page(game["links"][0])
        if game["code"] == site.expected["draft"]["code"]:
            awaited = table.state()["view"]["waiting"][0]
            assert site.expected["draft"]["text"] in visitor(site)(game["links"][awaited])
        if act := {"lobby": "start", "paused": "resume"}.get(game["phase"]):
            accepted(f"{table.url}host/", {"act": act}, token=table.tokens[0])
        assert table.finish()["winners"][0] in page(game["links"][0])


def test_the_sheet_keeps_its_score_and_links_handed_out_still_open(site):
    sheet, page = site.expected["sheet"], visitor(site)
    for path, words in [(sheet["path"], f">{sheet['total']}<"), *site.expected.get("links", [])]:
        assert words in page(path), path


def test_entries_keep_their_audience_and_are_found_by_search(site):
    entries, page = site.expected["entries"], visitor(site)
    found = accepted(f"{site.url}/api/v1/livre-dor/?q={entries['search']}")
    assert (found["count"], entries["public"] in json.dumps(found, ensure_ascii=False)) == (1, True)
    assert entries["for_club"] not in page("/livre-dor/")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page("/compte/connexion/"))[1]
    page("/compte/connexion/", site.expected["organiser"] | {"csrfmiddlewaretoken": token})
    assert entries["for_club"] in page("/livre-dor/")


def test_the_cards_whose_french_is_ours_gain_their_english(site, tmp_path):
    ours = {card["text"] for card in (*DEFIS.values(), *SURPRISES.values())}
    ours |= {image.description for image in starter_images()}
    for kind, key in (("image", "description"), ("defi", "texte"), ("surprise", "texte")):
        site.run("decks", "export", "--deck", kind, str(tmp_path / f"{kind}.json"))
        cards = json.loads((tmp_path / f"{kind}.json").read_text("utf-8"))["cards"]
        translated = [card[key] for card in cards if card[f"{key}_en"]]
        assert translated
        assert translated == [card[key] for card in cards if card[key] in ours]


def test_the_league_and_its_tournament_keep_their_standings(site):
    standings = site.run("league", "standings", "--club", site.expected["club"]["slug"], "--json")
    assert {row["player"]: row["points"] for row in json.loads(standings.stdout)} == site.expected["club"]["points"]
    if tournament := site.expected.get("tournament"):
        standings = accepted(site.url + tournament["path"], token=tournament["key"])["standings"]
        assert {row["player"]: row["points"] for row in standings} == tournament["points"]
