import pytest
from django.utils import timezone

from games.clubs.services import nights, roster, sheets
from tests.cast import signed_in
from tests.games.clubs.cast import as_shown, bg_export, bg_play, import_text, member_of, player, record, table

pytestmark = pytest.mark.django_db


def note(client, club, **fields):
    """Keys such as won_Zoé name a player's field."""
    data = as_shown(client, club.url("record")) | {"other_title": "Azul"}
    for key, value in fields.items():
        part, _, name = key.partition("_")
        data[f"{part}-{player(club, name).pk}" if name.istitle() else key] = value
    return client.post(club.url("record"), data), data


def test_naming_the_winner_is_enough_and_a_form_sent_twice_counts_once(club, organiser):
    _, data = note(organiser, club, won_Zoé="on", in_Noé="on", in_Léa="on")
    assert organiser.post(club.url("record"), data).url == club.plays.get().get_absolute_url()
    assert table(club) == {"Zoé": (1, 1, 3), "Léa": (1, 0, 1.5), "Noé": (1, 0, 1.5)}


def test_the_same_result_from_a_second_phone_is_questioned(club, organiser):
    note(organiser, club, won_Zoé="on", in_Noé="on")
    answer, data = note(organiser, club, won_Zoé="on", in_Noé="on")
    assert "déjà notée" in answer.text
    assert club.plays.count() == 1
    organiser.post(club.url("record"), data | {"again": ""})
    assert club.plays.count() == 2


def test_scores_newcomers_and_guests(club, organiser):
    free = {"name-n0": "Papi", "score-n0": "10+5", "in-n1": "on", "score-n1": "30"}
    note(organiser, club, in_Zoé="on", score_Zoé="20,5", lowest_wins="on", **free)
    assert table(club) == {"Papi": (1, 1, 3), "Zoé": (1, 0, 2)}


def test_a_cooperative_win_is_everyones(club, organiser):
    note(organiser, club, won_Zoé="on", in_Noé="on", cooperative="on")
    assert table(club) == {"Noé": (1, 1, 0), "Zoé": (1, 1, 0)}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"in_Zoé": "on", "in_Noé": "on"}, "Touchez l’étoile"),
        ({}, "Cochez les personnes"),
        ({"won_Zoé": "on", "score_Zoé": "9" * 40}, "Écrivez un nombre"),
        ({"won_Zoé": "on", "name-n0": "zoe"}, "figure deux fois"),
        ({"won_Zoé": "on", "day": "2190-01-01"}, "futur"),
        ({"won_Zoé": "on", "day": "0001-01-01"}, "1900"),
        ({"won_Zoé": "on", "key": "x"}, "périmé"),
    ],
)
def test_a_refused_result_says_why_and_keeps_what_was_typed(club, organiser, fields, words):
    answer, _ = note(organiser, club, **fields)
    assert words in answer.text
    assert 'value="Azul"' in answer.text
    assert not club.plays.exists()
    assert not club.titles.filter(name="Azul").exists()


@pytest.mark.parametrize(
    "play",
    [
        bg_play("guests", (1, "-2.5", True), (99, "5", False), (99, "1", False), when="2024-03-09 20:15:07"),
        bg_play("ranks", (1, "", True), (2, "", False, {"rank": 3}), (3, "", False, {"rank": 2})),
        bg_play("no winner", (1, "9", False), (2, "0", False), game=2),
        bg_play("teams", (1, "", True, {"team": "a"}), (2, "", False, {"team": "a"}), (3, "", False), usesTeams=True),
        bg_play("lost alone", (1, "3", False)),
        bg_play("cooperative", (1, "", True), (2, "", True), game=3),
        bg_play("traitor", (1, "", True), (2, "", False), game=3),
    ],
    ids=lambda play: play["uuid"],
)
def test_a_correction_that_touches_nothing_changes_nothing(club, organiser, play):
    import_text(club, bg_export(play))
    address = club.url("correct", club.plays.get().pk)
    assert organiser.post(address, as_shown(organiser, address)).status_code == 302
    assert not club.changes.filter(action="corrected").exists()


def test_a_correction_is_logged_and_never_overwrites_another_unawares(club, organiser):
    play, zoe, noe = record(club, "Zoé > Noé"), player(club, "Zoé"), player(club, "Noé")
    address = club.url("correct", play.pk)
    data = as_shown(organiser, address)
    organiser.post(address, data | {f"won-{zoe.pk}": "", f"won-{noe.pk}": "on"})
    journal = organiser.get(club.url("journal")).context["journal"]
    assert [journal[0][side]["rows"][0]["name"] for side in ("before", "after")] == ["Zoé", "Noé"]
    late = organiser.post(address, data)
    assert "corrigé ailleurs" in late.text
    assert next(iter(table(club))) == "Noé"
    organiser.post(address, data | {"seen": late.context["form"]["seen"].value()})
    assert next(iter(table(club))) == "Zoé"


def test_a_member_deletes_their_own_result_but_does_not_undo_an_organiser(club, organiser):
    tom = member_of(club, "tom").user
    play, client = record(club, "Zoé > Noé", by=tom), signed_in(tom)
    client.post(club.url("delete_play", play.pk))
    assert table(club) == {}
    client.post(club.url("restore_play", play.pk))
    assert len(table(club)) == 2
    organiser.post(club.url("delete_play", play.pk))
    assert client.post(club.url("restore_play", play.pk)).status_code == 403


