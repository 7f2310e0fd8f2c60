"""A veillée through the API and the pages."""

import html
import io
import re

import pytest
from django.test import Client
from PIL import Image

from cards.toolkit.refusals import Conflict, Forbidden
from games.livre_dor.printing.books import keepsake_book
from games.livre_dor.services.nominating import nominate
from games.models import Game, Seat
from games.tables.services.seating import erase_name
from games.veillee.services.sheets import hand_in_sheet
from games.writing.models import Text
from games.writing.photos import read_photo
from tests.games.veillee.evenings import Veillee

pytestmark = pytest.mark.django_db


def jpeg():
    Image.new("RGB", (300, 200), "tan").save(content := io.BytesIO(), "JPEG")
    return content.getvalue()


def played(**options):
    """Zoé wins, with two votes to Noé's one."""
    api = Veillee(pace="async", **options)
    for seat in range(3):
        api.write(seat)
    for seat, words in enumerate(["de 1", "de 0", "de 0"]):
        api.vote(seat, words)
    return api


@pytest.mark.parametrize(
    ("writers", "pace", "options"),
    [(3, "live", {"rounds": 2}), (9, "async", {}), (10, "live", {}), (3, "live", {"rounds": 2, "no_vote": True})],
)
def test_a_client_that_posts_one_of_its_moves_finishes(writers, pace, options):
    api = Veillee(writers, pace=pace, **options)
    end = api.play_until("finished")
    assert bool(end["winners"]) != ("no_vote" in options)
    assert [len(result["texts"]) for result in end["view"]["results"]] == [writers] * options.get("rounds", 1)


def test_blank_pages_end_in_a_tie_of_everyone():
    api = Veillee()
    for seat in range(3):
        api.write(seat, "")
    assert api.state()["winners"] == ["Zoé", "Noé", "Léa"]
    assert "Pas une voix" in api.page(api.browser(1))


def test_a_tie_names_every_winner_and_the_booklet_is_a_veillees():
    api = Veillee(pace="async")
    for seat in range(3):
        api.write(seat)
    for seat, words in enumerate(["de 1", "de 2", "de 0"]):
        api.vote(seat, words)
    assert "Zoé, Noé et Léa remportent" in api.page(api.browser(1))
    assert keepsake_book(Game.objects.get()).publisher == "La veillée"


def test_a_table_takes_120_writers_and_someone_to_watch():
    api = Veillee(120, start=False)
    assert api.join("De trop").status_code == 409
    assert api.join("Mamie", plays=False).status_code == 201
    api.start()
    assert len(api.state()["view"]["waiting"]) == 120
    listed = api.browser(119).get("/mes-parties/").text
    assert ("+ 112" in listed, "Plume 50" in listed) == (True, False)


@pytest.mark.parametrize("options", [{"rounds": 0}, {"rounds": 21}, {"rounds": "x"}, {"prompt": "a" * 401}])
def test_options_past_their_limits_are_refused(client, options):
    wanted = {"game": "veillee", "name": "Zoé", "options": options}
    assert client.post("/api/v1/games/", wanted, "application/json").status_code == 400


def test_a_ballot_is_the_seats_moves_under_ids_that_all_share():
    api = Veillee(9)
    for seat in range(9):
        api.write(seat)
    known = {}
    for seat in range(9):
        state = api.state(seat)
        texts = state["view"]["round"]["texts"]
        assert (state["phase"], state["view"]["round"]["stage"]) == ("vote", "shortlist")
        assert state["moves"] == [{"type": "vote", "text": text["id"]} for text in texts]
        assert all(known.setdefault(text["text"], text["id"]) == text["id"] for text in texts)
        assert len(set(re.findall(r"Les mots de \d", api.page(api.browser(seat))))) == len(texts) == 5
    assert "Les mots de" not in api.screen()


