import re
from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from cards.toolkit.text import clean_text
from games.demots.content import face_of
from games.demots.models import Text
from games.models import Actor, Game, LogEntry, Presence
from games.tables import links
from games.tables.services.playing import LONGEST_TYPED
from games.tables.services.presence import set_presence
from games.tables.services.settling import locked_table
from games.tables.table import Table
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db
HOSTILE = """<script>alert("x")</script> {{ 7|add:7 }} %(name)s '"""


def everything_shown_to(table, seat):
    """Every page and answer that this seat, or the shared screen, can get about its table."""
    browser, screen = table.browser(seat), links.screen_path(Game.objects.get(code=table.code))
    poll = f"/t/{table.code}/pouls/?r=0"
    paths = [f"/t/{table.code}/", poll, screen, f"{poll}&screen={screen.split('/')[-2]}"]
    paths += [f"/de-mots/{table.code}/manches/", "/mes-parties/", "/mes-tables/"]
    answers = [browser.get(path) for path in paths]
    assert [answer.status_code for answer in answers] == [200] * len(paths)
    noise = r'name="csrfmiddlewaretoken" value="\w+"'
    return re.sub(noise, "", "".join(answer.text for answer in answers)) + table.get(seat).text


def shown_after_each(table, seat, alternatives):
    """What a seat is shown after each of several things that might have happened, each undone in turn."""
    shown = []
    for happen in alternatives:
        with transaction.atomic():
            assert happen().status_code == 200
            shown.append(everything_shown_to(table, seat))
            transaction.set_rollback(True)
    return shown


@pytest.mark.parametrize("pace", ["live", "async"])
def test_what_another_writes_changes_no_byte_for_the_host(wait, pace):
    table = ApiTable(pace=pace)
    table.play_until("write")
    texts = ["Un secret", "Un tout autre secret", ""]
    shown = shown_after_each(table, 0, [lambda t=t: table.move(1, {"type": "write", "text": t}) for t in texts])
    assert len(set(shown)) == 1


@pytest.mark.parametrize("anonymous", [False, True])
def test_how_another_votes_changes_no_byte_for_the_host(wait, anonymous):
    table = ApiTable(4, anonymous=anonymous)
    table.play_until("vote")
    shown = shown_after_each(table, 0, [lambda m=move: table.move(1, m) for move in table.state(1)["moves"]])
    assert (len(shown), len(set(shown))) == (3, 1)


def test_anonymous_texts_have_one_order_for_all_and_no_author_until_the_result():
    table = ApiTable(8, pace="async", anonymous=True)
    table.play_until("vote")
    seen = [table.state(seat)["view"]["round"]["texts"] for seat in range(8)]
    assert {tuple(text["id"] for text in texts) for texts in seen} == {tuple(sorted(text["id"] for text in seen[0]))}
    assert {text["author"] for texts in seen for text in texts} == {None}
    ballot = table.page(table.browser(0)).partition("<fieldset")[2].partition("</fieldset>")[0]
    assert ("Texte n° 1" in ballot, "Noé" in ballot) == (True, False)


def test_a_card_that_waits_for_an_hourglass_is_shown_to_nobody_else():
    table = ApiTable(pace="async", async_hourglass=180)
    table.join("Témoin", plays=False)
    table.play_until("write")
    table.move(1, {"type": "reveal"})
    stored = Table.read(table.code)
    face = face_of(stored, stored.state.round.kind, stored.state.round.card)
    clue = face.picture or max(re.findall(r"[\w ,]+", face.text), key=len).strip()
    assert [clue in everything_shown_to(table, seat) for seat in (0, 1, 3)] == [False, True, False]


def test_an_outsider_reads_nothing_and_plays_no_seat(client):
    table = ApiTable()
    table.play_until("vote")
    for path in ("", "pouls/?r=0", "pouls/?r=0&screen=faux", "ecran/faux/", "lien/"):
        assert "Texte n°" not in client.get(f"/t/{table.code}/{path}", follow=True).text
    move = table.state(1)["moves"][0]
    assert table.send(client, 1, move, htmx=False).status_code == 403
    assert "pas la vôtre" in table.send(table.browser(0), 1, move).text
    assert table.state(1)["moves"]


def test_voting_for_ones_own_text_is_refused_with_its_reason():
    table = ApiTable()
    own = next(text for text in table.play_until("vote")["view"]["round"]["texts"] if text["author"] == 1)
    answer = table.send(table.browser(1), 1, {"type": "vote", "text": own["id"]})
    assert (answer.status_code, "On ne vote pas pour son propre texte." in answer.text) == (409, True)


def test_a_double_click_gives_no_second_roll_and_says_so():
    table = ApiTable()
    actor = table.play_until("roll")["view"]["actor"]
    browser, decision = table.browser(actor), table.state(actor)["decision"]
    table.send(browser, actor, {"type": "roll"}, decision=decision)
    entries = LogEntry.objects.count()
    assert "déjà enregistré" in table.send(browser, actor, {"type": "roll"}, decision=decision).text
    table.send(browser, actor, {"type": "roll"}, decision="roll-0", htmx=False)
    assert "La partie a avancé" in table.page(browser)
    assert LogEntry.objects.count() == entries


