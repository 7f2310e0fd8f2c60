from contextlib import contextmanager
from datetime import date, timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cards.toolkit.refusals import Conflict, Refusal
from games.clubs.models import Season
from games.clubs.selectors import books
from games.clubs.selectors.players import Record
from games.clubs.selectors.standings import View, changed_since_closing, standings
from games.clubs.services import leagues, plays, roster, titles
from games.clubs.services.clubs import found_club
from tests.games.clubs.cast import DAY, NAMES, figures, import_text, long_history, outcome, player, record, table

pytestmark = pytest.mark.django_db
with_database = settings(max_examples=15, suppress_health_check=list(HealthCheck))


@st.composite
def results(draw):
    first, *others = draw(st.lists(st.sampled_from(NAMES[:5]), min_size=2, max_size=4, unique=True))
    order = first + "".join(draw(st.sampled_from([" > ", " = "])) + name for name in others)
    return {
        "order": order,
        "game": draw(st.sampled_from(["Azul", "Tarot"])),
        "day": DAY + timedelta(draw(st.integers(0, 2))),
    }


@contextmanager
def scratch_club():
    with transaction.atomic():
        yield found_club(name="Essai")
        transaction.set_rollback(True)


def season_of(club, day=DAY, **rules):
    seasons = Season.objects.filter(league__club=club, first_day__lte=day, last_day__gte=day)
    seasons.update(**rules)
    return seasons.order_by("league").first()


def fresh_figures(history):
    with scratch_club() as club:
        for result in history:
            record(club, **result)
        return figures(club), figures(club, season_of(club))


@with_database
@given(st.lists(results(), min_size=2, max_size=6), st.randoms(use_true_random=False))
def test_the_order_of_entry_never_changes_standings(history, chance):
    assert fresh_figures(chance.sample(history, len(history))) == fresh_figures(history)


@with_database
@given(st.lists(results(), min_size=3, max_size=6), results())
def test_corrections_and_deletions_give_the_standings_of_a_fresh_computation(monkeypatch, history, correction):
    monkeypatch.setattr(books, "PLAYS_BETWEEN_CHECKPOINTS", 1)
    with scratch_club() as club:
        recorded = []
        for result in history:
            recorded.append(record(club, **result))
            figures(club), figures(club, season_of(club))
        plays.correct_play(play=recorded[0], outcome=outcome(club, **correction))
        figures(club), figures(club, season_of(club))
        plays.delete_play(play=recorded[1])
        found = figures(club), figures(club, season_of(club))
    assert found == fresh_figures([correction, *history[2:]])


@pytest.mark.parametrize("days_back", [0, 40, 333, 2000])
def test_a_long_history_resumes_to_the_same_figures_and_curve(club, days_back):
    import_text(club, long_history(300, last_day=DAY))
    figures(club, season_of(club)), figures(club)
    moved = record(club, "Yann > Zoé", day=DAY - timedelta(100))
    figures(club)
    plays.correct_play(play=moved, outcome=outcome(club, "Yann > Zoé", day=DAY - timedelta(days_back)))

    def everything():
        return figures(club), figures(club, season_of(club)), Record(View(club), player(club, "Zoé")).curve

    resumed = everything()
    club.checkpoints.all().delete()
    assert resumed == everything()
    zoe = next(row for row in standings(View(club)) if row.name == "Zoé")
    assert (len(resumed[2]), resumed[2][-1][1]) == (zoe.plays, round(zoe.rating, 2))


def test_a_new_result_is_added_without_rating_the_history_again(club, monkeypatch):
    import_text(club, long_history(300, last_day=DAY))
    figures(club)
    record(club, "Yann > Zoé")
    loaded, load = [], books.results_in_order
    monkeypatch.setattr(books, "results_in_order", lambda *args: loaded.extend(found := load(*args)) or found)
    figures(club)
    assert 1 <= len(loaded) <= books.PLAYS_BETWEEN_CHECKPOINTS + 2
    with CaptureQueriesContext(connection) as queries:
        figures(club)
    assert not any('clubs_play"' in query["sql"] for query in queries)


def test_what_was_added_up_during_a_change_is_not_kept(club, monkeypatch):
    record(club, "Zoé > Noé")
    load = books.results_in_order

    def load_then_change(*args):
        found = load(*args)
        monkeypatch.undo()
        record(club, "Zoé > Noé", game="Tarot")
        return found

    monkeypatch.setattr(books, "results_in_order", load_then_change)
    assert table(club)["Zoé"] == (1, 1, 2)
    assert table(club)["Zoé"] == (2, 2, 4)


def test_a_season_holds_its_first_and_last_days_and_summer_counts_only_for_all_time(club):
    for day in (date(2023, 8, 31), date(2023, 9, 1), date(2024, 6, 30), date(2024, 7, 1)):
        record(club, "Zoé > Noé", day=day)
    assert table(club, season_of(club))["Zoé"] == (2, 2, 4)
    assert table(club)["Zoé"] == (4, 4, 8)