def test_only_the_winner_is_named_anywhere():
    api = played()
    [result] = api.state(2)["view"]["results"]
    assert [(text["author"], text["votes"]) for text in result["texts"]] == [(0, 2), (None, None), (None, None)]
    assert [seat["rank"] for seat in api.state()["view"]["seats"]] == [1, 2, 2]
    wall = html.unescape(api.browser(2).get(f"/veillee/{api.code}/mur/").text)
    assert ("Zoé" in wall, "Noé" in wall, wall.count("Plume anonyme")) == (True, False, 1)
    page = api.page(api.browser(2))
    assert "Zoé remporte la veillée" in page
    assert "Noé" not in page[page.index('id="reveal"') : page.index('id="rematch"')]
    assert [piece.signature for piece in keepsake_book(Game.objects.get(code=api.code)).pieces] == ["Zoé", "", ""]


def test_a_text_goes_to_the_carnet_and_the_livre_dor():
    api = played(prompt="Racontez votre pire mardi.")
    author, text = api.browser(1), Text.objects.get(seat__name="Noé")
    assert "Les mots de 1." in author.get("/livre-dor/carnet/").text
    assert nominate(text=text).prompt.text == "Racontez votre pire mardi."
    assert "à vous de décider" in api.page(author)


def test_a_deadline_hands_in_drafts_and_a_late_text_comes_back_to_its_author(wait):
    api = Veillee(4)
    api.write(0)
    form = {"seat": api.seat_id(1), "decision": "write-1", "text": "Un brouillon.", "version": 1}
    assert api.browser(1).post(f"/veillee/{api.code}/brouillon/auto/", form).json() == {"in_time": True}
    wait(303)
    assert api.move(2, {"type": "write", "text": "Trop tard."}, "write-1").status_code == 409
    assert "Trop tard." in api.page(api.browser(2))
    api.play_until("finished", seats=[0, 1])
    assert {text["text"] for text in api.state()["view"]["results"][0]["texts"]} == {"Les mots de 0.", "Un brouillon."}


def test_the_host_sees_who_has_handed_in_and_collects_once(wait):
    api = Veillee(watching=True, pace="async")
    api.write(1)
    page = api.page(api.browser(0))
    assert '<li class="is-done"><bdi>Noé' in page
    assert '<li class="is-awaited"><bdi>Léa' in page
    assert (page.count('role="timer"'), "Les mots de" in page) == (1, False)
    assert api.host("move_on", moment=0).json()["phase"] == "vote"
    assert api.host("move_on", moment=0).status_code == 400
    assert api.host("move_on", by=1).status_code == 403


def test_a_host_who_does_not_play_reads_first_and_writers_are_told():
    api = Veillee(watching=True, screening=True, pace="async")
    assert "L’hôte lira votre texte" in api.page(api.browser(1))
    for seat in (1, 2, 3):
        api.write(seat)
    texts = api.state(0)["view"]["round"]["texts"]
    assert api.page(api.browser(0)).count("Les mots de") == len(texts) == 3
    assert "Les mots de 2" not in api.page(api.browser(1)) + api.screen() + str(api.state(1))
    for act, text in (("hide", texts[1]), ("hide", texts[2]), ("show", texts[2])):
        assert api.host(act, text=text["id"]).status_code == 200
    api.host("move_on")
    assert [text["text"] for text in api.state(1)["view"]["round"]["texts"]] == ["Les mots de 3."]
    api.play_until("finished")
    assert "Les mots de 2" not in api.browser(1).get(f"/veillee/{api.code}/mur/").text
    assert "l’hôte a masqué votre texte" in api.page(api.browser(2))


def test_a_host_who_plays_never_reads_first():
    api = Veillee(screening=True)
    assert "L’hôte lira" not in api.page(api.browser(1))
    assert api.play_until("read")["view"]["screening"] is False


