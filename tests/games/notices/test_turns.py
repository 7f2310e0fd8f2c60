import time

import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from games.accounts.models import User
from games.models import Heartbeat, Seat
from games.notices import delivering, mailing, planning
from games.notices.models import Notice, Subscription
from games.notices.selectors import personal_data
from games.tables.services import outages
from tests.games.notices.people import (
    awaited_seat,
    finish_turn,
    follow_by_mail,
    mail_now,
    play_one_step,
    slow_table,
)
from tests.games.notices.post_office import links_in, path_in
from tests.games.players import NAMES, ApiTable
from tests.server import free_port

HOUR = 3600


@pytest.fixture
def table(db, wait):
    return slow_table()


@pytest.fixture
def seat(table):
    return awaited_seat(table)


@pytest.fixture
def browser(table, seat, smtp):
    return follow_by_mail(table.browser(seat), smtp)


def subjects(smtp):
    return [message["Subject"].strip().split(" · ")[0] for message in mail_now(smtp)]


def test_nobody_is_told_who_did_not_ask(table, seat, smtp):
    follow_by_mail(table.browser(1 - seat), smtp)
    assert mail_now(smtp) == []


def test_a_guest_gets_one_notice_whose_link_opens_the_turn_on_any_device(table, seat, browser, smtp):
    [message] = mail_now(smtp)
    assert message["To"] == "zoe@example.org"
    assert message["Subject"].strip().startswith("À vous de jouer · ")
    assert f"{NAMES[seat]}, c’est à vous." in message.get_content()
    page = Client().get(path_in(message), follow=True)
    assert page.context["viewer"].decision.id == table.state(seat)["decision"]
    assert mail_now(smtp) == []


def test_one_reminder_comes_when_a_quarter_of_the_time_is_left(browser, smtp, wait):
    mail_now(smtp)
    wait(hours=35)
    assert subjects(smtp) == []
    wait(hours=2)
    assert subjects(smtp) == ["La table vous attend encore"]
    wait(hours=10)
    assert subjects(smtp) == []


@given(st.floats(0, 2e9), st.floats(0, 30 * 24 * HOUR))
def test_a_reminder_falls_well_inside_the_turn(since, length):
    if (at := planning.reminder_time(since, since + length)) is None:
        assert length < HOUR + 1
    else:
        assert since + length / 2 < at < since + length - 600


def test_the_reminder_follows_an_extension(table, browser, smtp, wait):
    mail_now(smtp)
    assert table.host("extend").status_code == 200
    wait(hours=40)
    assert subjects(smtp) == []
    wait(hours=15)
    assert subjects(smtp) == ["La table vous attend encore"]


def test_a_pause_holds_notices_back_and_repeats_none(table, browser, smtp, wait):
    planning.plan_notices()
    table.host("pause")
    assert subjects(smtp) == []
    wait(days=5)
    table.host("resume")
    assert subjects(smtp) == ["À vous de jouer"]
    table.host("pause")
    table.host("resume")
    wait(minutes=10)
    assert subjects(smtp) == []


def test_the_steps_of_a_reterra_turn_share_one_notice_and_the_next_turn_has_its_own(table, seat, browser, smtp, wait):
    assert len(mail_now(smtp)) == 1
    play_one_step(table, seat)
    wait(hours=1)
    assert table.state(seat)["moves"]
    assert mail_now(smtp) == []
    finish_turn(table, seat)
    wait(hours=40)
    assert mail_now(smtp) == []
    finish_turn(table, 1 - seat)
    assert subjects(smtp) == ["À vous de jouer"]


def test_someone_who_is_playing_is_told_only_once_they_have_gone_quiet(table, seat, browser, smtp, wait):
    for _round in range(2):
        finish_turn(table, seat)
        finish_turn(table, 1 - seat)
        assert mail_now(smtp) == []
    wait(minutes=6)
    assert subjects(smtp) == ["À vous de jouer"]


