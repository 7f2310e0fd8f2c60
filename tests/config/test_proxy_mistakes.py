import re

import pytest
from django.test import Client
from django.urls import reverse

from cards.toolkit import site_settings
from games.notices import delivering
from tests.access.page_forms import forms_in
from tests.cast import account

PUBLIC = "https://jeux.example.org"
NEW_TABLE = "/nouvelle-table/demots/"


@pytest.fixture
def public(settings):
    settings.SITE_URL, settings.CSRF_TRUSTED_ORIGINS, settings.SECURE_SSL_REDIRECT = PUBLIC, [PUBLIC], True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")


def filled(page):
    return next(form.values for form in forms_in(page, NEW_TABLE) if form.path == NEW_TABLE) | {"name": "Zoé"}


def open_table(**headers):
    browser = Client(enforce_csrf_checks=True, headers=headers)
    answer = browser.post(NEW_TABLE, filled(browser.get(NEW_TABLE).text))
    return browser.get(answer.url) if answer.status_code == 302 else answer


@pytest.mark.parametrize("path", ["/", "/api/v1/games/"])
def test_a_proxy_that_forwards_an_address_and_no_scheme_is_named_at_once(public, client, path):
    answer = client.get(path, headers={"X-Forwarded-For": "192.0.2.7"})
    assert (answer.status_code, "X-Forwarded-Proto" in answer.text, "TABLEE_URL" in answer.text) == (400, True, True)


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "http", "X-Forwarded-For": "192.0.2.7"}])
def test_a_redirect_to_https_that_comes_back_is_explained(public, client, headers):
    first = client.get("/", headers=headers)
    assert (first.status_code, "no-store" in first["Cache-Control"]) == (301, True)
    assert all(cookie["secure"] for cookie in first.cookies.values())
    assert "X-Forwarded-Proto" in client.get("/", headers=headers).text
    assert client.get("/credits/", headers={"X-Forwarded-Proto": "https"}).status_code == 200


def test_the_explanation_has_its_styles_and_the_health_check_answers(db, public, client):
    for path in ("/static/site/base.css", "/healthz"):
        assert client.get(path, headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 200


def test_a_plain_http_proxy_needs_no_scheme(db):
    assert open_table(**{"X-Forwarded-For": "192.168.1.7"}).status_code == 200


def test_an_https_proxy_without_the_sites_url_is_named_and_the_text_kept(db):
    answer = open_table(Origin=PUBLIC)
    assert answer.status_code == 403
    assert all(words in answer.text for words in ("TABLEE_URL", PUBLIC, "Zoé"))
    assert "TABLEE_URL" in Client().get("/", headers={"Host": "jeux.example.org"}).text


@pytest.mark.parametrize("origin", [{"Origin": "null"}, {}])
def test_a_proxy_that_hides_the_origin_is_named(db, public, origin):
    answer = open_table(**origin, **{"X-Forwarded-Proto": "https"})
    assert (answer.status_code, "Referrer-Policy" in answer.text, "Zoé" in answer.text) == (403, True, True)


def test_a_form_of_another_site_or_without_its_cookie_blames_no_setting(db):
    foreign = open_table(**{"Origin": "https://autre.example", "Sec-Fetch-Site": "cross-site"})
    for answer in (foreign, Client(enforce_csrf_checks=True).post(NEW_TABLE)):
        assert ("Formulaire expiré" in answer.text, "TABLEE_URL" in answer.text) == (True, False)


@pytest.mark.parametrize("host", ["192.168.1.20:8080", "10.0.0.5", "172.20.1.1", "[fd00::5]:8000", "nas.local:8000"])
def test_a_private_address_works_and_is_the_one_in_the_qr_code(db, settings, host):
    settings.NETWORK_URL = "http://172.17.0.2:8000"
    assert f'value="http://{host}/t/' in open_table(Host=host, Origin=f"http://{host}").text


@pytest.mark.parametrize(
    "host",
    ["203.0.113.9", "172.32.0.1", "192.168.1.20.example.org", "nas.local.example.org", "a@nas.local", "a/.local"],
)
def test_any_other_host_is_refused(client, host):
    answer = client.get("/credits/", headers={"Host": host})
    assert (answer.status_code, "TABLEE_HOSTS" in answer.text) == (400, True)


def test_a_site_with_a_url_takes_no_other_private_address(client, settings):
    settings.SITE_URL = "http://jeux.example.org"
    assert client.get("/credits/", headers={"Host": "nas.local"}).status_code == 400


@pytest.mark.parametrize("host", ["192.168.77.66", "forged.local", "localhost:6666"])
@pytest.mark.parametrize(
    ("found", "address", "linked"),
    [
        ("", "", "http://localhost:80/"),
        ("http://192.168.1.9:8000", "", "http://192.168.1.9:8000/"),
        ("http://172.17.0.2:8000", "http://nas.local:8080", "http://nas.local:8080/"),
    ],
)
def test_a_forged_host_reaches_no_link_in_a_mail(db, settings, tmp_path, mailoutbox, host, found, address, linked):
    settings.DATA_DIR, settings.EMAIL_HOST, settings.NETWORK_URL = tmp_path, "127.0.0.1", found
    site_settings.save({"address": address})
    user = account("zoe")
    user.email = "zoe@troupe.example"
    user.save()
    forger = Client(headers={"Host": host})
    forger.post("/avis/mot-de-passe-oublie/", {"account": "zoe"})
    forger.post(reverse("notices:by_mail"), {"address": "noe@troupe.example"})
    delivering.deliver_mail()
    assert [re.search(r"http://[^/]+/", mail.body)[0] for mail in mailoutbox] == [linked, linked]


def test_a_player_is_shown_no_command_when_the_link_is_local(db):
    page = open_table(Host="localhost").text
    assert ("que sur cet ordinateur" in page, "<code>" in page) == (True, False)