def test_the_host_sets_each_kind_of_subject():
    api = Veillee(start=False, rounds=4, no_vote=True, pace="async")
    host, address = api.browser(0), f"/veillee/{api.code}/sujet"
    own = {"prompt": "Qui habite là ?", "words": "lune, radis", "photo": io.BytesIO(jpeg())}
    assert host.post(f"{address}/1/", own).status_code == 302
    listed = host.get(f"{address}/2/?sorte=defi").context
    (card, face), (street, _shown) = listed["cards"][3], listed["streets"][0]
    host.post(f"{address}/2/choisir/", {"card": card})
    assert "Qui habite" not in api.page(api.browser(1))
    api.start()
    host.post(f"{address}/3/choisir/", {"street": street})
    assert "a déjà commencé" in host.post(f"{address}/1/", {"prompt": "Autre chose"}).text
    first = api.state(1)["view"]["round"]["card"]
    assert (first["text"], first["constraints"]) == ("Qui habite là ?", {"words": ["lune", "radis"]})
    assert Client().get(first["picture"]).status_code == 200
    results = api.play_until("finished")["view"]["results"]
    assert (results[1]["card"]["text"], results[2]["street"]) == (face.text, street)
    assert results[3]["card"]["text"] != face.text


def test_a_subject_that_cannot_be_used_comes_back_with_its_reason():
    api = Veillee(start=False)
    host, address = api.browser(0), f"/veillee/{api.code}/sujet/1/"
    answer = host.post(address, {"prompt": "Un haïku", "min_words": "20", "max_words": "5"})
    assert (answer.status_code, "contredit" in answer.text, "Un haïku" in answer.text) == (400, True, True)
    assert "Écrivez une consigne" in host.post(address, {"prompt": " "}).text
    assert "plus en jeu" in host.post(f"{address}choisir/", {"card": "x"}, follow=True).text
    assert api.browser(1).post(address, {"prompt": "Le mien"}).status_code == 403


def test_each_reads_the_card_in_their_own_language():
    api = Veillee(language="both", cards="defi")
    french, english = (api.get(0, **{"Accept-Language": code}).json()["view"] for code in ("fr", "en"))
    assert (french["language"], english["language"]) == ("fr", "en")
    assert french["round"]["card"]["text"] != english["round"]["card"]["text"]


def test_a_hand_in_redraws_only_the_count_on_other_pages():
    api = Veillee(20)
    reader, revision = api.browser(19), api.state()["view"]["revision"]
    for seat in range(18):
        api.write(seat)
    news = reader.get(f"/t/{api.code}/pouls/?r={revision}", headers={"HX-Request": "true"}).text
    assert ("18 copies sur 20" in news, 'id="stage"' in news, 'data-rest="0.06"' in news) == (True, False, True)


def test_a_sheet_joins_the_vote_or_else_the_wall(django_capture_on_commit_callbacks):
    api = Veillee(4, watching=True, pace="async")
    seats = [api.seat_id(seat) for seat in range(5)]
    with pytest.raises(Forbidden):
        hand_in_sheet(code=api.code, host_id=seats[1], seat_id=seats[2], body="Un faux")
    text = hand_in_sheet(code=api.code, host_id=seats[0], seat_id=seats[1], photo=jpeg())
    with pytest.raises(Conflict):
        hand_in_sheet(code=api.code, host_id=seats[0], seat_id=seats[1], body="Encore")
    api.write(2)
    api.host("move_on")
    [address] = [text["photo"] for text in api.state(2)["view"]["round"]["texts"]]
    assert address in api.page(api.browser(2))
    assert api.browser(2).get(address).content == jpeg()
    hand_in_sheet(code=api.code, host_id=seats[0], seat_id=seats[3], body="Pendant le vote")
    assert len(api.state(2)["moves"]) == 1
    api.play_until("finished")
    hand_in_sheet(code=api.code, host_id=seats[0], seat_id=seats[4], body="Le lendemain")
    assert len(api.state()["view"]["results"][0]["texts"]) == 4
    assert address in api.browser(1).get("/livre-dor/carnet/").text
    assert text.photo in [piece.photo for piece in keepsake_book(Game.objects.get(code=api.code)).pieces]
    assert read_photo(nominate(text=Text.objects.get(pk=text.pk)).photo) == jpeg()
    with django_capture_on_commit_callbacks(execute=True):
        erase_name(Seat.objects.get(pk=seats[1]))
    assert (read_photo(text.photo), api.browser(2).get(address).status_code) == (b"", 404)


