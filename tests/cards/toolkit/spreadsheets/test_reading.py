import datetime
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets import limits, workbooks
from cards.toolkit.spreadsheets.reading import read_table
from cards.toolkit.spreadsheets.writing import write_csv, write_xlsx
from cards.toolkit.text import clean_text, is_blank

CLEAN = "texte;famille\nÉcrivez à l’été, en œuvre;Poème\nUn bœuf;Dîner\n"
EXPECTED = [("Écrivez à l’été, en œuvre", "Poème"), ("Un bœuf", "Dîner")]


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return read_table(content, columns={"texte": ["text"], "famille": []}, required=["texte"], **options)


def cells(content):
    return [(row["texte"], row["famille"]) for row in read(content).rows]


def workbook(*sheets):
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"F{number}")
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def zipped(name, content):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return output.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "mac_roman", "utf-16", "utf-16-le", "utf-32"])
def test_the_encoding_is_found(encoding):
    assert cells(CLEAN.encode(encoding)) == EXPECTED


def test_two_files_pasted_together_keep_their_own_encodings():
    assert cells("texte\nÉté\n".encode() + "Noël\n".encode("cp1252")) == [("Été", ""), ("Noël", "")]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(";", "\t"),
        CLEAN.replace(";", " ; "),
        CLEAN.replace("\n", ";;\n;;;\n"),
        CLEAN.replace("texte;famille", " TEXT ;Famille (au choix) :"),
        CLEAN.replace("Un bœuf", "texte;famille\nUn bœuf"),
        CLEAN.replace("Un bœuf", '"Un bœuf" '),
        CLEAN.replace("Un", "U\0n"),
        "sep=;\n" + CLEAN,
        "Text\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        "Mes défis, classe de CM2\n\n" + CLEAN,
        'famille,texte\nPoème,"Écrivez à l’été, en œuvre"\nDîner,Un bœuf',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert cells(saved) == EXPECTED


def test_in_a_single_column_separators_and_quotes_are_text():
    content = 'texte\nUn, deux ; trois\n"Bonjour", dit-il\n"Deux\nlignes"\n'
    assert [text for text, _ in cells(content)] == ["Un, deux ; trois", '"Bonjour", dit-il', "Deux\nlignes"]


@pytest.mark.parametrize("content", ["Text\ntexte\nUn, texte, deux", "Text;\ntext;auteur\nUn, deux;Zoé"])
def test_neither_a_title_nor_a_row_is_taken_for_the_header(content):
    assert cells(content) == [(content.split("\n")[-1].removesuffix(";Zoé"), "")]


def test_rows_are_numbered_as_in_the_spreadsheet_and_unknown_columns_are_noted():
    table = read('Titre\ntexte;auteur\n"a\nb";x\n\nc;y')
    assert [row.number for row in table.rows] == [3, 5]
    assert table.notes == ["Ignoré en haut du document\xa0: «\xa0Titre\xa0».", "Colonnes ignorées\xa0: auteur."]


