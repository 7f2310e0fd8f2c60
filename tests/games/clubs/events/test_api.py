from io import StringIO
from itertools import combinations

import pytest
from django.core.management import call_command
from django.test import Client

from games.clubs.models import Club
from games.clubs.services import clubs
from tests.games.clubs.cast import NAMES, table

pytestmark = pytest.mark.django_db
PLAY = {"date": "2026-03-09", "game": "Azul", "players": [{"name": "Zoé", "score": 50}, {"name": "Noé", "score": 41}]}
CUP = {"name": "La Coupe", "game": "Azul", "players": NAMES[:4], "table_size": 2, "rounds": 2}


def new_key(slug="ludo"):
    call_command("league", "key", "--club", slug, stdout=(printed := StringIO()))
    (key,) = printed.getvalue().split()
    return key


class Api:
    def __init__(self, key, slug="ludo"):
        self.client, self.root = Client(headers={"Authorization": f"Bearer {key}"}), f"/api/v1/clubs/{slug}/"

    def post(self, path, body=None):
        return self.client.post(self.root + path, body or "", content_type="application/json")

    def get(self, path):
        return self.client.get(self.root + path)

    def open(self, **changes):
        return f"tournaments/{self.post('tournaments/', CUP | changes).json()['id']}/"

    def report(self, table, order=None, **changes):
        lines = [{"name": name, "rank": rank} for rank, name in enumerate(order or table["players"], 1)]
        return self.post("plays/", PLAY | {"table": table["id"], "players": lines} | changes)


@pytest.fixture
def api():
    return Api(new_key())


def test_the_command_founds_the_club_and_each_new_key_ends_the_last(api):
    newer = Api(new_key())
    assert [each.post("plays/", PLAY).status_code for each in (api, newer)] == [401, 201]
    assert table(Club.objects.get()) == {"Zoé": (1, 1, 2), "Noé": (1, 0, 1)}
    assert newer.get("plays/").json()["count"] == 1


def test_only_the_clubs_write_key_posts(api, organiser):
    cup, club = api.open(), Club.objects.get(slug="ludo")
    for path, body in (("plays/", PLAY), ("tournaments/", CUP), (f"{cup}rounds/", None)):
        callers = (
            Api(club.api_key),
            Api(""),
            Api("é"),
            Api(new_key("autre")),
            Api("", "nul"),
            Api(club.write_key, "nul"),
        )
        assert [each.post(path, body).status_code for each in callers] == [403, 401, 401, 401, 401, 404]
    assert Api("", "les-des-feles").post("plays/", PLAY).status_code == 401
    assert organiser.post("/api/v1/clubs/les-des-feles/plays/", PLAY, "application/json").status_code == 401
    Club.objects.update(is_public=True)
    club.events.update(is_published=True)
    assert [Api(key).get(cup).status_code for key in (club.api_key, "")] == [200, 404]


def test_eight_players_play_seven_rounds_and_no_more(api):
    cup, met = api.open(players=NAMES[:8], rounds=7), set()
    for number in range(1, 8):
        drawn = api.post(f"{cup}rounds/")
        assert (drawn.status_code, drawn.json()["number"], drawn.json()["byes"]) == (201, number, [])
        assert api.post(f"{cup}rounds/").status_code == 409
        for each in drawn.json()["tables"]:
            met.add(frozenset(each["players"]))
            assert api.report(each, sorted(each["players"], key=NAMES.index)).status_code == 201
    assert met == set(map(frozenset, combinations(NAMES[:8], 2)))
    assert api.post(f"{cup}rounds/").json()["errors"][0]["code"] == "last_round"
    rows = [(row["rank"], row["player"], row["points"]) for row in api.get(cup).json()["standings"]]
    assert rows == [(rank, name, 8 - rank) for rank, name in enumerate(NAMES[:8], 1)]
    assert api.get("standings/").json() == []