def test_every_writer_and_then_every_voter_is_told(db, smtp, wait):
    table = slow_table("demots", 3, start=False)
    for seat in range(3):
        follow_by_mail(table.browser(seat), smtp, f"player{seat}@example.org")
    table.host("start")
    for phase, call in (("write", "attend votre plume"), ("vote", "à vous de voter")):
        table.play_until(phase)
        wait(minutes=6)
        messages = mail_now(smtp)
        assert sorted(message["To"] for message in messages) == [f"player{seat}@example.org" for seat in range(3)]
        assert all(call in one.get_content() and "Texte n°" not in one.get_content() for one in messages)


def test_a_writer_who_has_turned_their_hourglass_is_left_in_peace(db, smtp, wait):
    table = slow_table("demots", 3, async_hourglass=600)
    table.play_until("write")
    play_one_step(table, 0)
    assert table.state(0)["moves"][0]["type"] == "write"
    follow_by_mail(table.browser(0), smtp)
    wait(minutes=6)
    assert mail_now(smtp) == []


def test_a_live_table_sends_nothing(db, smtp):
    table = ApiTable(2, game="reterra")
    follow_by_mail(table.browser(awaited_seat(table)), smtp)
    assert mail_now(smtp) == []


def test_two_seats_on_one_device_share_a_mail(db, smtp, wait):
    table = slow_table("demots", 3)
    table.play_until("write")
    browser = table.browser(0)
    browser.get(table.links[1])
    follow_by_mail(browser, smtp)
    wait(minutes=6)
    [message] = mail_now(smtp)
    assert sum("/place/" in link for link in links_in(message)) == 2


def test_one_address_given_on_two_devices_is_told_once(table, seat, browser, smtp):
    follow_by_mail(table.browser(seat), smtp)
    assert Subscription.objects.filter(confirmed=True).count() == 2
    assert len(mail_now(smtp)) == 1


def test_a_seat_taken_from_its_device_sends_it_no_new_link(table, browser, smtp):
    planning.plan_notices()
    Seat.holders.through.objects.all().delete()
    assert mail_now(smtp) == []


def test_an_address_left_on_a_shared_computer_does_not_get_the_next_accounts_seats(table, seat, smtp):
    credentials = {"username": "zoe", "password": "secret"}
    User.objects.create_user(**credentials)
    table.browser(seat).post(reverse("accounts:sign_in"), credentials)
    library = follow_by_mail(Client(), smtp, "passer-by@example.org")
    library.post(reverse("accounts:sign_in"), credentials)
    assert mail_now(smtp) == []
    follow_by_mail(library, smtp, "zoe@example.org")
    assert [message["To"] for message in mail_now(smtp)] == ["zoe@example.org"]
    assert [row["address"] for row in personal_data(User.objects.get())] == ["zoe@example.org"]
    User.objects.get().delete()
    assert not Subscription.objects.exists()


def test_a_notice_speaks_its_readers_language_and_uses_the_sites_address(table, seat, smtp, settings):
    browser = table.browser(seat)
    browser.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    follow_by_mail(browser, smtp)
    settings.SITE_URL = "https://jeux.example.org"
    [message] = mail_now(smtp)
    assert message["Subject"].strip().startswith("Your turn")
    assert [link.split("/")[2] for link in links_in(message)] == ["jeux.example.org"] * 2


def test_a_name_stays_text(table, browser, smtp):
    Seat.objects.update(name="<b>L’été & 100%s</b>")
    [message] = mail_now(smtp)
    assert message.get_content_type() == "text/plain"
    assert message.get_content().startswith("<b>L’été & 100%s</b>, c’est à vous.")


