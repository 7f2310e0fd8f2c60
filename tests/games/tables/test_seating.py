import re

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games.accounts.models import Guest
from games.models import Game, Seat
from games.tables import links
from games.tables.codes import new_code, read_code
from games.tables.services import seating
from games.tables.views.seating import DEVICES_WITHOUT_ASKING
from tests.games.players import ApiTable, poll_address

pytestmark = pytest.mark.django_db


def join(client, table, name, **fields):
    return client.post(f"/t/{table.code}/rejoindre/", {"name": name, **fields})


def test_a_code_is_found_however_it_is_typed(client):
    code = ApiTable(1, start=False).code
    for typed in (code, f" {code[:4].lower()}-{code[4:]} ", code.replace("O", "0"), f"http://tablee.example/t/{code}/"):
        assert client.get("/rejoindre/", {"code": typed}).url == f"/t/{code}/"
    missing = client.get("/rejoindre/", {"code": "nulle part"})
    assert (missing.status_code, 'value="nulle part"' in missing.text) == (404, True)


@given(st.text())
def test_any_typing_reads_as_letters_only(typed):
    assert re.fullmatch("[A-Z]*", read_code(typed))
    assert re.fullmatch("([BDFJLMNPRSTV][AIOU]){4}", new_code())


def test_duplicate_names_and_colours_are_told_apart():
    table = ApiTable(1, start=False)
    for name in ("zoe", "ZOÉ", "🦊 Éloïse"):
        join(Client(), table, name, colour="red")
    assert [(seat.name, seat.colour) for seat in Seat.objects.all()] == [
        ("Zoé", "red"),
        ("zoe 2", "blue"),
        ("ZOÉ 3", "green"),
        ("🦊 Éloïse", "yellow"),
    ]


def test_a_double_click_takes_one_seat_but_two_namesakes_may_share_a_device(client):
    table = ApiTable(1, start=False)
    client.get(f"/t/{table.code}/")
    cookie = client.cookies["guest"].value
    for held in (0, 0, 1):
        join(client, table, "Zoé", held=held)
    assert [seat.name for seat in Seat.objects.all()] == ["Zoé", "Zoé 2", "Zoé 3"]
    assert client.cookies["guest"].value == cookie


def test_a_full_table_keeps_the_name_typed_and_offers_to_watch(client):
    table = ApiTable(8)
    refused = join(client, table, "Neuvième")
    assert all(words in refused.text for words in ('value="Neuvième"', "complète", "Seulement regarder"))
    join(client, table, "Neuvième", watch="")
    assert "Qui commence" in table.page(client)
    assert table.state()["view"]["waiting"] == list(range(8))


def test_a_reissued_link_shuts_out_the_old_one_its_devices_and_its_token():
    table = ApiTable()
    old_device, host = table.browser(1), table.browser(0)
    link_page = f"/t/{table.code}/lien/{table.seat_id(1)}/"
    assert host.get(link_page).status_code == 302
    table.host("reissue", seat=table.seat_id(1))
    assert (Client().get(table.links[1]).status_code, table.get(1).status_code) == (403, 401)
    assert "vous invite" in table.page(old_device)
    new_link = links.seat_path(Seat.objects.get(name="Noé"))
    assert new_link in host.get(link_page).text
    assert "Lancer le dé" in Client().get(new_link, follow=True).text
    assert host.get(link_page).status_code == 302


def test_a_whole_table_plays_on_one_device_on_paper_and_votes_in_turn(client, wait):
    client.post("/nouvelle-table/demots/", {"name": "Zoé", "pace": "live"})
    game = Game.objects.get()
    for name in ("Noé", "Léa", "Tom"):
        client.post(f"/t/{game.code}/rejoindre/", {"name": name})
    client.post(f"/t/{game.code}/hote/", {"act": "start"})
    pages = []
    while "remporte" not in (page := client.get(game.get_absolute_url()).text).partition("</h1>")[0]:
        pages.append(page)
        stage = page[page.index("data-stage") :]
        assert "<textarea" not in stage.partition("</section>")[0]
        if "Nous avons fini" in stage and len(pages) % 2:
            wait(183)
            continue
        fields = dict(re.findall(r'name="(seat|decision)" value="([^"]*)"', stage)[:2])
        move = re.search(r"""name="move" value=(["'])(.*?)\1""", stage)
        action = re.search(r'action="([^"]*)"', stage)[1]
        client.post(action, fields | {"move": move[2].replace("&quot;", '"') if move else ""})
    assert all(any(f"Passez l’appareil à {name}" in page for page in pages) for name in ("Zoé", "Tom"))
    assert all(closed.texts.filter(paper=True).count() == 4 for closed in game.rounds.all())
    assert not Seat.objects.exclude(presence="present").exists()


