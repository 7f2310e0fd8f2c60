"""What a host can do about a rude text, or its author."""

import re

import pytest
from django.test import Client

from games.demots.models import Text
from games.models import Game, Seat
from games.tables import links
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db


def projector(table):
    return Client().get(links.screen_path(Game.objects.get(code=table.code))).text


def hide_buttons(page):
    """Each button's label, by the key of the text that it hides."""
    return dict(
        re.findall(r'(?s)name="text" value="(\w+)"(?:(?!</form>).)*value="hide"[^>]*(?<!disabled)>([^<]*)', page)
    )


def close_vote(table):
    for seat in table.play_until("vote")["view"]["waiting"]:
        table.move(seat, table.state(seat)["moves"][0])


@pytest.mark.parametrize("moment", ["read", "vote", "result", "next round", "finished"])
def test_the_host_is_offered_to_hide_a_text_wherever_it_shows(moment):
    table = ApiTable()
    host = table.browser(0)
    key = table.play_until("read")["view"]["round"]["texts"][0]["id"]
    text = Text.objects.get(key=key)
    reader = table.browser((text.seat.number + 1) % 3)
    if moment in {"result", "next round"}:
        close_vote(table)
    if moment != "result":
        table.play_until("write" if moment == "next round" else moment)
    path = f"/de-mots/{table.code}/manches/" if moment == "next round" else f"/t/{table.code}/"
    assert text.body in reader.get(path).text
    assert key in hide_buttons(host.get(path).text)
    answers = [table.send(host, 0, {}, page="hote", act="hide", text=key).status_code for _tap in range(2)]
    assert answers == [200, 200]
    assert text.body not in reader.get(path).text + projector(table)


@pytest.mark.parametrize("anonymous", [False, True])
def test_during_the_vote_each_text_carries_the_number_that_its_button_names(anonymous):
    table = ApiTable(anonymous=anonymous)
    texts = table.play_until("vote")["view"]["round"]["texts"]
    page = table.page(table.browser(0))
    assert hide_buttons(page) == {text["id"]: f"Masquer le texte {n}" for n, text in enumerate(texts, start=1)}
    for shown in (page, projector(table)):
        carried = [re.search(r"Texte (\d)", shown.partition(text["text"])[2])[1] for text in texts]
        assert carried == ["1", "2", "3"]


def test_hiding_from_the_past_rounds_leads_back_to_them_and_to_no_other_site():
    table = ApiTable()
    close_vote(table)
    host, rounds = table.browser(0), f"/de-mots/{table.code}/manches/"
    form = {"act": "hide", "text": Text.objects.first().key}
    urls = [host.post(f"/t/{table.code}/hote/", form | {"back": back}).url for back in (rounds, "//tablee.example/")]
    assert urls == [rounds, f"/t/{table.code}/"]


@pytest.mark.parametrize("phase", ["write", "read", "vote"])
def test_a_removed_players_text_leaves_the_round_with_its_votes(phase):
    table = ApiTable(4)
    table.play_until("write")
    table.move(3, {"type": "write", "text": "Gros mots"})
    table.play_until(phase)
    if phase == "vote":
        table.move(1, {"type": "vote", "text": Text.objects.get(body="Gros mots").key})
    table.host("remove", seat=table.seat_id(3))
    table.play_until("vote", seats=range(3))
    assert "Gros mots" not in table.get(0).text + table.page(table.browser(1)) + projector(table)
    close_vote(table)
    assert sorted(Game.objects.get().rounds.get().texts.values_list("seat__number", flat=True)) == [0, 1, 2]


def test_a_removed_players_name_and_last_text_leave_the_projector():
    table = ApiTable(4)
    close_vote(table)
    assert all(words in projector(table) for words in ("Tom", "Texte n° 3"))
    table.host("remove", seat=table.seat_id(3))
    shown = projector(table)
    table.host("end")
    assert not re.search(r"\bTom\b|Texte n° 3", shown + projector(table))


def test_a_removed_player_is_told_so():
    table = ApiTable(4)
    phone = table.browser(3)
    table.host("remove", seat=table.seat_id(3))
    page = table.page(phone)
    assert ("vous a retiré" in page, "vous invite" in page, "Prendre place" in page) == (True, False, False)
    assert "vous a retiré" in phone.get(table.links[3]).text


def test_a_hidden_text_goes_back_to_its_author_but_not_to_a_shared_device():
    table = ApiTable(pace="async")
    table.play_until("vote")
    own, shared = table.browser(1), table.browser(1)
    shared.get(table.links[2])
    text = Text.objects.get(seat__number=1)
    table.host("hide", text=text.key)
    table.play_until("finished")
    assert [text.body in table.page(device) for device in (own, shared)] == [True, False]


@pytest.mark.parametrize("skipped", [1, 2])
def test_skipping_a_voter_does_not_tell_who_wrote_the_one_anonymous_text(skipped):
    table = ApiTable(4, pace="async", anonymous=True)
    table.play_until("write")
    for seat in range(4):
        table.move(seat, {"type": "write", "text": "Devinez" if seat == 1 else ""})
    before = table.state()
    answer = table.host("skip", seat=table.seat_id(skipped))
    assert answer.status_code == 200
    assert answer.json()["view"]["waiting"] == [seat for seat in range(4) if seat != skipped]
    assert answer.json()["view"]["revision"] == before["view"]["revision"] + 2
    assert table.host("skip", seat=table.seat_id(skipped)).status_code == 409
    table.move(0, before["moves"][0])
    awaited = Seat.objects.filter(number__in={1, 2, 3} - {skipped})
    assert f"On attend {', '.join(map(str, awaited))}." in table.browser(0).get("/mes-parties/").text