def test_a_practice_veillee_is_played_with_automata(client):
    code = client.post("/essai/veillee/").url.split("/")[2]
    assert "Rendre mon texte" in client.get(f"/t/{code}/").text
    assert len(set(Text.objects.values_list("body", flat=True))) == 2


@pytest.mark.parametrize("options", [{"screening": True}, {"no_vote": True}])
def test_every_phase_has_its_pages(options):
    api = Veillee(9, watching=True, rounds=2, start=False, **options)
    browsers, headlines = [api.browser(0), api.browser(9)], set()
    assert "Une carte tirée au sort" in api.page(browsers[0])
    api.start()
    while (state := api.state())["status"] != "finished":
        assert all("data-announce" in page for page in (*map(api.page, browsers), api.screen()))
        headlines.add((state["phase"], (state["view"]["round"] or {}).get("stage")))
        if state["phase"] == "write":
            for seat in range(1, 10):
                api.write(seat)
        else:
            assert api.host("move_on").status_code == 200
    assert len(headlines) == (5 if "screening" in options else 2)
    assert all('class="fireside"' in page for page in (*map(api.page, browsers), api.screen()))


def test_two_on_one_device_play_without_javascript_and_see_nothing_of_each_other():
    api = Veillee(1, start=False, pace="async")
    device, table = Client(), f"/t/{api.code}/"
    for name in ("Noé", "Léa"):
        device.post(f"{table}rejoindre/", {"name": name})
    api.start()
    api.write(0)
    noe, lea = Seat.objects.filter(is_host=False)
    form = {"decision": "write-1", "move": '{"type": "write"}'}
    page = device.post(f"{table}jouer/", form | {"seat": noe.pk, "text": "Le secret de Noé"}, follow=True).text
    assert ("Passez l’appareil à Léa" in page, "Le secret de Noé" in page) == (True, False)
    page = device.post(f"{table}jouer/", form | {"seat": lea.pk, "text": "Le secret de Léa"}, follow=True).text
    assert ("Le secret de Léa" in page, "Le secret de Noé" in page) == (True, False)


def test_an_unusable_photo_is_refused_and_the_words_stay():
    api = Veillee(start=False)
    sent = {"prompt": "Qui habite là ?", "photo": io.BytesIO(b"not a picture")}
    answer = api.browser(0).post(f"/veillee/{api.code}/sujet/1/", sent)
    assert (answer.status_code, list(answer.context["form"].errors)) == (400, ["photo"])
    assert "Qui habite là ?" in answer.text


def test_changing_the_settings_keeps_the_subjects():
    api = Veillee(start=False, rounds=2)
    host = api.browser(0)
    host.post(f"/veillee/{api.code}/sujet/1/", {"prompt": "Un haïku"})
    assert host.post(f"/t/{api.code}/reglages/", {"pace": "async", "rounds": 3}).status_code == 302
    api.start()
    view = api.state()["view"]
    assert (view["rounds"], view["round"]["card"]["text"]) == (3, "Un haïku")


def test_a_class_that_lets_a_week_pass_in_silence_ends_by_itself_with_no_winner(wait):
    api = Veillee(10, watching=True, pace="async")
    wait(7 * 24 * 3600 + 3)
    assert (api.state()["status"], api.state()["winners"]) == ("finished", [])
    assert "Merci à toutes les plumes" in api.page(api.browser(0))


def test_a_writer_cannot_send_the_move_of_an_absentee():
    api = Veillee()
    before = api.state(1)
    refused = api.move(1, {"type": "absent"})
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (400, "illegal")
    assert api.state(1)["moves"] == before["moves"] != []