def test_best_results_and_minimum_plays(club):
    for order in ("Zoé > Noé > Léa", "Noé > Zoé", "Zoé > Noé", "Tom > Inès > Malo > Anouk > Léa"):
        record(club, order)
    season = season_of(club, best_of=2, minimum_plays=2)
    rows = [(row.rank, row.name, row.plays, row.points) for row in standings(View(club, season))]
    assert rows[:4] == [(1, "Zoé", 3, 5), (2, "Noé", 3, 4), (3, "Léa", 2, 2), (None, "Tom", 1, 5)]
    explained = Record(View(club, season), player(club, "Zoé"))
    assert (len(explained.dropped), explained.earnings["total"], explained.earnings["beaten"]) == (1, 500, 3)


def test_a_league_counts_its_own_games_and_each_game_has_its_rating(club):
    record(club, "Zoé > Noé", game="Azul")
    record(club, "Noé > Zoé", game="Tarot")
    tarot = titles.title_named(club=club, name="tarot")
    season = leagues.create_league(club=club, name="Tarot", titles=[tarot]).seasons.get(name="2023–2024")
    assert table(club, season) == {"Noé": (1, 1, 2), "Zoé": (1, 0, 1)}
    ratings = {game.title.name: game.rating for game in Record(View(club), player(club, "Zoé")).games}
    assert ratings["Azul"] > 0 > ratings["Tarot"]


def test_ratings_carry_over_from_one_season_to_the_next(club):
    record(club, "Zoé > Noé", day=date(2023, 3, 1))
    first = standings(View(club))[0].rating
    record(club, "Zoé > Noé")
    assert standings(View(club, season_of(club)))[0].rating == standings(View(club))[0].rating > first
    assert standings(View(club, season_of(club, date(2023, 3, 1))))[0].rating == first


def test_a_closed_season_keeps_its_podium_until_it_is_reopened(club):
    play = record(club, "Zoé > Noé")
    season = season_of(club)
    leagues.close_season(season=season)
    plays.correct_play(play=play, outcome=outcome(club, "Noé > Zoé"))
    roster.merge_players(kept=player(club, "Zoé B."), merged=player(club, "Zoé"))
    assert list(table(club, season_of(club))) == ["Zoé B.", "Noé"]
    assert changed_since_closing(View(club, season_of(club)))
    with pytest.raises(Conflict, match="close"):
        leagues.save_season(season=season)
    leagues.reopen_season(season=season)
    assert list(table(club, season_of(club))) == ["Noé", "Zoé B."]


def test_seasons_of_one_league_cannot_overlap(club):
    season = leagues.next_season(club.leagues.get())
    season.first_day -= timedelta(100)
    with pytest.raises(Conflict, match="chevauchent"):
        leagues.save_season(season=season)


def test_merging_gives_the_standings_of_one_spelling(club):
    history = ["Zoé > Noé", "Léa > Zaza", "Noé = Zaza > Léa"]
    for order in history:
        record(club, order)
    figures(club)
    roster.merge_players(kept=player(club, "Zoé"), merged=player(club, "Zaza"))
    assert figures(club) == fresh_figures([{"order": order.replace("Zaza", "Zoé")} for order in history])[0]
    assert player(club, "zaza").name == "Zoé"


def test_two_people_who_met_are_not_merged(club):
    record(club, "Zoé > Noé")
    with pytest.raises(Conflict, match="Azul, 09/03/2024"):
        roster.merge_players(kept=player(club, "Zoé"), merged=player(club, "Noé"))


def test_merging_two_titles(club):
    record(club, "Zoé > Noé", game="Réterre")
    kept = titles.title_named(club=club, name="Reterra")
    titles.merge_titles(kept=kept, merged=titles.title_named(club=club, name="Réterre"))
    assert table(club, title=kept)["Zoé"] == (1, 1, 2)
    assert titles.title_named(club=club, name="reterre") == kept


def test_a_result_names_only_its_clubs_players(club):
    with pytest.raises(Refusal, match="ne fait pas partie"):
        plays.record_play(club=club, outcome=outcome(found_club(name="Autre"), "Zoé > Noé"))


def test_a_players_duels_and_streak(club):
    for days, order in enumerate(["Zoé > Noé", "Zoé = Noé > Léa", "Noé > Zoé", "Zoé > Noé"]):
        record(club, order, day=DAY + timedelta(days))
    found = Record(View(club), player(club, "Zoé"))
    assert [(duel.opponent.name, *duel[1:]) for duel in found.duels] == [("Noé", 2, 1, 1), ("Léa", 1, 0, 0)]
    assert found.longest_streak == 2
    assert standings(View(club))[0].form == ["won", "won", "last", "won"]
