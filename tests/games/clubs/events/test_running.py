"""Nights and tournaments as they happen: latecomers, leavers, reports and disagreements."""

from datetime import timedelta
from itertools import combinations

import pytest
from django.utils import timezone

from cards.toolkit.refusals import Conflict, Refusal
from games.clubs.models import Night, Play, System
from games.clubs.selectors.events import Progress, table_state, tonight
from games.clubs.selectors.export import results_file
from games.clubs.services import accounts, merging, nights, plays, roster
from games.clubs.services.events import entrants, planning, results, rounds, seating
from games.clubs.services.events.results import Reported
from scoring.rules.pad import Pad
from tests.games.clubs import online
from tests.games.clubs.cast import member_of, player
from tests.games.clubs.cast import table as league_table
from tests.games.clubs.events import cast
from tests.games.clubs.events.cast import finish, in_order, night, play_round, points, tournament
from tests.scoring.test_sheets import enter


def tables_of(event):
    return [state.table for state in Progress(event).current.tables]


def test_a_latecomer_a_leaver_and_a_swap_move_nobody_else(club):
    event = night(club, 13)
    started, *free = tables_of(event)
    finish(started)
    before, late = cast.seating(event), player(club, "Capucine")
    entrants.arrive(event=event, player=late)
    with pytest.raises(Conflict, match="table 1 a commencé"):
        seating.seat_player(event=event, player=late, table=started)
    leaver, one, other = (table.players.first() for table in free)
    seating.seat_player(event=event, player=late, table=free[0])
    entrants.leave(event=event, player=leaver)
    seating.swap_players(event=event, one=one, other=other)
    del before[leaver.name]
    assert cast.seating(event) == before | {"Capucine": 2, one.name: 4, other.name: 3}
    with pytest.raises(Conflict, match="déjà commencé"):
        seating.swap_players(event=event, one=one, other=started.players.first())


def test_a_night_goes_on_past_midnight_and_not_into_the_next_evening(club):
    event, yesterday = night(club, 4), timezone.localdate() - timedelta(1)
    club.events.update(day=yesterday)
    Night.objects.update(day=yesterday, drawn_at=timezone.now() - timedelta(hours=2))
    second = nights.draw_tables(club=club, players=list(club.players.all()), title=None, table_size=2)
    assert (second.event, second.number) == (event, 2)
    Night.objects.update(drawn_at=timezone.now() - timedelta(hours=18))
    assert tonight(club) is None


def test_a_round_made_alone_is_a_night_by_itself(club):
    assert Night.objects.create(club=club, table_size=4).event == club.events.get()


def test_a_tournament_counts_in_the_league_only_while_its_organiser_says_so(club):
    event = tournament(club, 2)
    play_round(event)
    assert (league_table(club), points(event)) == ({}, {"Zoé": 1, "Noé": 0})
    assert b"Azul" not in results_file(club.pk)
    planning.edit_event(event=event, counts=True)
    assert b"Azul" in results_file(club.pk)
    assert league_table(club) == {"Zoé": (1, 1, 2), "Noé": (1, 0, 1)}
    planning.edit_event(event=event, counts=False)
    assert league_table(club) == {}


def test_a_late_entry_takes_on_the_bye_and_a_leaver_forfeits(club):
    event = tournament(club, 5)
    drawn = rounds.draw_next_round(event=event)
    bye, leaver, stayer = drawn.byes.get(), *tables_of(event)[0].players.all()
    entrants.arrive(event=event, player=(late := player(club, "Malo")))
    assert set(seating.form_table(event=event).players.all()) == {bye, late}
    entrants.leave(event=event, player=leaver)
    assert {name for name, figure in points(event).items() if figure} == {stayer.name}
    for table in tables_of(event)[1:]:
        finish(table)
    second = rounds.draw_next_round(event=event)
    assert leaver.name not in cast.seating(event)
    assert (second.tables.count(), second.byes.exclude(pk=leaver.pk).count()) == (2, 1)


def test_someone_who_comes_back_in_time_no_longer_forfeits(club):
    event = tournament(club, 2)
    rounds.draw_next_round(event=event)
    entrants.leave(event=event, player=player(club, "Zoé"))
    entrants.arrive(event=event, player=player(club, "Zoé"))
    assert (set(cast.seating(event)), sum(points(event).values())) == ({"Zoé", "Noé"}, 0)


def test_all_against_all_takes_a_late_entry_in_the_place_of_the_bye(club):
    event = tournament(club, 3, system=System.ALL)
    first = play_round(event)
    entrants.arrive(event=event, player=(late := player(club, "Tom")))
    with pytest.raises(Conflict, match="aucune place"):
        entrants.arrive(event=event, player=player(club, "Inès"))
    play_round(event), play_round(event)
    met = [frozenset(state.players) for each in Progress(event).rounds for state in each.tables]
    everyone = {frozenset(pair) for pair in combinations(Progress(event).field, 2)}
    assert (len(met), everyone - set(met)) == (5, {frozenset([late, first.byes.get()])})
    assert Progress(event).is_over


def test_the_final_seats_the_best_who_are_still_there_and_names_the_winner(club):
    event = tournament(club, 4, table_size=2, round_count=2, has_final=True)
    play_round(event), play_round(event)
    first, second, third, _last = (row.player for row in Progress(event).standings)
    entrants.leave(event=event, player=second)
    final = rounds.draw_next_round(event=event).tables.get()
    assert (set(final.players.all()), Progress(event).is_over) == ({first, third}, False)
    finish(final, [third, first])
    assert [row.player for row in Progress(event).podium] == [third, first, second]
    with pytest.raises(Conflict, match="dernier tour"):
        rounds.draw_next_round(event=event)


