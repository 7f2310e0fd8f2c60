"""Tables that play in English, or in both languages."""

import html

import pytest
from django.test import Client

from cards.boards.starter_town import ENGLISH_STREETS
from cards.models import Board, Card
from games.demots.models import Text
from games.livre_dor.printing.books import keepsake_book
from games.livre_dor.printing.data import Piece
from games.livre_dor.services.nominating import nominate
from games.livre_dor.templatetags.livre_dor import in_language, written
from games.models import Game
from games.tables import links
from games.tables.services.playing import play_move
from games.tables.table import Table
from games.writing import automata
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db
ENGLISH = {"Accept-Language": "en-GB"}


def only_squares(kind):
    board = Board.objects.get()
    for square in board.layout["squares"]:
        square["kind"] = kind if square["street"] else square["kind"]
    board.save()


def only_card(uid):
    card = Card.objects.get(uid=uid)
    card.deck.cards.exclude(pk=card.pk).delete()
    only_squares(card.deck.kind)
    return card


def english_browser(table, seat):
    browser = table.browser(seat)
    browser.cookies["django_language"] = "en"
    return browser


@pytest.mark.parametrize(
    ("options", "versions"), [({}, "fr fr"), ({"language": "en"}, "en en"), ({"language": "both"}, "fr en")]
)
def test_each_reader_gets_the_version_that_the_table_allows(options, versions):
    card = only_card("demande-mariage")
    table = ApiTable(**options)
    table.play_until("write")
    expected = {"fr": (card.text, "tracteur", "Mots à placer"), "en": (card.text_en, "tractor", "Words to use")}
    readers = [({}, table.browser(0)), (ENGLISH, english_browser(table, 0))]
    for language, (headers, browser) in zip(versions.split(), readers, strict=True):
        view, page = table.get(0, **headers).json()["view"], table.page(browser)
        shown = view["round"]["card"]
        assert (view["language"], shown["text"], shown["constraints"]["words"][0], shown["family"]) == (
            language,
            *expected[language],
        )
        assert f'class="card-text" lang="{language}">{shown["text"][:16]}' in page
        assert f'class="written" lang="{language}" rows' in page
        assert f'data-target="{expected[language][1]}"' in page
        assert ("Crime Boulevard" in page, "Boulevard du Crime" in page) == (language == "en", language == "fr")


@pytest.mark.parametrize(("language", "shows_both"), [("both", True), ("fr", False)])
def test_the_shared_screen_of_a_mixed_table_shows_both_versions(client, language, shows_both):
    card = only_card("mains")
    table = ApiTable(language=language)
    table.play_until("write")
    page = client.get(links.screen_path(Game.objects.get(code=table.code))).text
    assert (card.text in page, f'lang="en">{card.text_en}' in page) == (True, shows_both)
    assert card.text_en not in table.page(table.browser(0))


def test_an_answer_in_one_language_does_not_stand_for_the_other():
    table = ApiTable(language="both")
    known = {"If-None-Match": table.get(0)["ETag"]}
    assert (table.get(0, **known).status_code, table.get(0, **known, **ENGLISH).status_code) == (304, 200)


def test_an_unknown_language_is_refused():
    body = {"game": "demots", "name": "Zoé", "pace": "live", "options": {"language": "de"}}
    assert Client().post("/api/v1/games/", body, "application/json").status_code == 400


def test_a_forfeit_is_set_in_the_cards_language():
    card = only_card("radio")
    table = ApiTable(language="en")
    table.play_until("forfeit")
    assert table.get(0, **ENGLISH).json()["view"]["surprise"]["sentence"].endswith(card.task_en)
    page = table.page(english_browser(table, 0))
    assert (card.text_en in page, card.task_en in page, "racontez" in page) == (True, True, False)


def test_a_card_quoted_on_a_page_of_the_other_language_is_marked_and_stays_text():
    card = only_card("radio")
    Card.objects.filter(pk=card.pk).update(task_en="say <b>why</b>?")
    table = ApiTable(language="en")
    table.play_until("forfeit")
    page = table.browser(0).get(f"/t/{table.code}/").text
    assert f'<span lang="en">{card.text_en}</span>' in page
    assert '<span lang="en">say &lt;b&gt;why&lt;/b&gt;?</span></p>' in page
    assert "<b>why" not in page


