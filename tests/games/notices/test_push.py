import json
from base64 import urlsafe_b64decode

import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from py_vapid import Vapid

from games.accounts.models import User
from games.notices import pushing
from games.notices.models import Subscription
from tests.games.notices.people import awaited_seat, follow_by_push, slow_table
from tests.games.notices.post_office import BrowserKeys, run_chores


@pytest.fixture
def table(db, wait):
    return slow_table()


@pytest.fixture
def browser(table):
    return table.browser(awaited_seat(table))


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/dGVzdA:APA91b-_x",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-_x=",
        "https://web.push.apple.com/QOx-_y",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b%2f%3d",
    ],
)
def test_the_browsers_services_are_known(endpoint):
    assert pushing.is_known_service(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example.org/x",
        "https://fcm.googleapis.com@example.org/x",
        "https://example.org\\@fcm.googleapis.com/x",
        "https://example.org/.push.apple.com/x",
        "https://example.org#.notify.windows.com/x",
        "https://fcmxgoogleapis.com/x",
        "https://storage.googleapis.com/x",
        "https://127.0.0.1/x",
        "https://fcm.googleapis.com/x\n",
        "https://fcm.googleapis.com/" + "x" * 3000,
    ],
    ids=lambda endpoint: endpoint[:45],
)
def test_nothing_else_is(endpoint):
    assert not pushing.is_known_service(endpoint)


@given(st.text(), st.text())
def test_made_up_keys_are_refused(point, secret):
    assert not pushing.are_valid_keys({"p256dh": point, "auth": secret})


def test_an_unknown_service_or_bad_keys_are_refused_with_a_reason(db, client, push_service):
    for fields, reason in (
        ({"endpoint": f"{push_service.url}/not/known", **BrowserKeys().fields}, "ne connaît pas le service"),
        ({"endpoint": f"{push_service.url}/phone", **BrowserKeys().fields, "auth": "AAAA"}, "clés illisibles"),
    ):
        assert reason in client.post(reverse("notices:by_push"), fields, follow=True).text
    assert not Subscription.objects.exists()


def test_a_push_is_encrypted_for_the_browser_signed_by_the_site_and_sent_once(table, browser, push_service):
    keys = follow_by_push(browser, push_service)
    run_chores()
    run_chores()
    [push] = push_service.received
    message = keys.decrypt(push.body)
    assert message["title"].startswith("À vous de jouer")
    assert browser.get(message["path"]).context["viewer"].decision
    assert 47 * 3600 < int(push.headers["TTL"]) <= 48 * 3600
    assert push.headers["Content-Encoding"] == "aes128gcm"
    signature = push.headers["Authorization"]
    assert Vapid.verify(signature)
    assert signature.endswith("k=" + browser.get(reverse("notices:choices")).context["push_key"])
    assert json.loads(urlsafe_b64decode(signature.split(".")[1] + "=="))["aud"] == push_service.url


@pytest.mark.parametrize("status", [301, 307, 429, 503])
def test_a_failed_push_is_retried_and_no_redirect_is_followed(browser, push_service, wait, status):
    follow_by_push(browser, push_service)
    for push_service.status in (status, 201, 201):
        run_chores()
        wait(minutes=10)
    assert [push.path for push in push_service.received] == ["/phone", "/phone"]


@pytest.mark.parametrize("status", [404, 410])
def test_an_expired_subscription_is_dropped(browser, push_service, status):
    follow_by_push(browser, push_service)
    push_service.status = status
    run_chores()
    assert not Subscription.objects.exists()


def test_a_stored_endpoint_is_checked_again_before_each_push(browser, push_service):
    follow_by_push(browser, push_service)
    Subscription.objects.update(address=f"{push_service.url}/not/known")
    run_chores()
    assert push_service.received == []


def test_a_new_endpoint_replaces_the_devices_old_one(browser, push_service):
    for name in ("old", "new", "new"):
        follow_by_push(browser, push_service, name)
    run_chores()
    assert [push.path for push in push_service.received] == ["/new"]


def test_each_device_of_an_account_is_told_until_it_signs_out(browser, push_service):
    credentials, tablet, school = {"username": "zoe", "password": "secret"}, Client(), Client()
    User.objects.create_user(**credentials)
    for name, device in {"phone": browser, "tablet": tablet, "school": school}.items():
        follow_by_push(device, push_service, name)
        device.post(reverse("accounts:sign_in"), credentials)
    school.post(reverse("accounts:sign_out"))
    run_chores()
    assert sorted(push.path for push in push_service.received) == ["/phone", "/tablet"]


def test_a_new_password_silences_the_accounts_other_devices(browser, push_service):
    credentials = {"username": "zoe", "password": "secret"}
    User.objects.create_user(**credentials)
    for name, device in {"phone": browser, "lost": Client()}.items():
        follow_by_push(device, push_service, name)
        device.post(reverse("accounts:sign_in"), credentials)
    new = dict.fromkeys(["new_password1", "new_password2"], "une baleine à 8 h")
    browser.post(reverse("accounts:password"), {"old_password": "secret", **new})
    run_chores()
    assert [push.path for push in push_service.received] == ["/phone"]


def claims_of(push):
    return json.loads(urlsafe_b64decode(push.headers["Authorization"].split(".")[1] + "=="))


def test_pushes_are_urgent_and_share_one_token_an_hour(db, push_service, wait):
    for name, minutes in {"first": 0, "second": 59, "third": 2}.items():
        wait(minutes=minutes)
        table = slow_table()
        follow_by_push(table.browser(awaited_seat(table)), push_service, name)
        run_chores()
    first, second, third = (push.headers["Authorization"] for push in push_service.received)
    assert first == second != third
    assert {push.headers["Urgency"] for push in push_service.received} == {"high"}


@pytest.mark.parametrize(
    ("url", "sender", "subject"),
    [
        ("https://jeux.example.org", "tablee@localhost", "https://jeux.example.org"),
        ("http://localhost:8000", "Club <club@example.net>", "mailto:club@example.net"),
        ("https://192.168.1.9", "tablee@portable.local", pushing.NO_CONTACT),
        ("", "tablee@localhost", pushing.NO_CONTACT),
    ],
)
def test_the_subject_is_always_a_public_name(browser, push_service, settings, url, sender, subject):
    follow_by_push(browser, push_service)
    Subscription.objects.update(origin="http://localhost:8000/")
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = url, sender
    run_chores()
    assert [claims_of(push)["sub"] for push in push_service.received] == [subject]
