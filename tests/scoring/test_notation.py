import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.buildings import rules
from scoring import notation
from scoring.rules.faults import Code
from scoring.rules.scorer import score
from tests.scoring.grids import CASES, EXPECTED, FORTY_ONE, REFUSED, STARTER_CARDS, card_of, grids, text_of

OVEN = card_of(rules.Fixed(points=7), name="Four à pain")


def faults(text):
    return [(fault.code, fault.row, fault.column) for fault in notation.read(text, notation.finder([OVEN])).faults]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" in EXPECTED[name]])
def test_refused_grids_name_every_fault_and_no_other(name):
    assert faults((CASES / name).read_text()) == REFUSED[name]
    assert len(REFUSED[name]) == len(EXPECTED[name]["refused"])


@pytest.mark.parametrize(
    ("corner", "lines", "expected"),
    [
        ("_ F?", [], [(Code.UNKNOWN_MARK, 1, 2)]),
        ("_ Foo", [], [(Code.REPEATED_MARK, 1, 2)]),
        ("_ F0", [], [(Code.BUILDING_NUMBER, 1, 2)]),
        ("_ F²", [], [(Code.UNKNOWN_MARK, 1, 2)]),
        ("_ F" + "9" * 5000, [], [(Code.UNKNOWN_MARK, 1, 2)]),
        ("S S\nS F", [], [(Code.PARTIAL_SOURCE, 1, 1)]),
        ("S S\nS Z", [], [(Code.UNKNOWN_TERRAIN, 2, 2)]),
        ("_ _ .", [], [(Code.PARTIAL_GAP, 1, 3)]),
        (". .@\n. .", [], [(Code.MARK_ON_GAP, 1, 2)]),
        ("H1 H1x", ["1 = 2"], [(Code.JUNK_ON_BUILDING, 1, 2)]),
        ("H1o H1", ["1 = 2"], [(Code.TOKEN_ON_BUILDING, 1, 1)]),
        ("Fo@", [], [(Code.INHABITANT_ON_TOKEN, 1, 1)]),
        ("F@@", [], [(Code.CROWD, 1, 1)]),
        ("S1 S1\nS S", ["1 = 2"], [(Code.BUILDING_ON_SOURCE, 1, 1)]),
        ("H1", ["1 = 2"], [(Code.BUILDING_SIZE, 1, 1)]),
        ("H1 H1 H1 H1 H1", ["1 = 2"], [(Code.BUILDING_SIZE, 1, 1)]),
        ("H1 _\n_ H1", ["1 = 2"], [(Code.BUILDING_SCATTERED, 1, 1)]),
        ("H1 Z1", ["1 = 2"], [(Code.UNKNOWN_TERRAIN, 1, 2)]),
        ("H1 H1", ["1 = 2", "1 = 3"], [(Code.REPEATED_LINE, 1, 1)]),
        ("H1 H1", ["1 = 2,5"], [(Code.BAD_POINTS, 1, 1)]),
        ("H1 H1", ["1 = " + "9" * 5000], [(Code.BAD_POINTS, 1, 1)]),
        ("H1 H1", ["1 ="], [(Code.BAD_POINTS, 1, 1)]),
        ("H1 H1", ["1 = Observatoire violet"], [(Code.UNKNOWN_CARD, 1, 1)]),
        ("H1 H1", ["1 = Four à pain"], [(Code.MISSING_SIDE, 1, 1)]),
        ("", ["F D F D F D F D"], [(Code.ROW_COUNT, 9, 1)]),
        ("", ["Merci pour la partie"], [(Code.UNREADABLE_LINE, None, None)]),
    ],
)
def test_a_fault_is_named_with_its_cell(corner, lines, expected):
    assert faults(text_of(corner, *lines)) == expected


def test_a_short_row_does_not_accuse_what_it_hides():
    assert faults(FORTY_ONE.replace("H*   H    S", "H*   S")) == [(Code.ROW_LENGTH, 4, 8)]


def test_nothing_and_too_much_are_refused():
    assert faults(" \n# rien\n") == [(Code.EMPTY, None, None)]
    assert faults(FORTY_ONE + "#" + "é" * 33_000) == [(Code.TOO_LARGE, None, None)]


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("1=4", 4),
        ("1 = −2", -2),
        ("1;=;4;;", 4),
        ('"1 = 4 points",,', 4),
        ("01 = 4,0", 4),
        ("1 = FOUR A PAIN Violette", 7),
    ],
)
def test_ways_to_write_a_building_line(line, points):
    assert score(notation.parse(text_of("H1 H1", line), notation.finder([OVEN]))).buildings == points


@pytest.mark.parametrize(
    "rewrite",
    [
        str.upper,
        str.lower,
        lambda text: "2024-03-09\n" + text.replace("1 = 2", "1 = 2  # la petite maison"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("   ", "\t"),
        lambda text: "Partie du 3 mars;;;\n\n" + text,
        lambda text: "sep=;\n" + "\n".join(";".join(f'"{word}"' for word in line.split()) for line in text.split("\n")),
    ],
)
def test_a_grid_as_people_save_it_reads_the_same(rewrite):
    assert notation.parse(rewrite(FORTY_ONE)) == notation.parse(FORTY_ONE)


@given(grids())
def test_printing_then_parsing_gives_the_grid_back(grid):
    assert notation.parse(notation.to_text(grid), notation.finder(STARTER_CARDS)) == grid


ANY_TEXT = st.text(st.characters() | st.sampled_from('FDAHES.*+o@x19=;,#" \n\t\x00\ud800'))


@given(ANY_TEXT)
def test_no_text_crashes_the_parser(text):
    reading = notation.read(text)
    assert reading.faults or len(reading.grid.cells) == 64
    score(reading.grid)


@given(st.lists(st.tuples(st.integers(0, len(FORTY_ONE)), st.integers(0, 6), ANY_TEXT), max_size=4))
def test_a_damaged_grid_is_refused_or_is_a_legal_grid(edits):
    text = FORTY_ONE
    for at, length, inserted in edits:
        text = text[:at] + inserted + text[at + length :]
    reading = notation.read(text)
    score(reading.grid)
    assert reading.faults or notation.parse(notation.to_text(reading.grid)) == reading.grid
