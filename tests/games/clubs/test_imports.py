import io
import json
from datetime import date, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from cards.toolkit.refusals import Refusal
from games.clubs.models import Club
from games.clubs.services import import_writing, importing, plays, roster, titles
from tests.games.clubs.cast import bg_export, bg_play, import_text, outcome, player, record, table

STALE_TEAMS = (1, "", True, {"team": "0"}), (2, "", False, {"team": "0"}), (3, "", False, {"team": "1"})
CLEAN = """date,jeu,partie,joueur,score,rang
2024-03-09,Dé-mots,1,Zoé,,1
2024-03-09,Dé-mots,1,Noé,,2
2024-03-09,Dé-mots,1,Léa,,2
2024-03-23,Azul,1,Zoé,54.5,
2024-03-23,Azul,1,Noé,1250,
"""
EXPECTED = {"Zoé": (2, 1, 4), "Noé": (2, 1, 3.5), "Léa": (1, 0, 1.5)}
HEADER = "date,jeu,partie,joueur,score,rang\n"


def workbook():
    book, output = Workbook(), io.BytesIO()
    book.active.append(["Date", "Game", "Play", "Player", "Score", "Rank"])
    for day, game, number, name, score, rank in (line.split(",") for line in CLEAN.splitlines()[1:]):
        book.active.append(
            [datetime.fromisoformat(day), game, float(number), name, score and float(score), rank and int(rank)]
        )
    book.save(output)
    return output.getvalue()


def counts(summary):
    return tuple(summary.counts.values())


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(workbook(), id="xlsx"),
        pytest.param(CLEAN.replace(",", ";").replace("54.5", "54,5").encode("cp1252"), id="french-excel"),
        pytest.param(f"Résultats du club\n\n{CLEAN}\n,,,,,\nTotal,,,,1304.5,\n", id="title-and-total"),
        pytest.param(CLEAN.replace("2024-03-09", "09/03/2024").replace("2024-03-23", "23 mars 2024"), id="dates"),
        pytest.param(CLEAN.replace("2024-03-09", "3/9/24").replace("2024-03-23", "3/23/24"), id="american"),
        pytest.param(CLEAN.replace("1250", '"1,250"').replace(",1\n", ",1er\n"), id="thousands"),
        pytest.param(CLEAN.replace("Azul,1,Noé", "Azul.,01,Noé"), id="stray-marks"),
        pytest.param(CLEAN.upper(), id="capitals"),
        pytest.param(CLEAN.replace("2024-03-09,Dé-mots,1,Noé", ",,,Noé"), id="merged-cells"),
        pytest.param(HEADER + "\n".join(CLEAN.splitlines()[:0:-1]), id="reversed"),
    ],
)
def test_a_table_saved_another_way_is_the_same_table(club, content):
    assert counts(import_text(club, CLEAN)) == (2, 0, 0, 0)
    assert counts(import_text(club, content)) == (0, 0, 2, 0)
    assert table(club) == EXPECTED


@pytest.mark.parametrize("typed", ["-3", "−3", "(3)", "3-", "-3,0", "-3 pts", "-3E+00"])
def test_a_negative_score_in_a_table(typed):
    (play,) = importing.read_history(f"date;jeu;joueur;score\n2024-03-09;Azul;Zoé;{typed}".encode()).plays
    assert play.seats[0][1].score == -3


