"""The worked grids and bad input, through the page, the command and the API."""

import io
import json
import re

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import translation
from django.utils.html import escape
from hypothesis import given, settings

from cards.buildings.models import Building
from cards.toolkit.refusals import Refusal
from scoring import notation
from scoring.notation import fault_wording
from scoring.presentation import presenting
from scoring.rules.faults import Code, Fault
from scoring.rules.scorer import score_table
from tests.scoring.grids import CASES, EXPECTED, FORTY_ONE, REFUSED, SCORED, grids, text_of

pytestmark = pytest.mark.django_db
PAGE = "/score/grille/"


def api(client, body, **headers):
    return client.post("/api/v1/score/", json.dumps(body), content_type="application/json", headers=headers)


def command(*words):
    call_command("score", *map(str, words), stdout=(output := io.StringIO()))
    return output.getvalue()


def upload(client, content, **fields):
    return client.post(PAGE, {"file": SimpleUploadedFile("grille.txt", content), **fields})


def shown(response):
    found = re.findall(r'data-line="(\w+)".*?class="number">(.+?)<', response.text, re.DOTALL)
    return {line: int(points.replace("−", "-")) for line, points in found}


def in_the_form(response):
    return re.search(r"<textarea.*?>\n(.*)</textarea>", response.text, re.DOTALL)[1]


@pytest.mark.parametrize("name", SCORED)
def test_a_worked_grid_scores_the_same_every_way(client, name):
    text = (CASES / name).read_text()
    answer = api(client, {"grid": text}).json()
    assert {line: answer[line] for line in EXPECTED[name]} == EXPECTED[name]
    assert json.loads(command(CASES / name, "--json")) == answer
    assert shown(client.post(PAGE, {"grid": text})) == EXPECTED[name]
    assert shown(upload(client, (CASES / name).read_bytes())) == EXPECTED[name]


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_grid_gets_every_fault_every_way(client, name):
    text = (CASES / name).read_text()
    response = api(client, {"grid": text})
    errors = response.json()["errors"]
    assert response.status_code == 400
    assert [(error["code"], error.get("row"), error.get("column")) for error in errors] == REFUSED[name]

    with pytest.raises(Refusal) as refusal:
        command(CASES / name)
    assert str(refusal.value).splitlines() == [error["message"] for error in errors]

    for page in (client.post(PAGE, {"grid": text}), upload(client, text.encode())):
        assert [fault.message for fault, _ in page.context["verdict"].faults] == str(refusal.value).splitlines()
        assert f"Ligne {errors[0]['row']}, colonne {errors[0]['column']}" in page.text
        assert (in_the_form(page), shown(page)) == (escape(text), {})


def test_the_command_reads_standard_input_and_refuses_without_a_traceback(new_site):
    def run(text):
        return new_site().run("score", "-", typed=text)

    assert re.search(r"^Total +41$", run(FORTY_ONE).stdout, re.MULTILINE)
    refused = run((CASES / "refused-short-row.txt").read_text())
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr == "Ligne 3, colonne 8\xa0: cette ligne a 7 cases au lieu de 8.\n"


def test_the_command_names_a_missing_file(tmp_path):
    with pytest.raises(Refusal, match=r"Impossible de lire .*absente"):
        command(tmp_path / "absente")


def test_the_api_explains_each_point_in_either_language(client):
    text = (CASES / "six-and-seven.txt").read_text()
    answer = api(client, {"grid": text}).json()
    assert answer["explanation"] == [
        {
            "line": "segments",
            "rule": "segment",
            "points": 3,
            "message": "Segment d’asphalte de 7 cases",
            "cells": [[8, column] for column in range(1, 8)],
        }
    ]
    assert [miss["message"] for miss in answer["near_misses"]] == ["Segment d’herbe de 6 cases\xa0: il en faut 7"]
    english = api(client, {"grid": text}, accept_language="en").json()
    assert english["explanation"][0]["message"] == "Segment of asphalt, 7 cells"


def test_a_card_is_named_only_if_the_site_lists_it(client):
    grid = {"grid": text_of("H1 H1", "1 = pigeonnier violet")}
    assert "non officiel" in api(client, grid).json()["explanation"][0]["message"]
    Building.objects.filter(name="Pigeonnier").update(listed=False)
    (error,) = api(client, grid).json()["errors"]
    assert "Donnez ses points\xa0: «\xa01 = 4\xa0»" in error["message"]


@pytest.mark.parametrize("body", [[], "F", None, {}, {"grid": 7}, {"grid": ""}, {"grid": "F\x00 \ud800 %s {x}"}])
def test_the_api_refuses_what_is_not_a_grid(client, body):
    response = api(client, body)
    assert response.status_code == 400
    assert response.json()["errors"][0]["message"]


