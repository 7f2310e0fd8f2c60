from django.urls import reverse

from games.notices.delivering import deliver_mail
from tests.games.notices.post_office import BrowserKeys, path_in, run_chores
from tests.games.players import ApiTable


def slow_table(game="reterra", players=2, **options):
    return ApiTable(players, game=game, pace="async", **options)


def awaited_seat(table):
    return next(seat for seat in range(len(table.tokens)) if table.state(seat)["moves"])


def play_one_step(table, seat):
    assert table.move(seat, table.state(seat)["moves"][0]).status_code == 200


def finish_turn(table, seat):
    while table.state(seat)["moves"]:
        play_one_step(table, seat)


def ask_by_mail(browser, address="zoe@example.org"):
    return browser.post(reverse("notices:by_mail"), {"address": address})


def follow_by_mail(browser, smtp, address="zoe@example.org"):
    ask_by_mail(browser, address)
    deliver_mail()
    browser.post(path_in(smtp.collect()[0]))
    return browser


def follow_by_push(browser, service, name="phone"):
    keys = BrowserKeys()
    browser.post(reverse("notices:by_push"), {"endpoint": f"{service.url}/{name}", **keys.fields})
    return keys


def mail_now(smtp):
    run_chores()
    return smtp.collect()