def test_a_text_too_long_stays_in_the_form_with_the_reason():
    table = ApiTable()
    table.play_until("write")
    browser, text = table.browser(0), "mot " * 1100 + "FIN"
    table.send(browser, 0, {"type": "write"}, text=text, htmx=False)
    page = table.page(browser)
    assert (f"{text}</textarea>" in page, "4403 caractères" in page) == (True, True)


def test_an_expired_form_shows_its_text_back():
    table = ApiTable()
    answer = Client(enforce_csrf_checks=True).post(f"/t/{table.code}/jouer/", {"text": "Mon long poème"})
    assert (answer.status_code, "Mon long poème" in answer.text) == (403, True)


def test_markup_in_names_and_texts_stays_text():
    table = ApiTable(2, start=False)
    table.join("<b>{{ 7|add:7 }}%s\"'")
    table.post(f"games/{table.code}/start/", seat=0)
    table.play_until("write")
    table.move(2, {"type": "write", "text": HOSTILE + "</textarea>"})
    for phase in ("write", "read", "vote", "finished"):
        table.play_until(phase)
        pages = everything_shown_to(table, 2).partition('{"status"')[0]
        assert not re.search("<b>|<script>alert", pages)
        assert "&lt;b&gt;{{ 7|add:7 }}%s&quot;&#x27;" in pages
    assert "&lt;script&gt;alert(&quot;x&quot;)&lt;/script&gt; {{ 7|add:7 }} %(name)s" in pages


def test_an_unchanged_poll_is_one_query_and_sets_no_cookie(django_assert_num_queries):
    table = ApiTable()
    browser, revision = table.browser(0), table.state()["view"]["revision"]
    with django_assert_num_queries(1):
        answer = browser.get(f"/t/{table.code}/pouls/?r={revision}")
    assert (answer.status_code, dict(answer.cookies)) == (204, {})


def test_the_last_page_shows_the_podium_and_every_text():
    table = ApiTable()
    winner = table.play_until("finished")["winners"][0]
    page = table.page(table.browser(1))
    assert winner in page.partition("<h1")[2].partition("</h1>")[0]
    assert all(text.body in page for text in Text.objects.all())


def test_the_admin_shows_no_secret_of_a_running_game(admin_client):
    table = ApiTable()
    table.play_until("write")
    table.move(0, {"type": "write", "text": "Confidence"})
    game = Game.objects.get()
    page = admin_client.get(f"/admin/games/game/{game.pk}/change/").text
    assert ("Zoé" in page, game.secret in page, "Confidence" in page) == (True, False, False)


@pytest.mark.parametrize("mark", ["desk", "csrfmiddlewaretoken"])
@pytest.mark.parametrize(("handed_in_from", "set_aside"), [("first", ""), ("second", "Le chien dort")])
def test_a_page_knows_its_own_draft_though_the_answer_was_lost(mark, handed_in_from, set_aside):
    table = ApiTable()
    table.play_until("write")
    browser = table.browser(0)
    table.draft(browser, 0, "Le chat", version=5, base=0, **{mark: "first"})
    table.draft(browser, 0, "Le chien dort", version=6, base=0, **{mark: "first"})
    table.send(browser, 0, {"type": "write"}, text="Un chien rêve", base=0, **{mark: handed_in_from})
    assert Text.objects.values_list("body", "late_body").get() == ("Un chien rêve", set_aside)


def test_a_huge_text_is_measured_before_it_is_cleaned(monkeypatch):
    table, cleaned = ApiTable(), []
    table.play_until("write")
    for module in ("games.writing.cleaning", "games.tables.services.playing"):
        monkeypatch.setattr(f"{module}.clean_text", lambda text: cleaned.append(len(text)) or clean_text(text))
    browser, text = table.browser(0), "a" + "\u0301" * 30_000 + "\u0316" * 30_000
    assert table.move(0, {"type": "write", "text": text}).json()["errors"][0]["code"] == "too_long"
    assert "60001 caractères" in table.send(browser, 0, {"type": "write"}, text=text).text
    assert table.draft(browser, 0, text, version=10**14).status_code == 200
    assert max(cleaned) == LONGEST_TYPED


def test_without_javascript_the_hourglass_says_when_it_ends():
    table = ApiTable()
    ends = timezone.localtime(datetime.fromtimestamp(table.play_until("write")["view"]["deadline"], UTC))
    assert f"jusqu’à {ends:%H:%M:%S}" in table.page(table.browser(1))


def test_a_timed_game_shows_its_time_left_which_a_pause_does_not_use_up(wait):
    table = ApiTable(live_minutes=15, live_seconds=0)
    wait(5 * 60)
    table.host("pause")
    wait(20 * 60)
    table.host("resume")
    wait(1)
    assert re.search(r'"minutes-left"[^>]*>(\d+)<', table.page(table.browser(1)))[1] == "10"
    assert not table.state()["view"]["last_round"]


@pytest.mark.parametrize(("players", "said"), [(3, "la partie vous attend"), (4, "la table continue sans vous")])
def test_an_away_player_is_told_either_that_the_table_waits_or_that_it_goes_on(players, said):
    table = ApiTable(players)
    with locked_table(table.code) as locked:
        set_presence(locked, locked.numbered[1], Presence.AWAY, by=Actor.DEADLINE)
    assert re.findall("la partie vous attend|la table continue sans vous", table.page(table.browser(1))) == [said]