def test_an_ambiguous_date_is_read_day_first_and_the_preview_says_so(club):
    summary = import_text(club, f"{HEADER}03/04/2024,Azul,1,Zoé,1,\n03/04/2024,Azul,1,Noé,2,")
    assert club.plays.get().day == date(2024, 4, 3)
    assert "jour d’abord" in summary.notes[0]
    assert "jour d’abord" in import_text(club, bg_export(bg_play("a", (1, "", True), when="03/04/2024"))).notes[0]


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        ("hier,Azul,2,Zoé,1,", 1, "n’est pas une date"),
        (",Azul,2,Zoé,1,", 1, "vide"),
        ("2024-03-23,Azul,2,,1,", 4, "vide"),
        ("2024-03-23,Azul,1,zoe,1,", 4, "deux fois"),
        ("2024-03-23,Azul,2,Zoé,beaucoup,", 5, "n’est pas un score"),
        ("2024-03-23,Azul,2,Zoé,,premier", 6, "n’est pas un rang"),
        (f"2024-03-23,Azul,2,{'Z' * 61},1,", 4, "60 caractères"),
    ],
)
def test_a_bad_cell_is_named_and_nothing_is_imported(club, row, column, words):
    with pytest.raises(Refusal, match=words) as refusal:
        import_text(club, CLEAN + row)
    assert (refusal.value.faults[0].row, refusal.value.faults[0].column) == (7, column)
    assert not club.plays.exists()


def test_a_failure_while_writing_leaves_nothing(club, monkeypatch):
    monkeypatch.setattr(import_writing, "open_seasons_for", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        import_text(club, CLEAN)
    assert not club.plays.exists()
    assert not club.players.exists()


def test_a_later_table_adds_only_what_is_new_or_changed(club):
    import_text(club, CLEAN)
    table(club)
    later = CLEAN.replace("1250", "12") + "2024-04-01,Azul,1,Tom,3,\n2024-04-01,Azul,1,Léa,4,\n2024-04-02,Azul,1,Tom,,"
    summary = import_text(club, later)
    assert counts(summary) == (1, 1, 1, 1)
    assert summary.skipped[0][:2] == ("02/04/2024 · Azul · 1", "ni score ni rang")
    assert table(club) == {"Zoé": (2, 2, 5), "Léa": (2, 1, 3.5), "Noé": (2, 0, 2.5), "Tom": (1, 0, 1)}
    assert club.changes.filter(action="corrected").get().before["rows"][0]["score"] == 1250


def test_the_same_file_undoes_no_merge_correction_or_deletion(club):
    import_text(club, CLEAN)
    first, second = club.plays.order_by("day")
    roster.merge_players(kept=player(club, "Zoé B."), merged=player(club, "Zoé"))
    plays.correct_play(play=first, outcome=outcome(club, "Léa > Zoé B."))
    plays.delete_play(play=second)
    before = table(club)
    assert counts(import_text(club, CLEAN)) == (0, 0, 1, 1)
    assert table(club) == before


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        (bg_play("sums", (1, "87+77", True), (2, "27+", False), (3, "30", False)), [(1, 1, 3), (1, 0, 1), (1, 0, 2)]),
        (bg_play("winner", (1, "5", True), (2, "50", False), (3, "?!", False)), [(1, 1, 3), (1, 0, 2), (1, 0, 1)]),
        (bg_play("no scores", (1, None, True), (2, "", False), (3, "", False)), [(1, 1, 3), (1, 0, 1.5), (1, 0, 1.5)]),
        (
            bg_play("two winners", (1, "9", True), (2, "8", True), (3, "1", False)),
            [(1, 1, 2.5), (1, 1, 2.5), (1, 0, 1)],
        ),
        (bg_play("no winner", (1, "9", False), (2, "8", False)), [(1, 0, 2), (1, 0, 1)]),
        (bg_play("low", (1, "1", True), (2, "9", False), (3, "5", False), game=2), [(1, 1, 3), (1, 0, 1), (1, 0, 2)]),
        (bg_play("cooperative", (1, "", True), (2, "", True), game=3), [(1, 1, 0), (1, 1, 0)]),
        (bg_play("solo", (1, "12", True)), [(1, 1, 0)]),
        (bg_play("anonymous", (1, "9", True), (99, "5", False), (99, "1", False)), [(1, 1, 3)]),
        (
            bg_play("ranks", (1, "", True), (2, "", False, {"rank": 3}), (3, "", False, {"rank": 2})),
            [(1, 1, 3), (1, 0, 1), (1, 0, 2)],
        ),
        (
            bg_play(
                "teams",
                (1, "", True, {"team": "0"}),
                (2, "", False, {"team": "0"}),
                (3, "", False, {"team": "1"}),
                usesTeams=True,
            ),
            [(1, 1, 2), (1, 1, 2), (1, 0, 1)],
        ),
        (
            bg_play("stale teams", *STALE_TEAMS, usesTeams=False),
            [(1, 1, 3), (1, 0, 1.5), (1, 0, 1.5)],
        ),
        (bg_play("traitor", (1, "", False), (2, "", True), (3, "9", False), game=3), [(1, 0, 1), (1, 1, 3), (1, 0, 1)]),
    ],
    ids=lambda value: value["uuid"] if isinstance(value, dict) else "",
)
def test_a_bg_stats_play(club, play, expected):
    assert counts(import_text(club, bg_export(play))) == (1, 0, 0, 0)
    assert table(club) == dict(zip(["Zoé", "Noé", "Léa"], expected, strict=False))