def test_the_lobby_warns_of_few_english_cards_and_none_stops_the_start():
    defis = Card.objects.filter(deck__kind="defi")
    defis.exclude(uid__in=["mains", "sans-o"]).update(text_en="")
    table = ApiTable(language="en", start=False)
    assert "2 sur 110" in table.page(table.browser(0))
    Card.objects.filter(uid="mains").update(text_en="")
    mixed = ApiTable(language="both", start=False)
    assert "0 sur 110" in mixed.page(mixed.browser(0))
    refused = mixed.post(f"games/{mixed.code}/start/", seat=0)
    assert (refused.status_code, "DÉFI jouables dans les deux langues" in refused.json()["errors"][0]["message"]) == (
        409,
        True,
    )
    assert table.post(f"games/{table.code}/start/", seat=0).status_code == 200


def test_a_lobby_stored_without_a_language_plays_in_french():
    table = ApiTable(start=False)
    game = Game.objects.get(code=table.code)
    del game.options["language"]
    game.save()
    assert '<option value="fr" selected>' in english_browser(table, 0).get(f"/t/{table.code}/reglages/").text
    table.post(f"games/{table.code}/start/", seat=0)
    table.play_until("vote")
    assert table.get(0, **ENGLISH).json()["view"]["language"] == "fr"


@pytest.mark.parametrize(("page", "offered"), [("fr", "fr"), ("en", "both")])
def test_a_new_table_offers_its_host_cards_that_they_can_read(client, page, offered):
    client.cookies["django_language"] = page
    assert f'<option value="{offered}" selected>' in client.get("/nouvelle-table/demots/").text


def test_the_livre_dor_keeps_the_version_that_each_author_saw(wait):
    card = only_card("ca-mord")
    table = ApiTable(language="both")
    table.play_until("write")
    table.send(english_browser(table, 0), 0, {"type": "write"}, text='Who said "carrot"?')
    table.draft(english_browser(table, 1), 1, "Handed in by the hourglass.")
    table.move(2, {"type": "write", "text": "Qui a dit carotte?"})
    wait(200)
    table.play_until("vote")
    page = table.page(table.browser(1))
    assert 'lang="en">Who said "carrot"?' in page
    assert 'lang="fr">Qui a dit carotte\u202f?' in page
    table.play_until("finished")
    entries = [nominate(text=text) for text in Text.objects.filter(round_number=1).order_by("seat")]
    street = entries[2].street
    english, french = ("en", card.description_en, ENGLISH_STREETS[street]), ("fr", card.description, street)
    assert [(each.language, each.prompt.description, each.street) for each in entries] == [english, english, french]
    piece = Piece.of(entries[0])
    assert 'lang="en"><p class="stanza"><span class="line">Who said “carrot”?' in written(
        in_language(piece.body, piece.language)
    )
    assert sorted(piece.language for piece in keepsake_book(entries[0].game).pieces) == ["en", "en", "fr"]
    past = html.unescape(english_browser(table, 2).get(f"/de-mots/{table.code}/manches/").text)
    assert f'alt="{card.description_en}" lang="en"' in past
    assert f'lang="en">{ENGLISH_STREETS[street]}<' in past


def test_an_anonymous_text_does_not_tell_its_authors_language():
    table = ApiTable(language="both", anonymous=True)
    table.play_until("write")
    table.send(english_browser(table, 0), 0, {"type": "write"}, text="Ok?")
    table.play_until("vote")
    page = table.page(table.browser(2))
    assert (page.count('class="written" lang=""'), 'lang="">Ok?' in page) == (page.count('class="written"'), True)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_practice_game_is_in_its_players_language(client, wait, language):
    only_squares("defi")
    client.cookies["django_language"] = language
    client.post("/essai/demots/")
    game = Game.objects.get()
    for _ in range(40):
        if Text.objects.count() == 2:
            break
        table = Table.read(game.code)
        if decision := table.decision_of(table.host):
            move = table.kind.rules.legal_moves(table, table.host)[0]
            play_move(code=game.code, seat_id=table.host.pk, decision=decision.id, move=move)
        wait(10)
    assert [(text.language, text.body in automata.TEXTS[language][1]) for text in Text.objects.all()] == [
        (language, True)
    ] * 2
