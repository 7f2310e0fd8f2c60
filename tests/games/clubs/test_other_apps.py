"""BoardGameGeek's pages and BG Stats' shared plays in, a link to BG Stats out. All the data is made up."""

import json
import re
from datetime import date, time
from html import unescape
from urllib.parse import unquote

import pytest

from cards.toolkit.refusals import Refusal
from games.clubs.imports.files import read_files
from games.clubs.rules.results import Finish
from games.clubs.services import importing, plays, titles
from tests.games.clubs.cast import bg_export, bg_play, player, record, table


def play(number, *players, game="Azul", **more):
    """Each player is "name:score:win"."""
    told = {"id": number, "date": "2025-10-04", "quantity": 1, "incomplete": 0, "nowinstats": 0} | more
    seats = "".join('<player username="" name="{}" score="{}" win="{}"/>'.format(*p.split(":")) for p in players)
    attributes = " ".join(f'{name}="{value}"' for name, value in told.items())
    return f'<play {attributes}><item name="{game}"><subtypes/></item><players>{seats}</players></play>'


def page(*played, total=0, encoding="utf-8"):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n<plays total="{total}">{"".join(played)}</plays>'.encode(
        encoding
    )


def bring(club, *contents):
    history = read_files([("", content) for content in contents], importing.choices_for(club))
    return importing.import_history(club=club, history=history)


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        (play(1, "Ana:5:1", "Bob:50:0", "Cyd:de peu:0"), [(1, 1, 3), (1, 0, 2), (1, 0, 1)]),
        (play(1, "Ana:3:1", "Bob:50:0", "Cyd:9:0"), [(1, 1, 3), (1, 0, 1), (1, 0, 2)]),
        (play(1, "Ana:9:0", "Bob:3:0"), [(1, 0, 2), (1, 0, 1)]),
        (play(1, "Ana::0", "Bob::0"), [(1, 0, 1.5), (1, 0, 1.5)]),
        (play(1, "Ana:9:1", "Bob:3:0", nowinstats=1), [(1, 0, 0), (1, 0, 0)]),
        (play(1, "Ana::1", "Anonymous player::0", "Anonymous player::0", "::0"), [(1, 1, 4)]),
        (play(1, "Ana::1", "Bob::0", game="Chats & chiens", quantity=3), [(1, 1, 2), (1, 0, 1)]),
    ],
    ids=["free text", "won low", "no winner", "nothing", "no win stats", "guests", "quantity"],
)
def test_a_boardgamegeek_play(club, played, expected):
    assert bring(club, page(played)).created == 1
    assert table(club) == dict(zip(["Ana", "Bob", "Cyd"], expected, strict=False))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_pages_come_together_or_pasted_and_plays_match_by_id(club, encoding):
    one, two, three = (play(number, "Zoé:9:1", "Bob:3:0") for number in (1, 2, 3))
    summary = bring(club, page(one, two, total=6, encoding=encoding), page(two, three, play(4), total=6))
    assert (summary.created, len(summary.skipped), table(club)["Zoé"]) == (3, 1, (3, 3, 6))
    assert any("annonce 6" in note for note in summary.notes)
    moved, unfinished = play(2, "Zoé:9:1", "Bob:3:0", date="2025-10-05"), play(3, "Zoé:9:1", incomplete=1)
    assert bring(club, page(one) + page(moved, unfinished)).counts == {
        "created": 0,
        "updated": 1,
        "unchanged": 1,
        "skipped": 1,
    }
    assert table(club)["Zoé"] == (2, 2, 4)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (page(play(1, "Ana::1"))[:-20], "ligne 2"),
        (b'<?xml version="1.0"?><items><item/></items>', "plays"),
        (b'<!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>', "abîmé"),
        (b"<plays>" + b"<a/>" * 1_000_001, "limite"),
    ],
    ids=range(4),
)
def test_xml_that_holds_no_plays_is_refused(content, words):
    with pytest.raises(Refusal, match=words):
        importing.read_history(content)


def test_shared_bg_stats_plays_each_have_their_own_ids(club):
    first = bg_export(bg_play("a", (1, "9", True), (2, "3", False)))
    second = bg_export(bg_play("b", (1, "9", True), (2, "3", False)), names=["Tom", "Noé"]).replace("P-1", "P-7")
    assert bring(club, first.encode(), second.encode()).created == 2
    assert table(club) == {"Zoé": (1, 1, 2), "Tom": (1, 1, 2), "Noé": (2, 0, 2)}
    with pytest.raises(Refusal, match="même sorte"):
        bring(club, first.encode(), page())


def sent_by(client, result):
    (link,) = re.findall(
        r'href="https://app.bgstatsapp.com/createPlay.html\?data=([^"]*)"', client.get(result.get_absolute_url()).text
    )
    return json.loads(unquote(unescape(link)))


def test_a_result_links_to_bg_stats(club, organiser):
    seats = [plays.Seated(player(club, 'Zoé & "co"'), Finish(1, True, 4)), plays.Seated(None, Finish(2, False, 7.5))]
    skyjo = titles.title_named(club=club, name="Skyjo", lowest_wins=True)
    data = sent_by(
        organiser, plays.record_play(club=club, outcome=plays.Outcome(skyjo, date(2024, 3, 9), seats, time(21, 15)))
    )
    assert (data["sourceName"], data["playDate"]) == ("Tablée", "2024-03-09 20:15:00")
    assert data["game"] | {"sourceGameId": ""} == {
        "name": "Skyjo",
        "sourceGameId": "",
        "highestWins": False,
        "noPoints": False,
    }
    told = [[each[key] for key in ("name", "score", "rank", "winner", "startPlayer")] for each in data["players"]]
    assert told == [['Zoé & "co"', 4, 1, True, False], ["Invité", 7.5, 2, False, False]]
    other = sent_by(organiser, record(club, 'Zoé & "co" > Noé'))
    assert (other["game"]["noPoints"], other["playDate"][:10]) == (True, "2024-03-09")
    assert other["sourcePlayId"] != data["sourcePlayId"]
    assert other["players"][0]["sourcePlayerId"] == data["players"][0]["sourcePlayerId"]
