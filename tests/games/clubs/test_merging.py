import pytest

from cards.toolkit.refusals import Conflict
from games.clubs.models import Action, Season, SheetColumn
from games.clubs.selectors.standings import View, changed_since_closing
from games.clubs.services import leagues, merging, nights, plays, roster, sheets, titles
from tests.games.clubs.cast import DAY, figures, member_of, outcome, player, record, table

pytestmark = pytest.mark.django_db
HISTORY = ["Zoé > Noé", "Zaza > Léa > Tom", "Noé > Léa > Tom", "Noé > Zaza"]


def season_of(club):
    return Season.objects.get(league__club=club, first_day__lte=DAY, last_day__gte=DAY)


def merge(club, merged, kept):
    merging.merge_players(kept=player(club, kept), merged=player(club, merged))
    return club.changes.first()


def everything(club):
    lines = club.changes.exclude(action__in=[Action.MERGED, Action.UNMERGED])
    tables = [club.players, club.titles, club.plays, lines, Season.objects, SheetColumn.objects, club.nights]
    return (
        [list(rows.order_by("pk").values()) for rows in tables],
        [plays.record_of(play) for play in club.plays.order_by("pk")],
        list(club.nights.order_by("tables__players").values_list("tables__players")),
        [list(league.titles.all()) for league in club.leagues.all()],
        figures(club),
    )


@pytest.mark.parametrize("rules", [{}, {"best_of": 2}, {"minimum_plays": 3}])
def test_a_closed_season_ranks_a_merged_player_once(club, rules):
    for order in HISTORY:
        record(club, order)
    Season.objects.update(**rules)
    leagues.close_season(season=season_of(club))
    merge(club, "Zaza", "Zoé")
    closed = figures(club, season_of(club))
    assert not changed_since_closing(View(club, season_of(club)))
    leagues.reopen_season(season=season_of(club))
    live = figures(club, season_of(club))
    assert [row[:-1] for row in closed] == [row[:-1] for row in live]
    assert [row for row in closed if row[0] == "Zoé"] == [row for row in live if row[0] == "Zoé"]


def test_undoing_a_merge_of_players_puts_everything_back(club, organiser):
    member_of(club, "zaza", playing_as="Zaza")
    first, *_others = [record(club, order) for order in HISTORY]
    plays.correct_play(play=first, outcome=outcome(club, "Zaza > Noé"))
    plays.delete_play(play=record(club, "Zaza > Zoé"))
    record(club, "Zoé > Tom")
    seated = [player(club, "Zaza"), player(club, "Noé")]
    sheets.start_club_sheet(club=club, players=seated)
    nights.draw_tables(club=club, players=seated, title=None, table_size=2)
    leagues.close_season(season=season_of(club))
    before, change = everything(club), merge(club, "Zaza", "Zoé")
    assert "Zaza → Zoé" in organiser.get(club.url("merges")).text
    organiser.post(club.url("merges"), {"change": change.pk})
    assert everything(club) == before
    assert "déjà annulée" in organiser.post(club.url("merges"), {"change": change.pk}, follow=True).text


def test_undoing_a_merge_of_games_puts_everything_back(club):
    kept, merged = (record(club, "Zoé > Noé", game=name).title for name in ("Azul", "Azull"))
    leagues.create_league(club=club, name="Coupe", titles=[merged])
    nights.draw_tables(club=club, players=list(club.players.all()), title=merged, table_size=2)
    before = everything(club)
    merging.merge_titles(kept=kept, merged=merged)
    merging.undo_merge(change=club.changes.first())
    assert everything(club) == before
    assert titles.title_named(club=club, name="azull").name == "Azull"


def test_a_corrected_play_goes_back_and_a_later_one_stays(club):
    play = record(club, "Zaza > Noé")
    change = merge(club, "Zaza", "Zoé")
    plays.correct_play(play=play, outcome=outcome(club, "Noé > Zoé"))
    record(club, "Zoé > Noé")
    merging.undo_merge(change=change)
    assert table(club) == {"Noé": (2, 1, 3), "Zoé": (1, 1, 2), "Zaza": (1, 0, 1)}


def test_a_chain_of_merges_is_undone_from_its_end(club):
    for order in HISTORY:
        record(club, order)
    player(club, "Zoé B.")
    before, first, second = everything(club), merge(club, "Zaza", "Zoé"), merge(club, "Zoé", "Zoé B.")
    with pytest.raises(Conflict, match="à son tour"):
        merging.undo_merge(change=first)
    for change in (second, first):
        merging.undo_merge(change=change)
    assert everything(club) == before


def test_a_name_erased_after_its_merge_was_undone_leaves_no_trace(club):
    record(club, "Zaza > Noé")
    merging.undo_merge(change=merge(club, "Zaza", "Zoé"))
    roster.erase_player(player=player(club, "Zaza"))
    assert "zaza" not in str([*club.players.values(), *club.changes.values()]).lower()


@pytest.mark.parametrize("way", ["claim", "own_name", "edit_player"])
def test_every_way_to_merge_says_what_will_happen_and_can_be_undone(club, founder, organiser, way):
    for order in HISTORY:
        record(club, order)
    owner = member_of(club, "zaza") if way == "claim" else club.members.get()
    club.players.filter(name="Zaza").update(user=owner.user)
    address, sent = club.url("own_name"), {"name": "Zoé"}
    if way == "claim":
        address, sent = club.url(way, roster.take_name(member=owner, name="Zoé").pk), {"approve": ""}
    elif way == "edit_player":
        address, sent = club.url(way, player(club, "Zaza").pk), {"act": "merge", "kept": player(club, "Zoé").pk}
    before, page = everything(club), organiser.post(address, sent | {"ask": ""})
    assert ("ses 2 parties passent" in page.text, "a déjà 1 partie" in page.text) == (True, True)
    assert everything(club) == before
    organiser.post(address, dict(page.context["sent"]))
    assert (table(club)["Zoé"][0], owner.user.players.get().name) == (3, "Zoé")
    merging.undo_merge(change=club.changes.first())
    assert everything(club) == before
