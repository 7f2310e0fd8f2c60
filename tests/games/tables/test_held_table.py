"""Under `tablee serve`, drafts, reactions and a move's first look reuse a table read earlier, while it is unchanged."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.tables import recent
from games.writing.models import Text
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db


@pytest.fixture
def writing(settings, monkeypatch):
    """A table at which seat 1 has saved two drafts from one page."""
    table = ApiTable(4)
    browser = table.browser(1)
    table.play_until("write")
    monkeypatch.setattr(recent, "_tables", {})
    monkeypatch.setattr(recent, "settings", type("Serving", (), {"SERVING": True}))
    fields = {"seat": table.seat_id(1), "decision": "write-1"}

    def draft(text, version, desk="one", by=browser, **more):
        form = fields | {"text": text, "version": version, "desk": desk} | more
        return by.post(f"/de-mots/{table.code}/brouillon/auto/", form)

    for version, text in enumerate(["Il", "Il pleut"], start=1):
        assert draft(text, version).json() == {"in_time": True}
    return table, draft, lambda: Text.objects.get(seat=fields["seat"])


def test_the_next_draft_is_stored_without_reading_the_table_again(writing):
    _table, draft, stored = writing
    with CaptureQueriesContext(connection) as queries:
        assert draft("Il pleut fort", 3).json() == {"in_time": True}
    assert not [query for query in queries if "snapshot" in query["sql"]]
    assert (stored().body, stored().draft_version) == ("Il pleut fort", 3)


def test_an_older_draft_changes_nothing(writing):
    _table, draft, stored = writing
    assert draft("Il p", 2).json() == {"in_time": True}
    assert stored().body == "Il pleut"


def test_another_pages_draft_sets_aside_what_it_had_not_seen(writing):
    _table, draft, stored = writing
    draft("Il neige", 3, desk="two", base=0)
    assert (stored().body, stored().late_body) == ("Il neige", "Il pleut")


def test_a_draft_that_the_hand_in_overtook_leaves_the_text_alone(writing):
    table, draft, stored = writing
    table.move(1, {"type": "write", "text": "Il pleut."})
    assert draft("Il vente", 3).json() == {"in_time": False}
    assert (stored().body, stored().late_body) == ("Il pleut.", "Il vente")


def test_a_draft_past_the_deadline_is_late_though_no_revision_says_so(writing):
    table, draft, stored = writing
    Game.objects.filter(code=table.code).update(due_at=1, clocks={"write-1": 1})
    assert draft("Il vente", 3).json() == {"in_time": False}
    assert (stored().body, stored().late_body) == ("Il pleut", "Il vente")


@pytest.mark.parametrize("act", ["remove", "reissue"])
def test_whoever_has_lost_the_seat_saves_nothing(writing, act):
    table, draft, stored = writing
    assert table.host(act, seat=table.seat_id(1)).status_code == 200
    assert draft("Il vente", 3).status_code == 403
    assert "vente" not in stored().body + stored().late_body


def test_nor_does_a_stranger_or_a_neighbour(writing):
    table, draft, stored = writing
    assert [draft("Il vente", 3, by=other).status_code for other in (Client(), table.browser(2))] == [403, 403]
    assert stored().body == "Il pleut"


def test_reactions_that_another_worker_stored_are_counted(writing):
    table, _draft, _stored = writing
    table.play_until("read")
    browser = table.browser(2)
    moment = table.page(browser).partition('name="moment" value="')[2].partition('"')[0]
    moment = moment or table.page(table.browser(3)).partition('name="moment" value="')[2].partition('"')[0]

    def react():
        form = {"seat": table.seat_id(2), "moment": moment, "kind": "wow"}
        return browser.post(f"/t/{table.code}/reagir/", form, headers={"Accept": "application/json"}).json()["told"]

    assert react() == "1 wow"
    elsewhere = {"count": 2, "moment": moment, "latest": ["wow", "love"], "spent": {}}
    Game.objects.filter(code=table.code).update(reactions=elsewhere)
    assert react() == "3 wow love wow"