@pytest.mark.parametrize("size", range(2, 9))
def test_an_odd_field_plays_at_any_table_size(api, size):
    cup = api.open(players=NAMES[:11], table_size=size, game="Reterra", counts=True)
    drawn = api.post(f"{cup}rounds/").json()
    assert sorted([*drawn["byes"], *(name for each in drawn["tables"] for name in each["players"])]) == sorted(
        NAMES[:11]
    )
    assert (len(drawn["byes"]), max(len(each["players"]) for each in drawn["tables"]) <= size) == (size == 2, True)
    assert {api.report(each, game="reterra").status_code for each in drawn["tables"]} == {201}
    best = {row["player"] for row in api.get(cup).json()["standings"] if row["points"] == size - 1}
    assert best == {*drawn["byes"], *(each["players"][0] for each in drawn["tables"])}
    assert api.get("plays/").json()["count"] == len(drawn["tables"])


def test_a_table_has_one_result(api):
    cup = api.open()
    first, second = api.post(f"{cup}rounds/").json()["tables"]
    one, again = api.report(first), api.report(first)
    assert (one.status_code, again.status_code, one.json()["id"]) == (201, 201, again.json()["id"])
    reverse = first["players"][::-1]
    refused = [api.report(first, reverse), api.report(first, second["players"]), api.report(second, game="Go")]
    assert [each.status_code for each in (*refused, api.report(second | {"id": 10**9}))] == [409, 400, 400, 404]
    assert Api(new_key("autre"), "autre").report(second).status_code == 404
    assert api.report(first, reverse, replace=True).status_code == 201
    assert api.get(cup).json()["standings"][0]["player"] == reverse[0]


def test_a_key_makes_a_repeated_play_count_once(api):
    answers = [api.post("plays/", PLAY | {"key": "a"} | more) for more in ({}, {}, {"game": "Go"})]
    assert ([each.status_code for each in answers], api.get("plays/").json()["count"]) == ([201, 201, 409], 1)


def test_a_bad_body_says_why_and_changes_nothing(api):
    def lines(**changes):
        return {"players": [PLAY["players"][0] | changes, PLAY["players"][1]]}

    plays = [
        *({name: value} for name in ("date", "game", "players") for value in (None, "", [], {"a": 1})),
        *(lines(score=score) for score in (None, "nan", "beaucoup", True, 1e300, 10**400)),
        *(lines(name=name) for name in ("noe", "\u200b", "a\x00", "x" * 61, None)),
        *(lines(rank=rank) for rank in (0, 1.5, 10**30)),
        *({"date": "0001-01-01"}, {"table": "une"}, {"table": 10**30}, {"players": [None]}),
    ]
    cups = [
        *({"table_size": size} for size in (1, 9, None, True)),
        *({"rounds": count} for count in (0, 61, "trois")),
        *({"players": names} for names in (["Zoé"], ["Zoé", "zoe"], "Zoé", ["Zoé", {}], list(map(str, range(257))))),
        *({"name": "\u200b"}, {"game": ""}, {"game": "Dé-mots", "table_size": 4, "players": NAMES[:2]}),
    ]
    for path, body in [*(("plays/", PLAY | each) for each in plays), *(("tournaments/", CUP | each) for each in cups)]:
        answer = api.post(path, body)
        assert (answer.status_code, bool(answer.json()["errors"][0]["message"])) == (400, True), body
    assert {api.post(path, [1]).status_code for path in ("plays/", "tournaments/")} == {400}
    assert {api.post(f"tournaments/{pk}/rounds/").status_code for pk in (1, 10**30)} == {404}
    club = Club.objects.get()
    assert (club.players.count(), club.titles.filter(kind="").count(), club.events.count()) == (0, 0, 0)


def test_the_settings_page_makes_the_write_key(club, organiser):
    organiser.post(club.url("settings"), {"act": "write_key"})
    club.refresh_from_db()
    assert club.write_key in organiser.get(club.url("settings")).text
    clubs.renew_api_key(club=club)
    assert Api(club.write_key, club.slug).post("plays/", PLAY).status_code == 201


def test_the_schema_describes_the_posts(client):
    paths = client.get("/api/v1/schema/", {"format": "json"}, headers={"Accept": "application/json"}).json()["paths"]
    for path in ("plays/", "tournaments/", "tournaments/{id}/rounds/"):
        post = paths["/api/v1/clubs/{slug}/" + path]["post"]
        assert ({"201", "403", "409"} <= post["responses"].keys(), {"clubKey": []} in post["security"]) == (True, True)
    assert "get" in paths["/api/v1/clubs/{slug}/tournaments/{id}/"]
