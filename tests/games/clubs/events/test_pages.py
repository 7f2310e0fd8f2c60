"""What each person sees of an event, and does on its pages."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from games.clubs.models import Club, Night
from games.clubs.selectors.events import Progress
from games.clubs.services.events import entrants, planning, rounds
from tests.cast import photo, signed_in
from tests.games.clubs.cast import Inputs, as_shown, member_of, player
from tests.games.clubs.events.cast import finish, night, play_round, points, seating, tournament
from tests.games.clubs.test_badges import wearing
from tests.games.players import poll_address


def report(client, event, table, winner, **more):
    address = event.url("event_table", table.pk)
    return client.post(address, as_shown(client, address) | {f"won-{winner.pk}": "on"} | more, follow=True)


def test_a_planned_night_takes_sign_ups_by_account_and_by_badge(club, organiser):
    planned = {"day": timezone.localdate() + timedelta(7), "time": "20:00", "place": "À la médiathèque"}
    organiser.post(club.url("new_night"), planned)
    event, noe = club.events.get(), signed_in(member_of(club, "noe", playing_as="Noé").user)
    zoe = wearing(player(club, "Zoé"))
    assert event.get_absolute_url() in zoe.get("/badge/").text
    for client in (zoe, zoe, noe, lea := wearing(player(club, "Léa"))):
        client.post(event.url("sign_up"))
    lea.post(event.url("sign_up"), {"leave": ""})
    assert "À la médiathèque" in noe.get(club.url("club")).text
    organiser.post(event.url("roll_call"), as_shown(organiser, event.url("roll_call")))
    assert seating(event) == {"Noé": 1, "Zoé": 1}
    assert "Votre table" in zoe.get(event.rounds.get().get_absolute_url()).text


def test_everyone_is_ticked_at_once_without_javascript(club, organiser):
    everyone = [player(club, name).pk for name in ("Léa", "Noé", "Zoé")]
    assert as_shown(organiser, club.url("plan_night") + "?tous")["players"] == everyone


def test_two_phones_do_not_draw_two_rounds_of_a_night(club, organiser):
    event = night(club, 4)
    data = as_shown(organiser, event.url("roll_call")) | {"round": 1}
    organiser.post(event.url("roll_call"), data)
    assert "vient de former les tables" in organiser.post(event.url("roll_call"), data).text
    assert event.rounds.count() == 2


@pytest.mark.parametrize("is_public", [True, False])
def test_an_outsider_sees_only_what_is_published_and_never_who_signed_up(club, is_public):
    Club.objects.update(is_public=is_public)
    event, outsider = tournament(club, 2, round_count=1, place="Salle des fêtes"), Client()
    entrants.sign_up(event=event, player=player(club, "Anouk"))
    addresses = [club.url("club"), club.url("events"), *map(event.url, ("event", "event_screen", "event_prints"))]

    def seen():
        pages = "".join(outsider.get(address).text for address in addresses)
        return {word for word in ("La Coupe", "Salle des fêtes", "Zoé", "Anouk") if word in pages}

    assert seen() == set()
    planning.edit_event(event=event, is_published=True)
    table = rounds.draw_next_round(event=event).tables.get()
    assert seen() == {"La Coupe", "Salle des fêtes"}
    play = finish(table)
    assert seen() == {"La Coupe", "Salle des fêtes", *["Zoé"] * is_public}
    assert outsider.get(play.get_absolute_url()).status_code == (404 if is_public else 302)


def test_players_report_and_an_organiser_settles(club, organiser):
    event = tournament(club, 4)
    mine, other = rounds.draw_next_round(event=event).tables.all()
    one, two = mine.players.all()
    badge, account = wearing(one), signed_in(member_of(club, "deux", playing_as=two.name).user)
    assert badge.get(event.url("event_table", other.pk)).status_code == 403
    assert account.post(event.url("run_event"), {"act": "end"}).status_code == 403
    assert account.get(club.url("record"), {"table": other.pk}).status_code == 404
    assert "C’est noté" in report(badge, event, mine, one).text
    assert "va trancher" in report(account, event, mine, two, **{f"won-{one.pk}": ""}).text
    assert "Trancher le désaccord de la table 1" in organiser.get(event.get_absolute_url()).text
    address = event.url("event_table", mine.pk)
    assert f"Selon {two}" in organiser.get(address).text
    organiser.post(address, {"act": "settle", "objection": mine.objections.get().pk})
    assert (points(event)[two.name], mine.objections.count()) == (1, 0)


def test_an_organiser_is_shown_a_result_that_came_in_meanwhile(club, organiser):
    event, noe = tournament(club, 2), player(club, "Noé")
    table = rounds.draw_next_round(event=event).tables.get()
    address = event.url("event_table", table.pk)
    data = as_shown(organiser, address) | {f"won-{noe.pk}": "on"}
    finish(table)
    answer = organiser.post(address, data)
    assert ("déjà un autre résultat" in answer.text, points(event)["Noé"]) == (True, 0)
    organiser.post(address, data | {"seen": Inputs(answer.text).values["seen"]})
    assert points(event)["Noé"] == 1


def test_an_unticked_player_forfeits(club, organiser):
    event = tournament(club, 2)
    table = rounds.draw_next_round(event=event).tables.get()
    organiser.post(event.url("event_table", table.pk), {f"in-{player(club, 'Noé').pk}": "on", "seen": "-"})
    assert (points(event), club.plays.count()) == ({"Noé": 1, "Zoé": 0}, 0)


def test_a_badge_opens_its_tables_sheet_or_online_game(club):
    event = tournament(club, 4, game="Reterra")
    for table, data in zip(rounds.draw_next_round(event=event).tables.all(), ({}, {"online": "reterra"}), strict=True):
        client = wearing(table.players.first())
        answer = client.post(event.url("start_table", table.pk), data, follow=True)
        table.refresh_from_db()
        assert answer.request["PATH_INFO"] == (table.game or table.sheet).get_absolute_url()


def test_the_screen_follows_the_event_by_its_link_until_the_day_after(club, organiser):
    event, screen = tournament(club, 3, round_count=1), Client(headers={"HX-Request": "true"})
    table = rounds.draw_next_round(event=event).tables.get()
    address = f"{event.url('event_screen')}?cle={event.screen_key}"
    poll = poll_address(screen.get(address))
    assert screen.get(poll).status_code == 204
    organiser.post(event.url("run_event"), {"act": "clock", "minutes": 45})
    assert "data-ends" in screen.get(poll).text
    finish(table)
    assert "club-podium" in screen.get(poll).text
    club.events.update(day=timezone.localdate() - timedelta(2))
    Night.objects.update(day=timezone.localdate() - timedelta(2))
    assert screen.get(address).status_code == 302


def test_the_form_refuses_what_the_game_or_the_rounds_drawn_forbid(club, organiser):
    asked = as_shown(organiser, club.url("new_tournament")) | {"title": club.titles.get(kind="reterra").pk}
    assert "de 2 à 4 joueurs" in organiser.post(club.url("new_tournament"), asked | {"table_size": 5}).text
    assert "à deux par table." in organiser.post(club.url("new_tournament"), asked | {"system": "all"}).text
    play_round(event := tournament(club, 4))
    shown = as_shown(organiser, event.url("edit_event"))
    assert "ne changent plus" in organiser.post(event.url("edit_event"), shown | {"table_size": 4}).text
    organiser.post(event.url("edit_event"), shown | {"round_count": 1})
    event.refresh_from_db()
    assert Progress(event).is_over
    assert organiser.get(club.url("events")).context["coming"] == []
    assert "Derniers vainqueurs" in organiser.get(club.url("club")).text


def test_a_clubs_picture_is_as_private_as_the_club(club, organiser):
    def send(content):
        return organiser.post(club.url("change_picture"), {"picture": SimpleUploadedFile("club.jpg", content)})

    assert "pas une image" in send(b"du texte").text
    send(photo("green"))
    assert club.url("picture") in organiser.get(club.url("club")).text
    assert [client.get(club.url("picture")).status_code for client in (organiser, Client())] == [200, 302]
    organiser.post(club.url("change_picture"), {"remove": ""})
    assert organiser.get(club.url("picture")).status_code == 404