@pytest.mark.parametrize("removed", ["Léa", "Tom"])
def test_a_name_removed_from_a_tablet_can_be_added_again(client, removed):
    table = ApiTable(1, start=False)
    for held, name in enumerate(["Léa", "Tom"]):
        join(client, table, name, held=held)
    table.host("remove", seat=Seat.objects.get(name=removed).pk)
    assert not Seat.objects.get(presence="present", is_host=False).paper
    join(client, table, removed, held=1)
    assert Seat.objects.filter(presence="present", paper=True).count() == 2


def test_someone_removed_cannot_join_again(client):
    table = ApiTable(1, start=False)
    join(client, table, "Léa")
    table.host("remove", seat=Seat.objects.get(name="Léa").pk)
    assert "vous a retiré" in join(client, table, "Lola").text


def test_a_second_tablet_on_the_teachers_account_holds_no_pupils_seat(admin_user):
    table, tablets = ApiTable(1, start=False), [Client(), Client()]
    for tablet in tablets:
        tablet.force_login(admin_user)
    for name in ("Léa", "Tom"):
        join(tablets[0], table, name)
    assert "vous invite" in table.page(tablets[1])


def test_names_stay_distinct_when_someone_comes_back_to_the_lobby():
    table = ApiTable(2, start=False)
    first = table.seat_id(1)
    seating.leave(code=table.code, seat_id=first)
    table.join("Noé")
    seating.sit_down(code=table.code, seat_id=first)
    assert [seat.name for seat in Seat.objects.all()] == ["Zoé", "Noé 2", "Noé"]


def test_a_teacher_opens_several_tables_and_follows_them_on_one_page(client):
    form = {"name": "La maîtresse", "pace": "live", "only_hosts": "on", "tables": 6}
    page = client.post("/nouvelle-table/demots/", form, follow=True).text
    assert [str(game) in page for game in Game.objects.all()] == [True] * 6
    assert not Seat.objects.filter(plays=True).exists()


def test_my_games_shows_first_where_it_is_my_turn(client):
    mine, others = ApiTable(pace="async"), ApiTable(pace="async")
    for table in (mine, others):
        table.play_until("write")
        client.get(table.links[0])
    others.move(0, {"type": "write", "text": "Fait"})
    page = client.get("/mes-parties/").text
    assert page.index("À vous de jouer") < page.index(mine.code) < page.index("<h2>En cours") < page.index(others.code)


def test_a_rematch_seats_the_same_people_once():
    table = ApiTable()
    table.play_until("finished")
    first, second = table.browser(1), table.browser(2)
    urls = {browser.post(f"/t/{table.code}/revanche/").url for browser in (first, second)}
    assert len(urls) == 1
    assert "Commencer la partie" in first.get(urls.pop()).text
    assert [seat.name for seat in Game.objects.get(status="lobby").seats.all()] == ["Zoé", "Noé", "Léa"]


def test_a_personal_link_opened_late_gives_the_seat_at_the_rematch_too():
    table = ApiTable()
    table.play_until("finished")
    rematch = table.browser(1).post(f"/t/{table.code}/revanche/").url
    assert "Commencer la partie" in table.browser(1).get(rematch).text
    assert "Prendre place" in Client().get(rematch).text


@pytest.mark.parametrize("act", ["remove", "reissue"])
def test_an_old_link_gives_no_seat_that_the_rematch_has_cut_off(act):
    table = ApiTable()
    table.play_until("finished")
    host, _other = table.browser(0), table.browser(1)
    rematch = host.post(f"/t/{table.code}/revanche/").url
    copy = Seat.objects.get(game__status="lobby", name="Noé")
    host.post(f"{rematch}hote/", {"act": act, "seat": copy.pk})
    holders = set(copy.holders.all())
    assert "Prendre place" in table.browser(1).get(rematch).text
    assert set(copy.holders.all()) == holders


