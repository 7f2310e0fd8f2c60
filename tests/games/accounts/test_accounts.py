from copy import deepcopy
from datetime import timedelta

import pytest
import time_machine
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.accounts import first_admin, passwords
from games.accounts.forms import SignUpForm
from games.accounts.models import User
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db
PASSWORD = "une baleine à 8 h"


def sign_up(browser, username="zoe", path="/compte/inscription/", **fields):
    return browser.post(path, {"username": username, "password1": PASSWORD, "password2": PASSWORD, **fields})


def sign_in(browser, username="zoe", path="/compte/connexion/"):
    return browser.post(path, {"username": username, "password": PASSWORD})


def tables_of(browser):
    page = browser.get(reverse("games:mine")).context
    return [table.game.code for table in page["my_turn"] + page["ongoing"]]


def choose_password(browser, link):
    form = browser.get(link, follow=True).request["PATH_INFO"]
    return browser.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD})


def copy_of(browser):
    other = Client()
    other.cookies = deepcopy(browser.cookies)
    return other


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days, hours=3))


def test_signing_up_keeps_a_guests_games_for_every_device():
    table, other_device = ApiTable(start=False), Client()
    sign_up(phone := table.browser(1))
    sign_in(other_device, "Zoe")
    assert tables_of(phone) == tables_of(other_device) == [table.code]


def test_signing_out_forgets_the_devices_seats_until_the_next_sign_in():
    table = ApiTable(start=False)
    sign_up(browser := table.browser(1))
    browser.post(reverse("accounts:sign_out"))
    assert tables_of(browser) == []
    sign_in(browser)
    assert tables_of(browser) == [table.code]


def test_the_next_account_on_a_device_does_not_inherit_its_seats():
    table = ApiTable(start=False)
    sign_up(browser := table.browser(1))
    sign_up(browser, "noe")
    assert tables_of(browser) == []


def test_a_username_is_taken_whatever_its_case_and_the_form_keeps_the_rest(client):
    sign_up(Client())
    answer = sign_up(client, "ZOE", display_name="Zoé B.")
    assert answer.context["form"].errors.keys() == {"username"}
    assert "Zoé B." in answer.text


def test_an_accented_capital_makes_no_other_username(client, admin_client):
    sign_up(Client(), "élodie")
    assert sign_up(Client(), "Élodie").context["form"].errors.keys() == {"username"}
    by_admin = sign_up(admin_client, "ÉLODIE", reverse("admin:accounts_user_add"))
    assert by_admin.context["adminform"].form.errors.keys() == {"username"}
    sign_in(client, "Élodie")
    assert get_user(client).username == "élodie"


def test_a_double_click_on_sign_up_signs_in_and_nothing_else_does(client):
    sign_up(Client())
    other = {"password1": "un autre mot de passe", "password2": "un autre mot de passe"}
    assert sign_up(Client(), **other).context["form"].errors.keys() == {"username"}
    with days_later(0):
        assert sign_up(Client()).context["form"].errors.keys() == {"username"}
    sign_up(client)
    assert get_user(client) == User.objects.get()


@pytest.mark.parametrize("same_person", [True, False])
def test_a_name_taken_while_the_password_is_hashed(same_person):
    form = SignUpForm({"username": "zoe", "password1": PASSWORD, "password2": PASSWORD})
    assert form.is_valid()
    first = User.objects.create_user("zoe", password=PASSWORD if same_person else "another")
    assert form.create_account() == (first if same_person else None)
    assert form.errors.keys() == {"username"}


