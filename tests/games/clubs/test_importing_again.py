"""A second file, a remembered choice, an import taken back, and a club's own export."""

from datetime import date, time

import pytest
from django.utils import translation

from cards.toolkit.refusals import Refusal
from games.clubs.imports.choices import key_for
from games.clubs.imports.tables.layouts import column_key
from games.clubs.models import Season
from games.clubs.rules.results import Finish
from games.clubs.selectors.export import results_file
from games.clubs.services import clubs, importing, plays, roster, titles
from games.clubs.services.import_undoing import undo_import
from tests.games.clubs.cast import figures, outcome, player, record, table

HEADER = "Date;Jeu;Ana;Bob;Cyd"
ROWS = ["04/10/2025;Azul;50;40;30", "04/10/2025;Azul;10;20;", "18/10/2025;Uno;5;;9"]


def bring(club, rows, header=HEADER, name="", **given):
    content = rows if isinstance(rows, bytes) else "\n".join([header, *rows]).encode()
    history = importing.read_history(content, club=club, given=given)
    return importing.import_history(club=club, history=history, name=name)


def counts(summary):
    return tuple(summary.counts.values())


def undo(club, index=0):
    undo_import(club=club, import_id=club.imports.all()[index].pk)


def state(club):
    kept = club.plays.filter(removed="").order_by("pk")
    names = [list(rows.values_list("name", "aliases")) for rows in (club.players, club.titles)]
    return figures(club), plays.records_of(kept), list(kept.values_list("key", "fingerprint")), names


def test_plays_of_one_day_may_change_order_or_gain_one(club):
    bring(club, ROWS)
    plays.delete_play(play=club.plays.earliest("pk"))
    assert counts(bring(club, ["04/10/2025;Azul;1;2;7", *ROWS[::-1]])) == (1, 0, 2, 1)
    assert counts(bring(club, [ROWS[1], "04/10/2025;Azul;1;2;7", ROWS[0], ROWS[2]])) == (0, 0, 3, 1)


@pytest.mark.parametrize(
    "corrected", ["11/10/2025;Azul;50;40;30", "18/10/2025;Azul;50;40;30", "04/10/2025;Uno;50;40;30"]
)
def test_a_corrected_date_or_game_moves_its_play(club, corrected):
    bring(club, ROWS)
    before, ids = table(club), set(club.plays.values_list("pk"))
    summary = bring(club, [corrected, *ROWS[1:]])
    assert (counts(summary), table(club), set(club.plays.values_list("pk"))) == ((0, 1, 2, 0), before, ids)
    assert any("déplacées" in note for note in summary.notes)
    assert counts(bring(club, [corrected, *ROWS[1:]])) == (0, 0, 3, 0)


@pytest.mark.parametrize(("missing", "left"), [("keep", 3), ("move", 2), ("drop", 2)])
def test_the_same_order_of_finish_on_another_day_is_asked(club, missing, left):
    header, first = "Date;Jeu;1er;2e", "04/10/2025;Azul;Ana;Bob"
    bring(club, [first, "11/10/2025;Uno;Bob;Ana"], header)
    with pytest.raises(Refusal, match="--missing"):
        bring(club, [first, "12/10/2025;Uno;Bob;Ana"], header)
    bring(club, [first, "12/10/2025;Uno;Bob;Ana"], header, missing=missing)
    assert club.plays.filter(removed="").count() == left


def test_a_file_for_each_week_keeps_the_others(club):
    bring(club, ROWS[:1], name="a.csv")
    summary = bring(club, ["11/10/2025;Azul;50;40;30"], name="b.csv")
    assert counts(summary) == (1, 0, 0, 0)
    assert any("deux fois" in note for note in summary.notes)


def test_a_play_that_the_file_lacks_is_kept_unless_dropped_and_comes_back_with_its_row(club):
    bring(club, ROWS)
    whole = table(club)
    assert any("gardées (1)" in note for note in bring(club, ROWS[:2]).notes)
    assert table(club) == whole
    assert bring(club, ROWS[:2], missing="drop").withdrawn == 1
    assert table(club)["Cyd"] == (1, 0, 1)
    assert counts(bring(club, ROWS)) == (0, 1, 2, 0)
    assert table(club) == whole