@pytest.mark.parametrize(
    ("content", "code", "row"),
    [
        (b"", "empty", None),
        (b"famille;niveau\na;1", "missing_column", None),
        (b'texte;famille\na;b\n"c;d\ne;f', "open_quote", 3),
        (b"texte,famille\nun, deux,b", "extra_cells", 2),
        (b"texte;Texte\na;b", "repeated_column", 1),
        (b"texte\n" + b"a" * 200_000, "too_big", 2),
        (b"\xd0\xcf\x11\xe0 an old workbook", "unreadable", None),
        (b"PK\x03\x04 cut short", "unreadable", None),
        (workbook([["texte"], ["#NAME?"]]), "formula", 2),
        (b"texte" + b"\n" * 2_000_000, "too_big", None),
        (b"a" * (limits.MOST_BYTES + 1), "too_big", None),
        (zipped("xl/workbook.xml", b" " * (limits.MOST_UNPACKED_BYTES + 1)), "too_big", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_place(content, code, row):
    with pytest.raises(Refusal) as refusal:
        read(content)
    assert [(fault.code, fault.row) for fault in refusal.value.faults] == [(code, row)]


def test_the_row_limit_counts_only_filled_rows():
    assert len(read("texte\na\n\n\nb", most_rows=2).rows) == 2
    with pytest.raises(Refusal, match="2 lignes"):
        read("texte\na\nb\nc", most_rows=2)


def test_a_workbook_is_read_from_its_first_sheet_with_a_header():
    rows = [["Mes défis"], [], [None, "Texte", "Famille"], [None, 12.0, datetime.datetime(2024, 2, 1)], [None, "=a b"]]
    content = workbook([["Mode d’emploi"]], rows, [["texte"], ["autre"]])
    assert cells(content) == [("12", "2024-02-01"), ("=a b", "")]
    assert read(content).notes[-1] == "Seule la feuille «\xa0F1\xa0» a été lue."


def test_a_libreoffice_workbook_is_read():
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    document = f"""<office:document-content {spaces}><table:table table:name="F">
      <table:table-row><table:table-cell><text:p>texte</text:p></table:table-cell></table:table-row>
      <table:table-row table:number-rows-repeated="2">
        <table:table-cell table:number-columns-repeated="16384"/></table:table-row>
      <table:table-row><table:table-cell><text:p>Un<text:s/><text:span>chat</text:span></text:p><text:p>dort</text:p>
      </table:table-cell></table:table-row></table:table></office:document-content>"""
    assert [(row.number, row["texte"]) for row in read(zipped("content.xml", document)).rows] == [(4, "Un chat\ndort")]


texts = (
    (st.text("=+-@'\",; \t\nab") | st.text())
    .map(lambda text: clean_text(text).replace("\ufeff", "").strip())
    .filter(lambda text: not is_blank(text))
)


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@given(rows=st.lists(st.tuples(texts, texts), max_size=4))
def test_what_is_written_comes_back_unchanged(write, rows):
    assert cells(write(["texte", "famille"], rows)) == rows


@pytest.mark.parametrize("text", ["=1+1", "+33", "- Bonjour", "@tous"])
def test_text_is_never_written_as_a_formula(text):
    assert write_csv(["texte", "n"], [[text, -3]]).decode().splitlines()[1] == f'"\'{text}",-3'
    cell = load_workbook(io.BytesIO(write_xlsx(["texte"], [[text]]))).active["A2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (text, "s", True)


@given(st.binary(max_size=60), st.sampled_from([b"", b"texte;famille\n", b"\xff\xfe", b"PK\x03\x04"]))
def test_any_bytes_give_storable_text_or_a_refusal(noise, start):
    try:
        values = [value for row in cells(start + noise) for value in row]
    except Refusal as refusal:
        values = [str(refusal)]
    assert all(b"\0" not in value.encode() for value in values)


@pytest.mark.parametrize("shown", ["#NOM?", "#NOM\xa0?", "#NAME?", "#VALEUR!", "Err:509"])
def test_a_failed_formula_saved_as_csv_is_no_text(shown):
    with pytest.raises(Refusal, match="Ligne 3, colonne 1\xa0: le tableur y affiche l’erreur"):
        read(f"texte;famille\nUn;\n{shown};Dialogue\n")
    assert cells(write_csv(["texte"], [[shown]])) == [(shown, "")]


def test_a_failed_formula_in_an_ods_is_no_text():
    spaces = {"t": workbooks.TABLE, "x": workbooks.TEXT, "c": workbooks.CALC}
    declared = " ".join(f'xmlns:{name}="{space[1:-1]}"' for name, space in spaces.items())
    row = "<t:table-row><t:table-cell {}><x:p>{}</x:p></t:table-cell></t:table-row>"
    rows = row.format("", "texte") + row.format('c:value-type="error"', "#NOM ?")
    with pytest.raises(Refusal, match="Ligne 2, colonne 1\xa0: le tableur y affiche l’erreur #NOM"):
        read(zipped("content.xml", f"<t:table {declared}>{rows}</t:table>"))


def test_a_cell_that_reads_like_a_heading_does_not_hide_the_rows_above_it():
    with pytest.raises(Refusal, match="Colonne introuvable"):
        read("Un;Lettre\nDeux;Text\nTrois;Poème\n")


def test_what_stands_above_the_header_is_reported():
    assert read("Mes défis;\n;\n" + CLEAN).notes == ["Ignoré en haut du document\xa0: «\xa0Mes défis\xa0»."]


def test_the_header_under_a_title_that_reads_like_it_is_no_row():
    table = read_table("Défis\n\nConsigne\nUn\n".encode(), columns={"texte": ["défis", "consigne"]}, required=["texte"])
    assert [row["texte"] for row in table.rows] == ["Un"]


def test_a_second_spelling_of_a_column_is_reported_as_left_aside():
    table = read("text;texte\nOne;Un\n")
    assert ([row["texte"] for row in table.rows], table.notes) == (["Un"], ["Colonnes ignorées\xa0: text."])


def ods(inside):
    spaces = {"t": workbooks.TABLE, "x": workbooks.TEXT, "s": workbooks.STYLE}
    declared = " ".join(f'xmlns:{name}="{space[1:-1]}"' for name, space in spaces.items())
    return zipped("content.xml", f"<document {declared}>{inside}</document>")


def ods_sheet(text, style="", times=1):
    row = '<t:table-row t:number-rows-repeated="{}"><t:table-cell><x:p>{}</x:p></t:table-cell></t:table-row>'
    return f'<t:table t:style-name="{style}">{row.format(1, "texte")}{row.format(times, text)}</t:table>'


def test_a_hidden_sheet_of_an_ods_is_not_read():
    style = '<s:style s:name="{}"><s:table-properties t:display="{}"/></s:style>'
    styles = style.format("ta1", "true") + style.format("ta2", "false")
    table = read(ods(styles + ods_sheet("Brouillon", "ta2") + ods_sheet("Au propre", "ta1")))
    assert ([row["texte"] for row in table.rows], table.notes) == (["Au propre"], [])


@pytest.mark.parametrize("inside", ["<a/>" * 2_000_001, ods_sheet("a" * 2_000_000, times=99)], ids=["cells", "text"])
def test_a_small_workbook_that_stands_for_a_huge_one_is_refused(inside):
    with pytest.raises(Refusal, match="trop rempli"):
        read(ods(inside))