def test_a_guest_of_a_result_can_be_named_later(club, organiser):
    import_text(club, bg_export(bg_play("a", (1, "3", False), (99, "5", True))))
    address = club.url("correct", club.plays.get().pk)
    organiser.post(address, as_shown(organiser, address) | {"name-s1": "Papi"})
    assert table(club) == {"Papi": (1, 1, 2), "Zoé": (1, 0, 1)}


def test_a_long_roster_lists_the_latest_to_play_and_takes_the_others_by_name(club, organiser):
    roster.players_named(club=club, names=[f"Ami {number}" for number in range(300)])
    record(club, "Zoé > Yann", day=timezone.localdate())
    listed = [row.player.name for row in organiser.get(club.url("record")).context["form"].rows]
    assert (len(listed), listed[-2:], "Ami 99" in listed) == (40, ["Yann", "Zoé"], False)
    note(organiser, club, won_Zoé="on", **{"name-n0": "ami 99"})
    assert table(club)["Ami 99"] == (1, 0, 1)


def scored(**scores):
    return {
        f"{part}_{name}": value for name, score in scores.items() for part, value in (("in", "on"), ("score", score))
    }


def places(club):
    return dict(club.plays.latest("pk").participations.values_list("player__name", "place"))


def test_a_corrected_score_moves_its_player(club, organiser):
    note(organiser, club, **scored(Zoé=50, Noé=50, Léa=40, Tom=30))
    address = club.url("correct", club.plays.get().pk)
    organiser.post(address, as_shown(organiser, address) | {f"score-{player(club, 'Noé').pk}": 35})
    assert places(club) == {"Zoé": 1, "Léa": 2, "Noé": 3, "Tom": 4}
    assert table(club)["Noé"] == (1, 0, 2)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (scored(Zoé=10, Noé=20) | {"won_Zoé": "on"}, "meilleur score"),
        (scored(Zoé=10, Noé=20) | {"rank_Zoé": 1}, "meilleur score"),
        ({"won_Zoé": "on", "in_Noé": "on", "rank_Noé": 1}, "meilleur rang"),
        ({"in_Zoé": "on", "rank_Zoé": 2, "in_Noé": "on"}, "gagnerait avec le rang 2"),
    ],
)
def test_a_contradiction_is_questioned_then_kept(club, organiser, fields, words):
    answer, data = note(organiser, club, **fields)
    assert (words in answer.text, club.plays.exists()) == (True, False)
    organiser.post(club.url("record"), data | {"insist": ""})
    address = club.url("correct", club.plays.get().pk)
    assert organiser.post(address, as_shown(organiser, address) | {"day": "2024-03-09"}).status_code == 302
    assert places(club) == {"Zoé": 1, "Noé": 2}


def test_ranks_typed_for_a_tie_leave_the_best_score_first(club, organiser):
    note(organiser, club, **scored(Zoé=16, Noé=12, Léa=12), rank_Noé=2, rank_Léa=3)
    assert table(club) == {"Zoé": (1, 1, 3), "Noé": (1, 0, 2), "Léa": (1, 0, 1)}


def test_the_direction_of_a_known_games_scores_is_remembered(club, organiser):
    record(club, "Zoé > Noé")
    azul = {"other_title": "", "title": club.titles.get(name="Azul").pk}
    note(organiser, club, **scored(Zoé=1, Noé=2), lowest_wins="on", **azul)
    note(organiser, club, **scored(Zoé=9, Noé=2), **azul)
    assert places(club) == {"Noé": 1, "Zoé": 2}


def test_a_teams_scores_add_up(club, organiser):
    note(organiser, club, **scored(Zoé=15, Noé=1, Léa=10, Tom=10), team_Zoé=1, team_Noé=1, team_Léa=2, team_Tom=2)
    assert places(club) == {"Léa": 1, "Tom": 1, "Zoé": 2, "Noé": 2}


def test_a_fresh_form_asks_the_browser_not_to_restore_the_last_ones_ticks(club, organiser):
    assert 'class="result-form stack" autocomplete="off"' in organiser.get(club.url("record")).text


def test_a_form_sent_again_with_another_winner_says_so_and_can_make_another_play(club, organiser):
    _, data = note(organiser, club, won_Zoé="on", in_Zoé="on", in_Noé="on")
    other = data | {f"won-{player(club, 'Zoé').pk}": "", f"won-{player(club, 'Noé').pk}": "on"}
    answer = organiser.post(club.url("record"), other)
    assert "n’est pas enregistré" in answer.text
    assert answer.context["stored"]["rows"][0]["name"] == "Zoé"
    for _ in range(2):
        organiser.post(club.url("record"), other | {"again": ""})
    assert table(club) == {"Noé": (2, 1, 3), "Zoé": (2, 1, 3)}


@pytest.mark.parametrize("first", ["form", "sheet"])
def test_a_night_tables_second_result_is_shown_the_first(club, organiser, first):
    zoe, noe = player(club, "Zoé"), player(club, "Noé")
    drawn = nights.draw_tables(club=club, players=[zoe, noe], title=None, table_size=2)
    address = f"{club.url('record')}?table={drawn.tables.get().pk}"
    one, other = (as_shown(organiser, address) | {"other_title": "Azul", f"won-{p.pk}": "on"} for p in (zoe, noe))
    if first == "form":
        organiser.post(address, one)
    else:
        drawn.tables.update(sheet=sheets.start_club_sheet(club=club, players=[zoe, noe]))
    before, answer = list(drawn.tables.values()), organiser.post(address, other)
    assert ("1.&nbsp;Zoé" if first == "form" else "arrivera seul") in answer.text
    assert not noe.participations.filter(won=True).exists()
    organiser.post(address, other | {"again": ""})
    assert (table(club)["Noé"][1], list(drawn.tables.values())) == (1, before)