def test_imports_are_undone_one_by_one(club):
    record(club, "Ana > Zoé")
    empty, seasons = state(club), Season.objects.count()
    bring(club, ROWS)
    first = state(club)
    later = ["11/10/2025;Azul;50;40;30", "04/10/2025;Azul;99;20;", "01/02/2019;Go;1;;9"]
    bring(club, later, "Date;Jeu;Ana;Bob;Cydd", missing="drop", **{key_for("player", "Cydd"): "cyd"})
    assert state(club) != first
    with pytest.raises(Refusal, match="plus récent"):
        undo(club, 1)
    undo(club)
    assert state(club) == first
    undo(club)
    assert (state(club), Season.objects.count()) == (empty, seasons)
    assert counts(bring(club, ROWS)) == (3, 0, 0, 0)


def test_undoing_follows_a_merge_and_spares_a_later_correction(club):
    bring(club, ROWS)
    bring(club, ["04/10/2025;Azul;1;40;30", ROWS[1], "18/10/2025;Uno;50;;9"])
    roster.merge_players(kept=player(club, "Anaïs"), merged=player(club, "Ana"))
    plays.correct_play(play=club.plays.latest("day"), outcome=outcome(club, "Bob > Cyd"))
    undo(club)
    assert table(club) == {"Anaïs": (2, 1, 4), "Bob": (3, 2, 6), "Cyd": (2, 0, 2)}


def test_the_club_remembers_a_role_and_a_game_until_the_import_is_undone(club):
    header = "Date;Ana;Bob;Pot"
    bring(club, ["04/10/2025;5;4;70"], header, game="Azul", **{column_key("Pot"): "ignore"})
    summary = bring(club, ["11/10/2025;5;6;80;7"], f"{header};Cyd")
    assert (sorted(table(club)), set(club.plays.values_list("title__name"))) == (["Ana", "Bob", "Cyd"], {("Azul",)})
    assert any("Choix repris" in note and "Azul" in note for note in summary.notes)
    undo(club)
    undo(club)
    with pytest.raises(Refusal, match="--game"):
        bring(club, ["04/10/2025;5;4;70"], header)


def test_a_game_that_the_club_wins_low_is_read_so(club):
    titles.title_named(club=club, name="Uno", lowest_wins=True)
    assert any("plus petit" in note for note in bring(club, ROWS[2:]).notes)
    assert table(club)["Ana"] == (1, 1, 2)


def test_near_spellings_are_offered_and_a_match_is_kept(club):
    roster.players_named(club=club, names=["Zoé Martin", "Léo", "Mathilde"])
    rows, header = ["04/10/2025;Reterre;5;4;9;1"], "Date;Jeu;Zoé;Léa;Matilde;Mathilde"
    history = importing.read_history("\n".join([header, *rows]).encode())
    settings = importing.preview_history(club=club, history=history).choices.settings
    offered = {
        s.label: list(s.options.values())[1:] for key, s in settings.items() if key.startswith(("player", "title"))
    }
    assert offered == {"Zoé": ["Zoé Martin"], "Reterre": [club.titles.get(kind="reterra").name]}
    bring(club, rows, header, **{key_for("player", "Zoé"): "zoe martin", key_for("title", "Reterre"): "reterra"})
    assert bring(club, ["11/10/2025;Reterre;5;4;9;1"], header).new_players == []
    assert (table(club)["Zoé Martin"][0], set(club.plays.values_list("title__kind"))) == (2, {("reterra",)})


def test_what_looks_wrong_is_flagged(club):
    usual = [f"0{day}/10/2025;Azul;50;40;;;;" for day in range(1, 6)]
    odd = [
        "07/10/2052;Azul;50;40;;;;",
        "08/10/2025;Azul;50;40;30;20;10;5",
        "09/10/2025;Azul;5040;40;;;;",
        "01/10/2005;Azul;5;4;;;;",
    ]
    warnings = bring(club, [*usual, *odd], f"{HEADER};Dan;Eva;Flo").warnings
    assert [w.partition(" — ")[2][:12] for w in warnings] == [
        "date dans le",
        "6 joueurs, c",
        "un score de ",
        "date très él",
    ]