@pytest.mark.parametrize("removes", [False, True])
def test_the_shared_screen_follows_a_rematch_once_it_starts_unless_someone_was_removed(
    client, removes, django_capture_on_commit_callbacks
):
    table = ApiTable(4)
    if removes:
        table.host("remove", seat=table.seat_id(3))
    table.host("end")
    host = table.browser(0)
    rematch = host.post(f"/t/{table.code}/revanche/").url
    poll = poll_address(client.get(links.screen_path(Game.objects.get(code=table.code))))
    assert client.get(poll, headers={"HX-Request": "true"}).status_code == 204
    with django_capture_on_commit_callbacks(execute=True):
        host.post(f"{rematch}hote/", {"act": "start"})
    following = client.get(poll, headers={"HX-Request": "true"}).headers.get("HX-Redirect")
    assert following == (None if removes else links.screen_path(Game.objects.get(status="playing")))


def test_a_practice_game_starts_at_once_ends_and_never_counts(client, wait):
    assert "automate" in client.post("/essai/demots/", follow=True).text
    table = ApiTable.__new__(ApiTable)
    table.client, table.code = client, Game.objects.get().code
    table.tokens = [seating.issue_token(Seat.objects.get(automaton=""))]
    while (state := table.state())["status"] != "finished":
        table.move(0, state["moves"][0]) if state["moves"] else wait(8)
    game = Game.objects.get()
    assert not game.counts
    assert all(len({text.body for text in closed.texts.all()}) == 2 for closed in game.rounds.all())


def test_a_teachers_page_keeps_every_unfinished_table(client, monkeypatch):
    form = {"name": "La maîtresse", "pace": "live", "only_hosts": "on", "tables": 7}
    for _class in range(2):
        client.post("/nouvelle-table/demots/", form)
    codes = list(Game.objects.order_by("pk").values_list("code", flat=True))
    Game.objects.filter(code=codes[1]).update(status="finished")
    page = client.get("/mes-tables/").text
    assert [code for code in codes if code not in page] == [codes[1]]
    monkeypatch.setattr("games.tables.views.lists.HOSTED_PER_PAGE", 12)
    assert "Plus anciennes" in client.get("/mes-tables/").text
    assert codes[0] in client.get("/mes-tables/?page=2").text


def test_my_games_names_who_is_awaited():
    table = ApiTable(pace="async")
    table.play_until("write")
    table.move(0, {"type": "write", "text": "Fait"})
    assert "On attend Noé, Léa." in table.browser(0).get("/mes-parties/").text


def test_my_games_counts_the_time_down_while_nobody_moves(wait):
    table = ApiTable(pace="live")
    table.play_until("write")
    browser = table.browser(0)
    page = browser.get("/mes-parties/")
    for seconds, left in ((10, "encore 2\xa0minutes"), (60, "encore 1\xa0minute"), (60, "dernière minute")):
        wait(seconds)
        page = browser.get(poll_address(page))
        assert left in page.text
        wait(1)
        assert browser.get(poll_address(page)).status_code == 204


@pytest.mark.parametrize(("whose", "joins_account"), [("mine", True), ("other", False)])
def test_a_seat_link_asks_a_signed_in_device_whose_seat_it_is(client, django_user_model, whose, joins_account):
    table, user = ApiTable(), django_user_model.objects.create(username="papi")
    client.force_login(user)
    assert "À qui est cette place" in client.get(table.links[1]).text
    assert "vous invite" in table.page(client)
    assert "Lancer le dé" in client.post(table.links[1], {"whose": whose}, follow=True).text
    assert table.send(client, 1, {"type": "roll"}).status_code == 200
    assert table.code in client.get("/mes-parties/").text
    elsewhere = Client()
    elsewhere.force_login(user)
    assert (table.code in elsewhere.get("/mes-parties/").text) == joins_account
    assert (elsewhere.get(table.links[1]).status_code == 302) == joins_account
    user.delete()
    assert Seat.objects.get(number=1).name == ("" if joins_account else "Noé")


def test_a_new_link_shuts_out_a_lent_device_too(admin_client):
    table = ApiTable()
    admin_client.post(table.links[1], {"whose": "other"})
    table.host("reissue", seat=table.seat_id(1))
    assert "vous invite" in table.page(admin_client)


def test_robots_that_follow_a_seat_link_make_few_guests_and_shut_nobody_out(client):
    table = ApiTable()
    Client().head(table.links[1])
    assert not Guest.objects.exists()
    for _visit in range(DEVICES_WITHOUT_ASKING + 5):
        Client().get(table.links[1])
    assert Guest.objects.count() == DEVICES_WITHOUT_ASKING
    assert "Continuer sur cet appareil" in client.get(table.links[1]).text
    assert "Lancer le dé" in client.post(table.links[1], {"whose": "mine"}, follow=True).text
