"""Notices as a player meets them. The browser's push service is a stand-in: no test reaches a real one."""

import json
import time

import pytest
from playwright.sync_api import expect

from games.accounts.models import User
from tests.browser.accessibility import assert_accessible
from tests.browser.chromium import launch
from tests.games.notices.fixtures import push_service, smtp  # noqa: F401
from tests.games.notices.people import awaited_seat, mail_now, slow_table
from tests.games.notices.post_office import BrowserKeys, links_in, path_in, run_chores

STAND_IN = """(made) => {
  const subscription = { endpoint: made.endpoint, toJSON: () => made, unsubscribe: async () => true };
  PushManager.prototype.subscribe = async () => {
    if (localStorage.unreachable) throw new DOMException("", "AbortError");
    localStorage.subscribed = 1;
    return subscription;
  };
  PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
}"""


@pytest.fixture(scope="module")
def browser(playwright):
    with launch(playwright, whole=True) as whole:
        yield whole


@pytest.fixture
def at_the_offer(live_server):
    def walk(page):
        table = slow_table()
        page.goto(live_server.url + table.links[awaited_seat(table)].removeprefix("http://testserver"))
        page.get_by_role("link", name="Me prévenir").click()
        return table

    return walk


def test_a_guest_without_javascript_asks_by_mail_plays_from_it_and_leaves(new_page, at_the_offer, smtp):  # noqa: F811
    phone, computer = new_page(java_script_enabled=False), new_page(desktop=True, color_scheme="dark")
    table = at_the_offer(phone)
    phone.get_by_label("Adresse e-mail").fill("zoe@example.org")
    phone.get_by_role("button", name="Recevoir les avis").click()
    phone.get_by_role("link", name="Revenir où j’étais").click()
    expect(phone.get_by_text("ouvrez le message de confirmation")).to_be_visible()

    computer.goto(links_in(*mail_now(smtp))[0])
    assert_accessible(computer)
    computer.get_by_role("button", name="Oui, prévenez-moi").click()
    expect(computer.get_by_role("heading", name="Adresse confirmée")).to_be_visible()
    turn, leave = links_in(*mail_now(smtp))
    computer.goto(turn)
    assert computer.url.endswith(f"/t/{table.code}/") and "À vous" in computer.title()
    computer.goto(leave)
    computer.get_by_role("button", name="Arrêter ces avis").click()
    expect(computer.get_by_role("heading", name="Ces avis sont arrêtés")).to_be_visible()


def test_a_push_becomes_a_notification(new_page, at_the_offer, live_server, push_service):  # noqa: F811
    page, keys = new_page(permissions=["notifications"]), BrowserKeys()
    page.add_init_script(f"({STAND_IN})({json.dumps({'endpoint': f'{push_service.url}/phone', 'keys': keys.fields})})")
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")
    table = at_the_offer(page)
    assert_accessible(page)

    page.evaluate("localStorage.unreachable = 1")
    page.get_by_role("button", name="Activer les notifications").click()
    expect(page.get_by_text("n’a pas pu joindre")).to_be_visible()
    page.evaluate("delete localStorage.unreachable")
    page.get_by_role("button", name="Activer les notifications").click()
    expect(page.get_by_text("C’est noté")).to_be_visible()
    expect(page.get_by_text("Notifications activées")).to_be_visible()

    run_chores()
    message = keys.decrypt(push_service.received[0].body)
    delivery = {"registrationId": registrations[0]["registrationId"], "data": json.dumps(message)}
    devtools.send("ServiceWorker.deliverPushMessage", {"origin": live_server.url, **delivery})
    listing = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(n => [n.title, n.data])"
    for _attempt in range(50):
        time.sleep(0.3)
        if shown := page.evaluate(listing):
            break
    assert shown == [["À vous de jouer · Le Monde de Reterra", {"path": f"/t/{table.code}/"}]]

    page.get_by_role("button", name="Arrêter ces avis").click()
    expect(page.get_by_role("button", name="Activer les notifications")).to_be_visible()


def test_the_site_can_be_installed_and_says_what_it_keeps(new_page, live_server):
    page = new_page()
    page.goto(live_server.url)
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Every test's browser is a private one.
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
    page.get_by_role("link", name="Vos données").click()
    assert_accessible(page)


def test_a_forgotten_password_is_replaced(new_page, live_server, smtp):  # noqa: F811
    User.objects.create_user("zoe", "zoe@example.org", "forgotten")
    page = new_page()
    page.goto(f"{live_server.url}/compte/connexion/")
    page.get_by_role("link", name="Mot de passe oublié").click()
    page.get_by_label("Identifiant ou adresse").fill("Zoe")
    page.get_by_role("button", name="Recevoir un lien").click()
    expect(page.get_by_text("Si ce compte existe")).to_be_visible()
    page.goto(live_server.url + path_in(*mail_now(smtp)))
    assert_accessible(page)
    for field in page.locator("[type=password]").all():
        field.fill("une baleine à 8 h")
    page.get_by_role("button", name="Enregistrer").click()
    expect(page.get_by_text("Votre mot de passe est changé")).to_be_visible()
