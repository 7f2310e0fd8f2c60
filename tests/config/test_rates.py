import pytest
import time_machine
from django.test import Client, RequestFactory
from django.urls import reverse
from django.utils import timezone

from cards.models import Deck
from cards.toolkit.refusals import Refusal
from config.guards.limits import DEFAULT_RATES, Rate, read_rates
from config.guards.rates import client_address, guessers
from config.models import Tally
from games.accounts.models import User
from games.tables.codes import new_code

pytestmark = pytest.mark.django_db
CLASS_SIZE = 35


@pytest.fixture(autouse=True)
def default_rates(settings):
    settings.RATE_LIMITS = dict(DEFAULT_RATES)
    yield
    guessers.clear()


def sign_in(username, password, route="accounts:sign_in", **meta):
    return Client(**meta).post(reverse(route), {"username": username, "password": password})


def open_table(client):
    return client.post("/api/v1/games/", {"game": "demots", "name": "Zoé"}, content_type="application/json")


def ask_for(client, code, token=""):
    return client.get(f"/api/v1/games/{code}/", headers={"Authorization": f"Bearer {token}"})


@pytest.mark.parametrize("route", ["accounts:sign_in", "admin:login"])
def test_ten_wrong_passwords_close_that_account_to_that_address_for_a_while(route):
    for name in ("zoe", "noe"):
        User.objects.create_user(name, password="encrier bleu", is_staff=True)
    assert {sign_in("Zoe", "faux", route).status_code for _try in range(10)} == {200}
    refusal = sign_in("zoe", "encrier bleu", route)
    assert (refusal.status_code, int(refusal["Retry-After"]) <= 900) == (429, True)
    assert "Réessayez dans 15 minutes" in refusal.text
    assert "encrier bleu" not in refusal.text
    assert sign_in("noe", "encrier bleu", route).status_code == 302
    assert sign_in("zoe", "encrier bleu", route, REMOTE_ADDR="127.0.0.2").status_code == 302
    with time_machine.travel(timezone.now().timestamp() + 901):
        assert sign_in("zoe", "encrier bleu", route).status_code == 302


def test_good_sign_ins_are_not_counted():
    User.objects.create_user("zoe", password="encrier bleu")
    assert {sign_in("zoe", "encrier bleu").status_code for _try in range(12)} == {302}


def test_a_whole_class_behind_one_address_signs_up_mistypes_and_plays():
    for pupil in range(CLASS_SIZE):
        client, password = Client(), "encrier bleu"
        form = {"username": f"eleve{pupil}", "password1": password, "password2": password}
        assert client.post(reverse("accounts:sign_up"), form).status_code == 302
        assert [sign_in(f"eleve{pupil}", typed).status_code for typed in ("a", "b", password)] == [200, 200, 302]
        assert [ask_for(client, new_code()).status_code for _typo in range(2)] == [404, 404]
        code = open_table(client).json()["code"]
        assert client.post(f"/api/v1/games/{code}/seats/", {"name": "Noé"}, "application/json").status_code == 201


def test_a_whole_class_asks_for_notices_both_ways(settings):
    settings.EMAIL_HOST = "localhost"
    for pupil in range(CLASS_SIZE):
        assert Client().post(reverse("notices:by_push")).status_code == 302
        assert Client().post(reverse("notices:by_mail"), {"address": f"eleve{pupil}@example.org"}).status_code == 302


def test_filling_a_deck_or_a_club_is_limited(admin_client, settings):
    settings.RATE_LIMITS["additions"] = Rate(1, 60)
    new_card = reverse("cards:new_card", args=[Deck.objects.first().pk])
    assert admin_client.post(new_card).status_code != 429
    assert admin_client.post(new_card).status_code == 429
    assert admin_client.post(reverse("clubs:record", args=["exemple"])).status_code == 429


def test_workers_share_their_counts_and_store_no_address(settings):
    settings.RATE_LIMITS["tables"] = Rate(2, 60)
    assert [open_table(Client()).status_code for _worker in range(3)] == [201, 201, 429]
    assert open_table(Client()).json()["errors"][0]["code"] == "too_many_requests"
    assert "127.0.0.1" not in Tally.objects.get().key


def test_a_guesser_learns_nothing_more_while_seated_players_go_on(client, settings):
    settings.RATE_LIMITS["codes"] = Rate(3, 60)
    table = open_table(client).json()
    assert [ask_for(client, new_code()).status_code for _guess in range(4)] == [404, 404, 404, 429]
    assert ask_for(client, table["code"]).status_code == 429
    assert ask_for(client, table["code"], table["token"]).status_code == 200


def test_codes_typed_in_the_form_count_too(client, settings):
    settings.RATE_LIMITS["codes"] = Rate(1, 60)
    codes = [new_code(), new_code(), open_table(Client()).json()["code"]]
    assert [client.get(reverse("games:find"), {"code": code}).status_code for code in codes] == [404, 429, 429]
    assert client.get(reverse("games:find")).status_code == 200


def test_a_forgotten_tab_that_asks_for_one_dead_code_counts_once(client, settings):
    settings.RATE_LIMITS["codes"] = Rate(3, 60)
    assert {ask_for(client, "BALOMITU").status_code for _poll in range(6)} == {404}


def test_off_lifts_every_limit(settings):
    settings.RATE_LIMITS = read_rates("OFF")
    assert {sign_in("zoe", "faux").status_code for _try in range(12)} == {200}


def test_one_limit_can_be_changed():
    assert read_rates(" tables = 5/60 ") == DEFAULT_RATES | {"tables": Rate(5, 60)}
    with pytest.raises(Refusal, match="tabels=5/60"):
        read_rates("tabels=5/60")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "192.0.2.9", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.9", "192.0.2.9"),
        (2, "192.0.2.1, 192.0.2.9", "192.0.2.1"),
        (1, "", "127.0.0.1"),
        (1, "unknown", "127.0.0.1"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "::ffff:192.0.2.9", "192.0.2.9"),
    ],
)
def test_only_our_own_proxies_are_believed(settings, proxies, forwarded, expected):
    settings.PROXIES = proxies
    assert client_address(RequestFactory().get("/", HTTP_X_FORWARDED_FOR=forwarded).META) == expected