@pytest.fixture
def varied(club):
    """Teams, guests, cooperation, no winner, awkward names, and plays that only their order parts."""
    ana, bob, odd, total = roster.players_named(club=club, names=["Ana", "=Bob", "Tom & Léa, jr", "Total"])
    go = titles.title_named(club=club, name="Go; etc", lowest_wins=True)
    for seats, more in (
        ([(ana, 1, True, 10, 1), (None, 1, True, 10, 1), (bob, 2, False, 1.125, 2), (odd, 2, False, 7, 2)], {}),
        ([(ana, 1, False, None, None), (total, 1, False, None, None)], {"cooperative": True}),
        ([(ana, 1, True, 22, None), (bob, 1, True, 22, None)], {"cooperative": True, "time": time(20, 15)}),
        ([(bob, 1, False, -3.5, None), (None, 2, False, 1250, None), (None, 2, False, None, None)], {}),
        ([(total, 1, True, 1, None), (odd, 2, False, 9, None)], {"time": time(9)}),
        ([(odd, 1, True, None, None)], {}),
    ):
        seated = [plays.Seated(who, Finish(*end)) for who, *end in seats]
        plays.record_play(club=club, outcome=plays.Outcome(go, date(2025, 10, 4), seated, **more))
    for order in ("Ana > Cyd", "Ana > Cyd", "Cyd > Ana"):
        record(club, order)
    return club


@pytest.mark.parametrize(("extension", "language"), [("csv", "fr"), ("csv", "en"), ("xlsx", "fr")])
def test_an_export_reads_back_whole_and_is_known_to_its_own_club(varied, extension, language):
    with translation.override(language):
        export = results_file(varied.pk, extension)
    other = clubs.found_club(name="Ailleurs")
    assert counts(bring(other, export)) == (9, 0, 0, 0)
    assert figures(other) == figures(varied)
    assert other.titles.get(name="Go; etc").lowest_wins
    assert counts(bring(other, export)) == counts(bring(varied, export)) == (0, 0, 9, 0)


def test_an_export_opens_in_french_excel(varied):
    text = results_file(varied.pk).decode()
    assert text.startswith("\ufeffdate;jeu;partie;joueur;score;rang;")
    assert ';"\'=Bob";-3,5;' in text


def test_an_export_changes_only_what_was_edited_in_it(varied):
    export = results_file(varied.pk)
    plays.correct_play(play=varied.plays.latest("pk"), outcome=outcome(varied, "Ana = Cyd"))
    plays.delete_play(play=varied.plays.earliest("pk"))
    assert counts(bring(varied, export)) == (0, 0, 8, 1)
    assert counts(bring(varied, export.replace(b";22;", b";23;"))) == (0, 1, 7, 1)
    assert varied.plays.count() == 9


def test_an_export_without_its_identifiers_is_known_by_what_it_holds(club):
    record(club, "Ana > Bob")
    rows = ["2024-03-09,Azul,1,Ana,,1,1,,0", "2024-03-09,Azul,1,Bob,,2,0,,0", "2024-03-10,Azul,1,Invité 1,,1,1,,0"]
    assert counts(bring(club, rows, "date,jeu,partie,joueur,score,rang,victoire,équipe,coopérative")) == (1, 0, 1, 0)
    assert club.players.count() == 2


def test_another_table_of_the_same_day_replaces_no_play(club):
    bring(club, ROWS[:1])
    other = "Date;Jeu;Dan;Eve"
    assert counts(bring(club, ["04/10/2025;Azul;7;8"], other)) == (1, 0, 0, 0)
    assert counts(bring(club, ["04/10/2025;Azul;7;8"], other)) == (0, 0, 1, 0)
    assert counts(bring(club, ["04/10/2025;Azul;9;8"], other)) == (0, 1, 0, 0)
    assert counts(bring(club, ["04/10/2025;Azul;40;50;30"])) == (0, 1, 0, 0)
    assert table(club) == {"Bob": (1, 1, 3), "Ana": (1, 0, 2), "Cyd": (1, 0, 1), "Dan": (1, 1, 2), "Eve": (1, 0, 1)}
