"""The preview, the command's flags, and a roster from a class list."""

import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from cards.toolkit.refusals import Refusal
from games.clubs.imports.choices import key_for
from games.clubs.imports.tables.layouts import column_key
from games.clubs.models import Club
from tests.games.clubs.cast import Inputs, long_history, player, table
from tests.games.clubs.tables import as_xlsx, rows_of

NO_GAME = "Date\tAna\tBob\tPot\r\n04/10/2025\t50\t40\t70\r\n"


def send(client, page, /, **changed):
    """Posts a preview's form as a browser would."""
    fields = {name: values[-1] for name, values in Inputs(page.text).values.items() if name and name != "language"}
    return client.post(page.context["club"].url("confirm_import", page.context["upload"]), fields | changed)


def test_pasted_cells_are_questioned_corrected_imported_and_undone(club, organiser):
    page = organiser.post(club.url("import"), {"cells": NO_GAME})
    assert "ne nomme pas son jeu" in page.text and "Importer ces parties" not in page.text
    assert send(organiser, page).status_code == 200
    page = send(organiser, page, page="1", **{"choice-game": "Azul"})
    assert page.context["summary"].new_players == ["Ana", "Bob", "Pot"]
    page = send(organiser, page, **{f"choice-{column_key('Pot')}": "ignore"})
    assert "Vérifiez, puis importez" in page.text and not club.plays.exists()
    assert send(organiser, page).status_code == 302
    assert table(club) == {"Ana": (1, 1, 2), "Bob": (1, 0, 1)}

    page = organiser.post(club.url("import"), {"cells": NO_GAME.replace("04/", "11/").replace("50", "51")})
    assert send(organiser, page).status_code == 302
    assert table(club) == {"Ana": (2, 2, 4), "Bob": (2, 0, 2)}

    undo = {"undo": club.imports.first().pk}
    assert "Annuler l’import" in organiser.post(club.url("import"), undo | {"ask": "1"}).text
    assert "est annulé" in organiser.post(club.url("import"), undo, follow=True).text
    assert table(club)["Ana"] == (1, 1, 2)


def test_a_match_and_a_drop_need_no_second_look(club, organiser):
    player(club, "Ana Roy")
    for rows, changed in (
        ("04/10/2025;Azul;5;4\n05/10/2025;Azul;6;4", lambda: {f"choice-{key_for('player', 'Ana')}": "ana roy"}),
        ("04/10/2025;Azul;5;4", lambda: {f"choice-missing:{club.plays.latest('day').pk}": "drop"}),
    ):
        page = organiser.post(club.url("import"), {"cells": f"Date;Jeu;Ana;Bob\n{rows}"})
        assert all(name in page.text for name in changed())
        assert send(organiser, page, **changed()).status_code == 302
    assert table(club) == {"Ana Roy": (1, 1, 2), "Bob": (1, 0, 1)}


def test_several_files_are_tabs_and_a_fault_is_shown_beside_the_roles(club, organiser):
    files = [
        SimpleUploadedFile(f"{game}.csv", f"Date;Ana;Bob\n{day};5;4".encode())
        for game, day in (("Azul", "04/10/2025"), ("Uno", "hier"))
    ]
    page = organiser.post(club.url("import"), {"file": files})
    assert "n’est pas une date" in page.text and f"choice-{column_key('Date')}" in page.text
    page = send(organiser, page, page="1", **{f"choice-{key_for('sheet', 'Uno')}": "skip"})
    assert send(organiser, page).status_code == 302
    assert club.plays.get().title.name == "Azul"


def test_the_preview_lists_every_play_page_by_page(club, organiser):
    page = organiser.post(club.url("import"), {"cells": long_history(230, last_day=club.created_at.date())})
    pages = [page, send(organiser, page, page="2")]
    assert len({listed.play for each in pages for listed in each.context["summary"].listed}) == 230


def league(*words, club="amis"):
    output, errors = io.StringIO(), io.StringIO()
    call_command("league", *map(str, words), "--club", club, stdout=output, stderr=errors)
    return output.getvalue(), errors.getvalue()


def test_the_command_names_its_flags_and_obeys_them(db, tmp_path):
    (file := tmp_path / "club.txt").write_text(NO_GAME)
    with pytest.raises(Refusal, match="--game"):
        league("import", file)
    for slip in (["--column", "Pott=ignore"], ["--lowest-wins", "Azur"], ["--same", "Anne=Bob"], ["--sheet", "T9"]):
        with pytest.raises(Refusal, match="ne désigne rien"):
            league("import", file, "--game", "Azul", *slip)
    assert not Club.objects.exists()
    flags = ["--game", "Azul", "--column", "pot=ignore", "--lowest-wins", "azul", "--json"]
    output, remarks = league("import", file, *flags)
    assert json.loads(output) == {"created": 1, "updated": 0, "unchanged": 0, "skipped": 0}
    assert "est un joueur" in remarks
    assert table(Club.objects.get()) == {"Bob": (1, 1, 2), "Ana": (1, 0, 1)}
    file.write_text("Date;Jeu;Anna;Bob\n11/10/2025;Uno;9;5")
    assert '--same "Anna=Ana"' in league("import", file, "--dry-run")[0]
    league("import", file, "--same", "Anna=Ana")
    assert sorted(table(Club.objects.get())) == ["Ana", "Bob"]


def test_the_command_picks_sheets_and_exports(db, tmp_path):
    rows = rows_of("Date;Ana;Bob | 04/10/2025;5;4")
    (file := tmp_path / "club.xlsx").write_bytes(as_xlsx({"T1": rows, "T2": rows, "T3": rows}))
    league("import", file, "--sheet", "T1=Azul", "--sheet", "t3=Uno")
    assert sorted(Club.objects.get().plays.values_list("title__name", flat=True)) == ["Azul", "Uno"]
    for name in ("a.csv", "b.XLSX"):
        league("export", tmp_path / name)
        league("import", tmp_path / name, club=name[0])
        assert league("standings", "--json", club=name[0]) == league("standings", "--json")
    with pytest.raises(Refusal, match="xlsx"):
        league("export", tmp_path / "c.pdf")


@pytest.mark.parametrize(
    "content",
    [
        "CM2 B\nNom;Prénom;Né(e) le;Nom;Ville\nRoy;Zoé;02/03/2015;Gil;Lyon\nPons;Noé;;;\nTotal : 2;;;;".encode(
            "cp1252"
        ),
        "Élève,Classe\nZoé Roy,CM2\nNoé Pons,CM2\n".encode(),
        "1. Zoé Roy\n2. Noé Pons\n2 élèves".encode(),
        as_xlsx({"Liste": rows_of("N°;First name;Last name | 1;Zoé;Roy | 2;Noé;Pons")}),
        "Nom\tPrénom\tNé le\nRoy\tZoé\t02/03/2015\nPons\tNoé\t04/05/2015",
    ],
    ids=["school", "one name", "bare", "workbook", "pasted"],
)
def test_a_class_list_gives_only_its_names(club, organiser, content):
    sent = {"names": content} if isinstance(content, str) else {"file": SimpleUploadedFile("classe.csv", content)}
    assert organiser.post(club.url("add_players"), sent).status_code == 302
    assert sorted(club.players.values_list("name", flat=True)) == ["Noé Pons", "Zoé Roy"]


def test_a_list_with_no_heading_for_its_names_is_refused(club, organiser):
    page = organiser.post(club.url("add_players"), {"file": SimpleUploadedFile("classe.csv", b"Roy;Lyon\nPons;Nice")})
    assert "Colonne des noms introuvable" in page.text and not club.players.exists()