def test_two_organisers_draw_one_round_and_only_an_unstarted_one_is_cancelled(club):
    event = tournament(club, 4)
    assert rounds.draw_next_round(event=event, after=0) == rounds.draw_next_round(event=event, after=0)
    entrants.leave(event=event, player=player(club, "Tom"))
    rounds.cancel_round(event=event, number=1)
    assert (play_round(event).number, set(points(event))) == (1, {"Zoé", "Noé", "Léa"})
    with pytest.raises(Conflict, match="a commencé"):
        rounds.cancel_round(event=event, number=1)


@pytest.mark.parametrize("is_upheld", [True, False])
def test_a_disagreement_holds_the_next_round_until_it_is_settled(club, is_upheld):
    event, zoe, noe = tournament(club, 2), player(club, "Zoé"), player(club, "Noé")
    table = rounds.draw_next_round(event=event).tables.get()

    def report(by, *order):
        return results.report_result(table=table, outcome=in_order(table, order), player=by)

    assert [report(zoe, noe, zoe), report(zoe, zoe, noe)] == [Reported.RECORDED] * 2
    assert [report(noe, zoe, noe), report(noe, noe, zoe)] == [Reported.AGREED, Reported.DISPUTED]
    with pytest.raises(Conflict, match="désaccord"):
        rounds.draw_next_round(event=event)
    results.settle(table=table, upheld=table.objections.get() if is_upheld else None)
    assert (points(event)["Noé"], Play.objects.count()) == (is_upheld, 1)
    rounds.draw_next_round(event=event)
    with pytest.raises(Conflict, match="clos"):
        report(zoe, zoe, noe)


def test_an_online_table_brings_its_own_result_and_no_other(club):
    event = tournament(club, 2, game="Reterra")
    table, zoe = rounds.draw_next_round(event=event).tables.get(), player(club, "Zoé")
    game, again = (results.open_online(table=table, kind="reterra", host=zoe, pace="async") for _twice in range(2))
    with pytest.raises(Conflict, match="vient de là"):
        finish(table)
    game.seats.update(reserved=False)
    online.use(game.seats.get(is_host=True), "start")
    online.finish(game.code)
    game.delete()
    assert (again.code, sum(points(event).values()), league_table(club)) == (game.code, 1, {})


def test_a_table_follows_its_sheet_through_a_correction(club, organiser):
    event = tournament(club, 2, game="Reterra")
    sheet = results.open_sheet(table=rounds.draw_next_round(event=event).tables.get())
    enter(sheet, Pad(relics=9), Pad(relics=4))
    assert points(event) == {"Noé": 1, "Zoé": 0}
    enter(sheet, Pad(relics=2), Pad(relics=4))
    assert (points(event), league_table(club)) == ({"Zoé": 1, "Noé": 0}, {})
    assert "compte pour son tournoi" in organiser.get(sheet.get_absolute_url()).text


def test_a_reporter_does_not_undo_an_organisers_correction(club):
    event, zoe, noe = tournament(club, 2), player(club, "Zoé"), player(club, "Noé")
    table = rounds.draw_next_round(event=event).tables.get()
    results.report_result(table=table, outcome=in_order(table, [zoe, noe]), player=zoe)
    plays.correct_play(play=club.plays.get(), outcome=in_order(table, [noe, zoe]))
    assert results.report_result(table=table, outcome=in_order(table, [zoe, noe]), player=zoe) == Reported.DISPUTED


def test_a_table_taken_back_from_its_sheet_takes_a_result_by_hand(club):
    event = tournament(club, 2, game="Reterra")
    table = rounds.draw_next_round(event=event).tables.get()
    assert results.open_sheet(table=table) == results.open_sheet(table=table)
    results.reset_table(table=table)
    finish(table)
    assert (club.sheets.count(), points(event)) == (0, {"Zoé": 1, "Noé": 0})


def test_a_result_names_its_tables_players_and_no_others(club):
    table = rounds.draw_next_round(event=tournament(club, 2)).tables.get()
    with pytest.raises(Refusal, match="Noé, Zoé"):
        results.record_result(table=table, outcome=in_order(table, [player(club, "Zoé"), player(club, "Max")]))
    assert table_state(table).play is None


def test_merging_erasing_and_downloading_follow_a_tournaments_players(club):
    event, other = tournament(club, 3), player(club, "Léa B.")
    lea = play_round(event).byes.get()
    before = points(event)
    with pytest.raises(Conflict, match="même tournoi"):
        merging.merge_players(kept=player(club, "Zoé"), merged=lea)
    merging.merge_players(kept=other, merged=lea)
    assert points(event) == {"Zoé": 1, "Noé": 0, "Léa B.": 1}
    merging.undo_merge(change=club.changes.first())
    assert points(event) == before
    (data,) = accounts.personal_data(member_of(club, "lea", playing_as="Léa").user)["clubs"]
    assert [entry["event"] for entry in data["events"]] == ["La Coupe"]
    roster.erase_player(player=player(club, "Léa"))
    assert points(event) == {"Zoé": 1, "Noé": 0, "Ancien joueur 1": 1}
    assert [each.name for each in Progress(event).present] == ["Zoé", "Noé"]