def test_a_grid_over_64_kb_is_refused(client):
    fits = FORTY_ONE + "#" * (notation.MAX_BYTES - len(FORTY_ONE))
    assert api(client, {"grid": fits}).json()["total"] == 41
    for text in (fits + "#", fits * 8):
        assert [error["code"] for error in api(client, {"grid": text}).json()["errors"]] == ["too_large"]
    page = upload(client, fits.encode() + b"#", grid="F D")
    assert "dépasse 64 Ko" in page.text
    assert in_the_form(page) == "F D"


def test_a_flood_of_faults_is_cut_short(client):
    errors = api(client, {"grid": "??\n" * 5000}).json()["errors"]
    assert (len(errors), errors[-1]["code"]) == (201, "more")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "mac-roman", "utf-16", "utf-16-le"])
def test_a_file_is_read_whatever_its_encoding(client, encoding):
    text = text_of("H1 H1\nH1", "1 = Four à pain violet")
    assert shown(upload(client, text.encode(encoding))) == shown(client.post(PAGE, {"grid": text})) != {}


def test_a_workbook_is_read_and_its_title_skipped_with_a_notice(client):
    workbook = openpyxl.Workbook()
    for line in ["Finale", "", *FORTY_ONE.splitlines()]:
        workbook.active.append([None, *(int(word) if word.isdigit() else word for word in line.split())])
    workbook.save(content := io.BytesIO())
    page = upload(client, content.getvalue())
    assert shown(page)["total"] == 41
    assert "au-dessus de la grille est ignoré" in page.text


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\x00\x00", b"PK\x03\x04 broken", b"\xff\xfeF"])
def test_a_file_that_is_not_a_grid_is_named_as_such(client, content):
    assert "Ce fichier n’est pas lisible" in upload(client, content).text


def test_what_is_typed_stays_text(client):
    text = "</textarea><b>gras</b>\n" + text_of("<i>")
    page = client.post(PAGE, {"grid": text})
    assert "<b>gras" not in page.text
    assert "<i>" not in page.text
    assert in_the_form(page) == escape(text)


def test_a_half_painted_grid_has_a_running_total(client):
    text = "H H H H H H H .\n" + ". . . . . . . .\n" * 7
    answer = client.post(f"{PAGE}verdict/", {"grid": text}).json()
    assert (answer["total"], answer["faults"]) == ("3", [])
    assert shown(client.post(PAGE, {"grid": text})) == {}


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_fault_has_its_words(language):
    with translation.override(language):
        worded = fault_wording.worded([Fault(code, 2, 3, building=7, number=5, text="Z") for code in Code])
    assert len({fault.message for fault in worded}) == len(Code)
    assert not any("%" in fault.message or "None" in fault.message for fault in worded)


@settings(max_examples=40)
@given(grids(), grids())
def test_every_point_has_its_words(grid, rival):
    explained = presenting.explanation(score_table([grid, rival], unseen=1)[0])
    remarks = explained["notices"] + [each for line in explained["lines"] for each in line["earned"] + line["missed"]]
    assert all(each["where"] and "%" not in each["text"] and "None" not in each["text"] for each in remarks)


def test_the_help_page_shows_the_site_s_cards_as_unofficial(client):
    assert re.search(r"Pigeonnier</strong>.*non officiel", client.get("/score/aide/").text)


def as_workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


def forty_one_cells():
    return [line.split(";") for line in (CASES / "spreadsheet.csv").read_text("utf-8-sig").splitlines()]


def test_a_grid_is_found_behind_a_cover_sheet(tmp_path):
    (path := tmp_path / "partie.xlsx").write_bytes(as_workbook([["Partie de mardi"]], forty_one_cells()))
    assert json.loads(command(path, "--json"))["total"] == 41


@pytest.mark.parametrize("save", [as_workbook, lambda rows: "\n".join(map(";".join, rows)).encode()])
def test_a_cell_left_empty_in_a_spreadsheet_is_named(tmp_path, save):
    rows = forty_one_cells()
    rows[2][4] = ""
    (path := tmp_path / "grille").write_bytes(save(rows))
    with pytest.raises(Refusal) as refusal:
        command(path)
    assert [(fault.code, fault.row, fault.column) for fault in refusal.value.faults] == [("empty_cell", 3, 5)]


def test_a_grid_copied_from_a_chat_keeps_its_score(client):
    assert api(client, {"grid": f"```text\n{(CASES / 'forty-one.txt').read_text()}```"}).json()["total"] == 41


def test_points_followed_by_words_are_not_taken_for_a_card(client):
    grid = (CASES / "forty-one.txt").read_text().replace("1 = 2", "1 = 2 (Observatoire)")
    assert [error["code"] for error in api(client, {"grid": grid}).json()["errors"]] == ["bad_points"]