def test_importing_again_corrects_a_play_that_was_read_with_teams(club):
    import_text(club, bg_export(bg_play("a", *STALE_TEAMS, usesTeams=True)))
    assert counts(import_text(club, bg_export(bg_play("a", *STALE_TEAMS, usesTeams=False)))) == (0, 1, 0, 0)
    assert table(club)["Noé"] == (1, 0, 1.5)


def test_a_known_game_takes_its_direction_from_bg_stats_once(club):
    skyjo = titles.title_named(club=club, name="Skyjo")
    for uuid, expected in (("a", True), ("b", False)):
        import_text(club, bg_export(bg_play(uuid, (1, "1", True), (2, "9", False), game=2)))
        assert club.titles.get(name="Skyjo").lowest_wins == expected
        titles.edit_title(title=skyjo, name="Skyjo", lowest_wins=False)


def test_every_skipped_play_has_its_reason(club):
    duel = (1, "", True), (2, "", False)
    summary = import_text(
        club,
        bg_export(
            *(bg_play("a", *duel), bg_play("a", *duel), bg_play("b", *duel, ignored=1), bg_play("c")),
            *(bg_play("d", *duel, when="un jour"), bg_play("e", *duel, game=7), bg_play("f", (7, "", True))),
            *(bg_play("g", (1, "", True), (1, "", False)), bg_play(None, *duel)),
        ),
    )
    words = ["deux fois", "ignorée", "aucun joueur", "un jour", "son jeu", "ses joueurs", "uuid", "«\xa0Zoé\xa0»"]
    assert [word in skipped.reason for word, skipped in zip(words, summary.skipped, strict=True)] == [True] * 8
    assert summary.created == 1


def test_a_later_export_follows_uuids(club):
    first, second = bg_play("a", (1, "", True), (2, "", False)), bg_play("b", (1, "", True), (2, "", False))
    import_text(club, bg_export(first, second))
    later = [first, second | {"ignored": True}, bg_play("c", (1, "", False), (2, "", True))]
    assert counts(import_text(club, bg_export(*later, names=["Zoé Martin", "Noé"]))) == (1, 0, 1, 1)
    assert table(club) == {"Noé": (2, 1, 3), "Zoé": (2, 1, 3)}
    assert counts(import_text(club, bg_export(first, second))) == (0, 1, 1, 0)
    assert table(club)["Zoé"] == (3, 2, 5)


