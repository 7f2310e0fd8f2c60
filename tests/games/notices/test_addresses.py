"""Confirming an address, leaving, and what a stranger's mailbox is spared."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from games.accounts.models import User
from games.notices import planning
from games.notices.models import Letter, Subscription
from tests.games.notices.people import ask_by_mail, awaited_seat, follow_by_mail, mail_now, slow_table
from tests.games.notices.post_office import links_in, path_in

pytestmark = pytest.mark.django_db
FORGOTTEN = "/avis/mot-de-passe-oublie/"


@pytest.fixture
def browser(wait):
    table = slow_table()
    return table.browser(awaited_seat(table))


def test_only_a_confirmation_goes_out_until_its_button_is_pressed(browser, smtp):
    ask_by_mail(browser)
    assert smtp.inbox == []
    [confirmation] = mail_now(smtp)
    assert "Zoé" not in confirmation.get_content() and "Noé" not in confirmation.get_content()
    other_device = Client()
    assert "Oui, prévenez-moi" in other_device.get(path_in(confirmation)).text
    assert mail_now(smtp) == []
    assert "Adresse confirmée" in other_device.post(path_in(confirmation), follow=True).text
    assert len(mail_now(smtp)) == 1


def test_a_mailbox_that_never_answers_gets_three_letters_a_week_however_it_is_spelt(smtp, wait):
    User.objects.create_user("decoy", "zoe.b@example.org")
    for address in ["zoe.b@example.org", "Zoe.B@example.org", "zoeb+1@example.org", "z.o.e.b@EXAMPLE.org"] * 2:
        ask_by_mail(Client(), address)
        Client().post(FORGOTTEN, {"account": "decoy"})
        wait(hours=12)
    assert len(mail_now(smtp)) == 3
    wait(days=4)
    ask_by_mail(Client(), "zoe.b@example.org")
    assert len(mail_now(smtp)) == 1


def test_a_double_click_sends_one_letter_and_says_so(browser, smtp):
    ask_by_mail(browser)
    again = ask_by_mail(browser)
    assert (again.status_code, len(mail_now(smtp))) == (429, 1)
    assert "vient de partir" in again.text


def test_an_unconfirmed_address_is_forgotten(browser, smtp, wait):
    ask_by_mail(browser)
    [confirmation] = mail_now(smtp)
    assert "zoe" not in str(list(Letter.objects.values()))
    wait(days=7, minutes=1)
    planning.clear_what_has_served()
    assert not Subscription.objects.exists() and not Letter.objects.exists()
    assert Client().post(path_in(confirmation)).status_code == 403


def test_a_mail_programs_own_button_unsubscribes_in_one_click(browser, smtp, wait):
    follow_by_mail(browser, smtp)
    [notice] = mail_now(smtp)
    assert notice["List-Unsubscribe"].strip() == f"<{links_in(notice)[-1]}>"
    program = Client(enforce_csrf_checks=True)
    assert "Arrêter ces avis" in program.get(path_in(notice, -1)).text
    assert Subscription.objects.exists()
    for _click in range(2):
        answer = program.post(path_in(notice, -1), dict([notice["List-Unsubscribe-Post"].split("=")]))
        assert "Ces avis sont arrêtés" in answer.text
    wait(hours=40)
    assert mail_now(smtp) == []


@pytest.mark.parametrize("route", ["notices:confirm", "notices:unsubscribe"])
def test_a_link_without_its_signature_does_nothing(browser, smtp, route):
    ask_by_mail(browser)
    asked = Subscription.objects.get()
    for token in (asked.key, asked.digest, f"{asked.key}.x", "é.é"):
        assert Client().post(reverse(route, args=[token])).status_code == 403
    assert not Subscription.objects.get().confirmed


def test_only_its_owner_stops_a_subscription_from_the_page(browser, smtp):
    follow_by_mail(browser, smtp)
    chosen = {"subscription": [Subscription.objects.get().pk, "9" * 40, "\0"]}
    Client().post(reverse("notices:stop"), chosen)
    assert Subscription.objects.exists()
    browser.post(reverse("notices:stop"), chosen)
    assert not Subscription.objects.exists()


@pytest.mark.parametrize(
    "address",
    [
        *("", "zoe", "a@example.org, b@example.org", "a@example.org\nBcc: b@example.org", "a\0@example.org"),
        *("a" * 400 + "@example.org", "zoe@" + "é" * 60 + ".org"),
    ],
    ids=range(7),
)
def test_a_bad_address_is_refused_beside_its_field(client, smtp, address):
    answer = ask_by_mail(client, address)
    assert answer.status_code == 400 and answer.context["form"].errors["address"]
    assert not Letter.objects.exists()


def test_without_a_mail_server_nothing_is_offered_by_mail(client):
    assert "Ce site n’envoie pas d’e-mail" in client.get(reverse("notices:choices")).text
    assert ask_by_mail(client).status_code == 404
    User.objects.create_user("zoe", "zoe@example.org")
    assert "Demandez un lien" in client.post(FORGOTTEN, {"account": "zoe"}).text
    assert not Letter.objects.exists()


@pytest.mark.parametrize("typed", ["zoé", " ZOÉ ", "zoe\u0301", "ZOE@example.org"])
def test_a_password_is_reset_by_mail(client, smtp, typed):
    User.objects.create_user("zoé", "zoe@example.org", "forgotten")
    assert FORGOTTEN in client.get(reverse("accounts:sign_in")).text
    client.post(FORGOTTEN, {"account": typed})
    [message] = mail_now(smtp)
    form = client.get(path_in(message)).url
    client.post(form, {"new_password1": "une baleine à 8 h", "new_password2": "une baleine à 8 h"})
    assert User.objects.get().check_password("une baleine à 8 h")
    assert not Letter.objects.exists()


def test_a_parents_address_gets_one_mail_for_all_its_accounts(client, smtp):
    for name in ("zoe", "noe", "gone"):
        User.objects.create_user(name, "parent@example.org", is_active=name != "gone")
    client.post(FORGOTTEN, {"account": "parent@example.org"})
    [message] = mail_now(smtp)
    assert len(links_in(message)) == 2


def test_the_answer_does_not_tell_which_accounts_exist(client, smtp):
    User.objects.create_user("zoe", "zoe@example.org")
    User.objects.create_user("noe")
    for typed in ("zoe", "zoe", "noe", "nobody", "nobody@example.org"):
        assert "Si ce compte existe" in client.post(FORGOTTEN, {"account": typed}).text
    assert len(mail_now(smtp)) == 1


def test_two_accounts_on_one_address_each_get_their_link(client, smtp):
    for name in ("zoe", "noe"):
        User.objects.create_user(name, "parent@example.org")
        client.post(FORGOTTEN, {"account": name})
        [message] = mail_now(smtp)
        assert name in message.get_content()


@pytest.mark.parametrize(
    ("answer", "said", "retried"),
    [("550 No such user", "n’a pas pu être remis", 0), ("451 Later", "n’a pas encore pu partir", 1)],
)
def test_the_page_says_sent_only_once_the_mail_server_took_it(browser, smtp, wait, answer, said, retried):
    def page():
        return browser.get(reverse("notices:choices")).text

    smtp.answer = answer
    ask_by_mail(browser)
    assert "va partir" in page() and "message envoyé" not in page()
    mail_now(smtp)
    assert said in page() and "message envoyé" not in page()
    assert "vient de partir" not in ask_by_mail(browser).text
    smtp.answer = "250 OK"
    wait(minutes=3)
    assert len(mail_now(smtp)) == retried
    if not retried:
        ask_by_mail(browser)
        assert len(mail_now(smtp)) == 1
    assert "message envoyé" in page()


def test_a_form_sent_twice_gets_its_first_answer(client, smtp):
    page = client.get(reverse("notices:choices")).text
    form = {"address": "zoe@example.org", "submission": re.findall(r'name="submission" value="(.+?)"', page)[-1]}
    assert [Client().post(reverse("notices:by_mail"), form).status_code for _tap in range(2)] == [302, 302]
    assert (Subscription.objects.count(), len(mail_now(smtp))) == (1, 1)
