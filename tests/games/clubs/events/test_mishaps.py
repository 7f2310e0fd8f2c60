"""What goes wrong in a room: a second tap, a wrong tick, someone who leaves and comes back."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.clubs.selectors.events import Progress, table_state
from games.clubs.services import plays
from games.clubs.services.events import entrants, planning, results, rounds
from games.clubs.services.events.seating import seat_player, swap_players
from tests.games.clubs.cast import as_shown, player
from tests.games.clubs.events.cast import finish, in_order, night, points, seating, tournament
from tests.games.clubs.test_badges import wearing


def first_table(event):
    return table_state(rounds.draw_next_round(event=event).tables.first())


def test_a_swap_sent_twice_is_made_once(club, organiser):
    event = night(club, 8)
    before, address = seating(event), event.url("event_players")
    one, other = (state.players[0] for state in Progress(event).current.tables)
    chosen = {"act": "swap", "swap-one": one.pk, "swap-other": other.pk}
    data = as_shown(organiser, address, "swap") | chosen
    for _tap in range(2):
        organiser.post(address, data)
        assert seating(event) == before | {one.name: 2, other.name: 1}
    organiser.post(address, as_shown(organiser, address, "swap") | chosen)
    assert seating(event) == before


def test_a_leaver_whose_seat_goes_to_the_bye_wins_nothing(club):
    event = tournament(club, 3)
    leaver, stays = first_table(event).players
    (bye,) = Progress(event).current.byes
    entrants.leave(event=event, player=leaver)
    swap_players(event=event, one=leaver, other=bye)
    assert (seating(event), set(points(event).values())) == ({stays.name: 1, bye.name: 1}, {0})


def test_a_leaver_who_comes_back_does_not_crowd_a_table_that_was_filled(club, organiser):
    event = tournament(club, 2)
    table, zoe, lea = first_table(event).table, player(club, "Zoé"), player(club, "Léa")
    entrants.leave(event=event, player=zoe)
    entrants.arrive(event=event, player=lea)
    seat_player(event=event, player=lea, table=table)
    answer = organiser.post(event.url("event_players"), {"act": "arrival", "arrival-player": zoe.pk}, follow=True)
    assert (seating(event), "Zoé n’a pas de table" in answer.text) == ({"Noé": 1, "Léa": 1}, True)


@pytest.mark.parametrize("size", [2, 4])
def test_a_forfeit_is_noted_and_taken_back_before_the_table_plays(club, organiser, size):
    event = tournament(club, size, table_size=size)
    address, tick = event.url("event_table", first_table(event).table.pk), f"in-{player(club, 'Zoé').pk}"
    assert "Touchez l’étoile" in organiser.post(address, as_shown(organiser, address)).text
    organiser.post(address, as_shown(organiser, address) | {tick: ""})
    assert (len(seating(event)), "Zoé" in seating(event)) == (size - 1, False)
    organiser.post(address, as_shown(organiser, address) | {tick: "on"})
    assert (len(seating(event)), set(points(event).values()), club.plays.count()) == (size, {0}, 0)


def test_a_forfeit_alone_does_not_erase_a_result_that_came_in_meanwhile(club, organiser):
    event = tournament(club, 4, table_size=4)
    table = first_table(event).table
    address = event.url("event_table", table.pk)
    data = as_shown(organiser, address) | {f"in-{player(club, 'Zoé').pk}": ""}
    finish(table)
    assert (organiser.post(address, data).status_code != 302, points(event)["Zoé"]) == (True, 3)


def test_whoever_leaves_before_their_result_is_in_is_told_of_the_forfeit(club, organiser):
    event = tournament(club, 4)
    state = first_table(event)
    one, other = state.players[0], Progress(event).current.tables[1].players[0]
    finish(state.table)
    warned = ["vous serez forfait" in wearing(each).get(event.get_absolute_url()).text for each in (one, other)]
    answers = [
        organiser.post(event.url("event_players"), {"act": "departure", "departure-player": each.pk}, follow=True)
        for each in (one, other)
    ]
    assert warned == ["forfait à la table 2" in answer.text for answer in answers] == [False, True]


@pytest.mark.parametrize("way", ["noted", "sheet", "reset", "night"])
def test_a_deleted_result_comes_back_only_until_its_table_has_another(club, organiser, way):
    event = night(club, 2) if way == "night" else tournament(club, 2, game="Reterra", counts=True)
    state = Progress(event).current.tables[0] if way == "night" else first_table(event)
    first = finish(state.table)
    plays.delete_play(play=first)
    organiser.post(club.url("restore_play", first.pk))
    assert points(event)["Zoé"] > 0
    plays.delete_play(play=first)
    if way == "sheet":
        results.open_sheet(table=state.table)
    elif way == "reset":
        results.reset_table(table=state.table)
    elif way == "night":
        address = f"{club.url('record')}?table={state.table.pk}"
        organiser.post(address, as_shown(organiser, address) | {f"won-{player(club, 'Noé').pk}": "on"})
        assert points(event)["Noé"] > 0
    else:
        results.record_result(table=state.table, outcome=in_order(state.table, state.players))
    assert organiser.post(club.url("restore_play", first.pk)).status_code == 403


def test_a_night_gone_by_asks_nothing_of_anyone(club, organiser):
    event, lea = night(club, 2), wearing(player(club, "Léa"))
    planning.edit_event(event=event, is_published=True)
    asks = ((organiser, "Tour suivant"), (lea, "Je m’inscris"), (Client(), "Pour participer"))
    for hours, is_open in ((7, True), (9, False)):
        yesterday = timezone.localdate() - timedelta(1)
        club.events.update(day=yesterday)
        event.rounds.update(day=yesterday, drawn_at=timezone.now() - timedelta(hours=hours))
        assert {words in client.get(event.get_absolute_url()).text for client, words in asks} == {is_open}


def test_the_organiser_is_told_which_tables_are_awaited(club, organiser):
    event = tournament(club, 6)
    finish(first_table(event).table)
    page = organiser.get(event.get_absolute_url()).text
    assert [f'href="#table-{number}"' in page for number in (1, 2, 3)] == [False, True, True]


def test_the_screen_names_the_winners_when_ties_overflow_the_podium(club, organiser):
    event = night(club, 14, table_size=2)
    winners = [finish(state.table).participations.get(won=True).player for state in Progress(event).current.tables]
    planning.end_event(event=event)
    podium = organiser.get(event.url("event_screen")).text.partition('aria-label="Podium"')[2].partition("</ol>")[0]
    assert {each for each in club.players.all() if f">{each}<" in podium} == set(winners)