def test_two_namesakes_in_bg_stats_stay_two_people(club):
    export = bg_export(bg_play("a", (1, "", True), (2, "", False)), names=["Marie", "Marie"])
    import_text(club, export)
    assert counts(import_text(club, export)) == (0, 0, 1, 0)
    assert table(club) == {"Marie": (1, 1, 2), "Marie (2)": (1, 0, 1)}


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@given(st.data(), json_values)
def test_a_strange_value_anywhere_in_an_export_costs_one_play_at_most(data, value):
    export = json.loads(bg_export(bg_play("a", (1, "3", True, {"team": "1"}), (2, "", False))))
    play = export["plays"][0]
    item = data.draw(st.sampled_from([play, play["playerScores"][0], export["players"][0], export["games"][0]]))
    item[data.draw(st.sampled_from(sorted(item)))] = value
    history = importing.read_history(json.dumps(export).encode())
    assert len(history.plays) + len(history.skipped) == 1


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "vide"),
        (b'{"plays": [', "ligne 1"),
        (b'{"cards": []}', "BG Stats"),
        (b"[" * 100_000, "imbriqué"),
        (b"nom,age\nZoe,8", "Colonne introuvable"),
        (b" " * (importing.MOST_BYTES + 1), "30 Mo"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_history(content, words):
    with pytest.raises(Refusal, match=words):
        importing.read_history(content)


def test_the_preview_warns_of_a_play_that_the_club_may_already_have(club):
    record(club, "Noé > Zoé", day=date(2024, 3, 23))
    (note,) = importing.preview_history(club=club, history=importing.read_history(CLEAN.encode())).notes
    assert "(1)\xa0: 23/03/2024 · Azul · 1." in note


def test_the_page_previews_then_imports(club, organiser):
    preview = organiser.post(club.url("import"), {"file": SimpleUploadedFile("club.csv", CLEAN.encode())})
    assert preview.context["summary"].new_players == ["Léa", "Noé", "Zoé"]
    assert not club.players.exists()
    address = club.url("confirm_import", preview.context["upload"])
    assert "Nouvelles\xa0: 2." in organiser.post(address, follow=True).text
    assert "déjà été importé" in organiser.post(address, follow=True).text
    assert table(club) == EXPECTED


def league(*words):
    output = io.StringIO()
    call_command("league", *map(str, words), "--club", "les-amis", "--json", stdout=output)
    return json.loads(output.getvalue())


def test_the_commands(founder, tmp_path):
    (file := tmp_path / "club.csv").write_text(CLEAN, "utf-8")
    assert league("import", file, "--dry-run") == {"created": 2, "updated": 0, "unchanged": 0, "skipped": 0}
    with pytest.raises(Refusal, match="les-amis"):
        league("standings")
    assert league("import", file, "--organiser", "odile")["created"] == 2
    assert league("import", file)["unchanged"] == 2
    rows = league("standings")
    assert [list(row) for row in rows] == [["player", "plays", "wins", "points", "rating"]] * 3
    assert {row["player"]: (row["plays"], row["wins"], row["points"]) for row in rows} == EXPECTED
    assert Club.objects.get().members.get().role == "organiser"


EVENING = ["Azul,1,Zoé,3", "Azul,1,Noé,2", "Azul,2,Zoé,1", "Azul,2,Noé,2", "Tarot,1,Zoé,9", "Tarot,1,Noé,8"]


@pytest.mark.parametrize(
    "once", [{0}, {1}, {2}, {0, 1}, {0, 2}, {1, 2}, {0, 1, 2}], ids=lambda once: "+".join(map(str, once))
)
def test_a_date_a_game_or_a_number_written_once_holds_for_the_rows_below(club, once):
    rows = [f"{day},{row}".split(",") for day in ("2024-03-09", "2024-03-16") for row in EVENING]
    import_text(club, HEADER + "\n".join(map(",".join, rows)))
    merged = [
        ["" if n in once and row[: n + 1] == above[: n + 1] else cell for n, cell in enumerate(row)]
        for above, row in zip([[], *rows], rows, strict=False)
    ]
    summary = import_text(club, HEADER + "\n".join(map(",".join, merged)))
    assert counts(summary) == (0, 0, 6, 0)
    assert "du dessus" in summary.notes[0]


def test_a_play_without_a_number_stays_apart_from_numbered_ones(club):
    rows = ["2,Zoé,1", "2,Noé,2", ",Léa,3", ",Tom,4"]
    assert import_text(club, HEADER + "\n".join(f"2024-03-09,Azul,{row}" for row in rows)).created == 2


def test_two_tables_of_one_round_are_two_plays(club):
    rows = ["1,1,Zoé,4", "1,1,Noé,3", "1,2,Léa,2", "1,2,Tom,1"]
    import_text(club, "date,jeu,partie,table,joueur,score\n" + "\n".join(f"2024-03-09,Azul,{row}" for row in rows))
    assert table(club) == {"Zoé": (1, 1, 2), "Léa": (1, 1, 2), "Noé": (1, 0, 1), "Tom": (1, 0, 1)}


@pytest.mark.parametrize(
    ("header", "names", "expected"),
    [
        ("Nom,Prénom", ["Roy,Zoé", "Roy,Noé"], ["Zoé Roy", "Noé Roy"]),
        ("Prénom", ["Zoé", "Noé"], ["Zoé", "Noé"]),
        ("Name", ["Zoé", "Noé"], ["Zoé", "Noé"]),
        ("Nom,Joueur", ["Roy,Zoé", "Roy,Noé"], ["Zoé", "Noé"]),
    ],
)
def test_a_name_in_one_column_or_two(club, header, names, expected):
    rows = (f"2024-03-09,Azul,{rank},{name}" for rank, name in enumerate(names, 1))
    import_text(club, f"date,jeu,rang,{header}\n" + "\n".join(rows))
    assert list(table(club)) == expected


def test_a_plays_total_is_no_player(club):
    summary = import_text(club, CLEAN + "2024-03-23,Azul,1,TOTAL,1304.5,")
    assert (table(club), summary.notes) == (EXPECTED, ["Ligne 7 laissée de côté\xa0: ce n’est pas un résultat."])


def test_another_spelling_of_a_game_does_not_count_its_plays_twice(club):
    import_text(club, CLEAN.replace("Dé-mots", "Demots").replace("Azul", "Azull"))
    titles.merge_titles(kept=titles.title_named(club=club, name="Azul"), merged=club.titles.get(name="Azull"))
    assert counts(import_text(club, CLEAN)) == (0, 0, 2, 0)
    assert counts(import_text(club, CLEAN.replace("54.5", "55"))) == (0, 1, 1, 0)
    assert table(club) == EXPECTED


def test_two_spellings_of_a_game_in_one_file_are_never_one_play(club):
    first = f"{HEADER}2024-03-09,Reterra,1,Zoé,1,\n"
    import_text(club, first)
    assert counts(import_text(club, f"{first}2024-03-09,Le Monde de Reterra,1,Noé,2,")) == (1, 0, 1, 0)


def test_the_preview_warns_when_a_table_ranks_a_game_against_its_direction(club):
    titles.title_named(club=club, name="Azul", lowest_wins=True)
    (note,) = importing.preview_history(club=club, history=importing.read_history(CLEAN.encode())).notes
    assert "«\xa0Azul\xa0»" in note
    assert "«\xa0rang\xa0»" in note


def test_a_game_of_unknown_direction_is_won_high():
    export = bg_export(bg_play("a", (1, "9", False), (2, "1", False))).replace(
        '"highestWins": true', '"highestWins": null'
    )
    assert [end.place for _name, end in importing.read_history(export.encode()).plays[0].seats] == [1, 2]


def test_only_a_play_that_counts_says_that_a_blank_player_comes_last(club):
    skipped = "2024-03-09,Azul,1,Zoé,,\n2024-03-09,Azul,1,Noé,,\n"
    assert import_text(club, HEADER + skipped).notes == []
    (note,) = import_text(club, HEADER + skipped + "2024-03-10,Azul,1,Zoé,5,\n2024-03-10,Azul,1,Noé,,\n").notes
    assert "classé dernier (ligne 5)" in note