@pytest.mark.parametrize("way", ["profile", "link", "admin", "own admin page", "command"])
def test_a_new_password_takes_the_accounts_seats_from_a_device_left_signed_in(way, admin_client, monkeypatch):
    table, home = ApiTable(start=False), Client()
    sign_up(school := table.browser(1))
    sign_in(home)
    zoe = User.objects.get(username="zoe")
    if way == "profile":
        home.post("/compte/mot-de-passe/", dict.fromkeys(["old_password", "new_password1", "new_password2"], PASSWORD))
    elif way == "link":
        choose_password(home, passwords.reset_path(zoe))
    elif way == "own admin page":
        User.objects.update(is_staff=True)
        fields = dict.fromkeys(["old_password", "new_password1", "new_password2"], PASSWORD)
        home.post(reverse("admin:password_change"), fields)
    elif way == "command":
        monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
        call_command("changepassword", "zoe")
        sign_in(home)
    else:
        sign_up(admin_client, path=reverse("admin:auth_user_password_change", args=[zoe.pk]))
        sign_in(home)
    assert (tables_of(school), tables_of(home)) == ([], [table.code])


@pytest.mark.parametrize("way", ["signing out", "another account", "new password", "deactivation", "no password"])
def test_copied_cookies_open_nothing_after(way):
    table = ApiTable(start=False)
    sign_up(browser := table.browser(1))
    copied, zoe = copy_of(browser), User.objects.get()
    assert tables_of(copied) == [table.code]
    if way == "signing out":
        browser.post(reverse("accounts:sign_out"))
    elif way == "another account":
        sign_up(browser, "noe")
    elif way == "new password":
        fields = dict.fromkeys(["old_password", "new_password1", "new_password2"], PASSWORD)
        browser.post(reverse("accounts:password"), fields)
        del browser.cookies["sessionid"]
        assert tables_of(browser) == [table.code], "The device that changed it keeps its own seats"
    elif way == "deactivation":
        zoe.is_active = False
        zoe.save()
    else:
        zoe.set_unusable_password()
        zoe.save()
    assert tables_of(copied) == []


def test_a_revoked_cookie_is_dropped_at_the_next_sign_in():
    sign_up(browser := ApiTable(start=False).browser(1))
    zoe = User.objects.get()
    zoe.set_password(PASSWORD)
    zoe.save()
    assert sign_in(browser).cookies["guest"].value == ""


def test_a_stronger_hash_of_the_same_password_revokes_no_device(settings):
    sign_up(ApiTable(start=False).browser(1))
    zoe = User.objects.get()
    before = zoe.guests.get().token_hash
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.ScryptPasswordHasher", *settings.PASSWORD_HASHERS]
    assert zoe.check_password(PASSWORD)
    assert (User.objects.get().password[:6], zoe.guests.get().token_hash) == ("scrypt", before)


@pytest.mark.parametrize("path", ["/compte/connexion/", "/admin/login/"])
def test_an_address_signs_in_and_the_password_tells_a_family_apart(client, path):
    User.objects.create_user("noe", "famille@example.org", "un autre mot de passe")
    User.objects.create_user("zoe", "famille@example.org", PASSWORD, is_staff=True)
    sign_in(client, "Famille@example.org", path)
    assert get_user(client).username == "zoe"
    assert "ne vont pas ensemble" in sign_in(Client(), "autre@example.org", path).text
    User.objects.create_user("lea", "famille@example.org", PASSWORD)
    assert "Indiquez plutôt votre identifiant" in sign_in(Client(), "famille@example.org", path).text


def test_a_username_that_looks_like_an_address_comes_before_that_address(client):
    User.objects.create_user("noe", "zoe@example.org", PASSWORD)
    User.objects.create_user("zoe@example.org", password=PASSWORD)
    sign_in(client, "zoe@example.org")
    assert get_user(client).username == "zoe@example.org"


def test_an_endless_name_or_address_is_refused_before_any_work_on_it(client, monkeypatch):
    monkeypatch.setattr("games.accounts.models.normalized", None)
    monkeypatch.setattr("games.accounts.forms.sanitize_address", None)
    endless = "a" + "\u0301\u0316" * 500 + "@example.org"
    assert "ne vont pas ensemble" in sign_in(client, endless).text
    assert sign_up(client, endless, email=endless).context["form"].errors.keys() == {"username", "email"}