@pytest.mark.parametrize("outage", ["refuses", "is down"])
def test_a_failed_mail_is_retried_later(browser, smtp, settings, wait, caplog, outage):
    if outage == "refuses":
        smtp.answer = "451 Try again, zoe@example.org"
    else:
        settings.EMAIL_PORT = free_port()
    assert mail_now(smtp) == []
    assert "n’a pas pu partir" in browser.get(reverse("notices:choices")).text
    assert "was not delivered" in caplog.text and "zoe@" not in caplog.text
    smtp.answer, settings.EMAIL_PORT = "250 OK", smtp.port
    assert mail_now(smtp) == []
    wait(minutes=2)
    assert subjects(smtp) == ["À vous de jouer"]
    assert "n’a pas pu partir" not in browser.get(reverse("notices:choices")).text


def test_retries_end(browser, smtp, wait, monkeypatch):
    monkeypatch.setattr(delivering, "RETRY_SECONDS", (60, 60))
    smtp.answer = "554 Never"
    for _attempt in range(5):
        mail_now(smtp)
        wait(minutes=2)
    assert Notice.objects.filter(is_reminder=False).values_list("attempts", "due_at").get() == (3, None)


def test_a_retry_is_dropped_once_the_turn_is_played(table, seat, browser, smtp, wait):
    smtp.answer = "451 Later"
    mail_now(smtp)
    finish_turn(table, seat)
    smtp.answer = "250 OK"
    wait(hours=1)
    assert mail_now(smtp) == []


def test_after_a_long_outage_the_notice_and_its_reminder_are_one_mail(browser, smtp, wait):
    planning.plan_notices()
    wait(hours=40)
    assert subjects(smtp) == ["La table vous attend encore"]


def test_a_second_server_takes_what_is_left_and_nothing_twice(table, seat, browser, smtp, monkeypatch):
    follow_by_mail(table.browser(seat), smtp, "mamie@example.org")
    send_turn = mailing.send_turn

    def while_another_server_runs(*arguments):
        monkeypatch.setattr(mailing, "send_turn", send_turn)
        planning.plan_notices()
        delivering.deliver_mail()
        send_turn(*arguments)

    monkeypatch.setattr(mailing, "send_turn", while_another_server_runs)
    assert [message["To"] for message in mail_now(smtp)] == ["mamie@example.org", "zoe@example.org"]


def test_a_claim_lapses_when_its_server_dies(browser, smtp, wait, monkeypatch):
    def die(*arguments):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(mailing, "send_turn", die)
        mail_now(smtp)
    assert mail_now(smtp) == []
    wait(minutes=11)
    assert len(mail_now(smtp)) == 1


def test_notices_are_cleared_when_their_game_ends(table, browser, smtp):
    mail_now(smtp)
    planning.clear_what_has_served()
    assert Notice.objects.count() == 2
    table.host("end")
    planning.clear_what_has_served()
    assert Notice.objects.count() == 0


def test_the_offer_stands_at_slow_tables_until_it_is_taken(table, smtp):
    browser, live = table.browser(0), ApiTable(2, game="reterra")
    pages = [f"/t/{table.code}/", reverse("games:mine")]
    assert all("Me prévenir" in browser.get(page).text for page in pages)
    assert "Me prévenir" not in live.browser(0).get(f"/t/{live.code}/").text
    follow_by_mail(browser, smtp)
    assert not any("Me prévenir" in browser.get(page).text for page in pages)
    assert all("Mes avis" in browser.get(page).text for page in pages)


@pytest.mark.parametrize("days", [5, -5])
def test_a_reminder_keeps_its_place_across_an_outage_or_a_jump_of_the_clock(db, smtp, wait, days):
    def run(hours):
        wait(hours=hours)
        Heartbeat.objects.update(at=time.time())
        return mail_now(smtp)

    table = slow_table()
    follow_by_mail(table.browser(awaited_seat(table)), smtp)
    outages.resume()
    assert len(run(0)) == 1
    wait(days=days)
    assert mail_now(smtp) == []
    assert (len(run(35.9)), len(run(0.2))) == (0, 1)