def test_a_failed_sign_in_says_so_and_keeps_the_username(client):
    page = sign_in(client, "nobody").text
    assert "ne vont pas ensemble" in page and 'value="nobody"' in page


def test_the_first_admin_link_works_once():
    link = first_admin.invitation_path()
    sign_up(Client(), "first", link)
    assert sign_up(Client(), "second", link).status_code == 403
    assert list(User.objects.values_list("username", "is_superuser")) == [("first", True)]
    assert first_admin.invitation_path() is None


def test_the_first_admin_link_cannot_be_made_up_and_expires(client):
    link = first_admin.invitation_path()
    assert sign_up(client, path=link.rstrip("/") + "x/").status_code == 403
    with days_later(2):
        assert sign_up(client, path=link).status_code == 403
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/score/?a=1", "/score/?a=1"),
        *((outside, "/mes-parties/") for outside in ("https://example.org/", "//example.org", "///example.org")),
        *((outside, "/mes-parties/") for outside in ("/%5Cexample.org", "/%09/example.org", "javascript:alert(1)")),
    ],
)
def test_next_cannot_leave_the_site(client, wanted, reached):
    assert sign_up(client, path=f"/compte/inscription/?next={wanted}").url == reached
    assert sign_in(Client(), path=f"/compte/connexion/?next={wanted}").url == reached
    assert client.get(f"/avis/?next={wanted}").context["way_back"] == (wanted if wanted == reached else "")


def test_changing_the_address_takes_the_password_and_changing_the_name_does_not(client):
    sign_up(client, email="zoe@example.org")
    client.post("/compte/", {"display_name": "Zoé", "email": "zoe@example.org"})
    refused = client.post("/compte/", {"display_name": "Zoé", "email": "new@example.org"})
    assert "indiquez votre mot de passe" in refused.text
    assert User.objects.values_list("display_name", "email").get() == ("Zoé", "zoe@example.org")
    client.post("/compte/", {"email": "new@example.org", "current_password": PASSWORD})
    assert User.objects.get().email == "new@example.org"


def test_an_admin_hands_over_a_link_that_works_once_and_ends_other_sessions(admin_client):
    zoe, left_open, phone = User.objects.create_user("zoe", password="forgotten"), Client(), Client()
    left_open.force_login(zoe)
    page = reverse("admin:accounts_user_link", args=[zoe.pk])
    assert page in admin_client.get(reverse("admin:accounts_user_changelist")).text
    assert page in admin_client.get(reverse("admin:accounts_user_change", args=[zoe.pk])).text
    assert "nouveau-mot-de-passe" not in admin_client.get(page).text
    link = admin_client.post(page).context["path"]
    assert LogEntry.objects.get().object_id == str(zoe.pk)
    choose_password(phone, link)
    assert get_user(phone).check_password(PASSWORD) and get_user(phone) == zoe
    assert left_open.get("/compte/").status_code == 302
    assert Client().get(link).status_code == 403


def test_only_a_superuser_makes_such_a_link(client, admin_user):
    staff = User.objects.create_user("editor", is_staff=True)
    staff.user_permissions.set(Permission.objects.filter(codename="view_user"))
    page = reverse("admin:accounts_user_link", args=[admin_user.pk])
    assert client.post(page).status_code == 302
    client.force_login(staff)
    assert client.post(page).status_code == 403


def test_a_link_stops_working_when_old_altered_or_for_a_closed_account(client):
    link = passwords.reset_path(User.objects.create_user("zoe", password="forgotten"))
    assert client.get(link).status_code == 302
    with days_later(passwords.lifetime_in_days()):
        assert client.get(link).status_code == 403
    for account in ("é", "AA", "OTk5" * 20):
        assert client.get(reverse("accounts:new_password", args=[account, link.split("/")[-2]])).status_code == 403
    User.objects.update(is_active=False)
    assert "Ce lien ne sert plus" in client.get(link).text
