import pytest
from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from cards.decks.constraint_checking import JUDGES, check
from cards.decks.constraint_wording import LABELS, refusal_sentence, reminder, short_label
from cards.decks.constraints import SHAPES, InvalidConstraint, as_typed, clean_constraints
from cards.decks.faces import Face
from tests.cards.decks.constraint_cases import CASES, ENGLISH_CASES


@pytest.mark.parametrize(("constraints", "text", "state", "note"), CASES)
def test_a_text_is_judged(constraints, text, state, note):
    [verdict] = check(constraints, text)
    assert (verdict.state, verdict.note) == (state, note)


@pytest.mark.parametrize(("constraints", "text", "state", "note"), ENGLISH_CASES)
def test_an_english_text_is_judged(constraints, text, state, note):
    [verdict] = check(constraints, text, "en")
    assert (verdict.state, verdict.note) == (state, note)


def test_every_constraint_has_cases_and_words():
    assert {each.name for constraints, text, *_ in CASES for each in check(constraints, text)} == set(JUDGES)
    assert set(LABELS) == set(SHAPES)
    assert len({short_label(name, "4", "") for name in JUDGES}) == len(JUDGES)


def test_each_word_to_place_is_checked_by_itself():
    checks = check({"words": ["lune", "radis"]}, "La lune")
    assert [(each.target, each.state) for each in checks] == [("lune", "met"), ("radis", "pending")]


def test_what_people_type_is_read():
    typed = {"words": " lune ;radis,\nlune, ", "max_words": "30.0", "lines": 4.0, "acrostic": " ", "initial": None}
    assert clean_constraints(typed) == {"words": ["lune", "radis"], "lines": 4, "max_words": 30}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"rime": "a"}, "La contrainte «\xa0rime\xa0» n’existe pas."),
        ({"lines": "quatre"}, "«\xa0Nombre de lignes\xa0» attend un nombre entier de 1 à 300."),
        ({"lines": 0}, "attend un nombre"),
        ({"lines": True}, "attend un nombre"),
        ({"max_words": 10**5000}, "attend un nombre"),
        ({"initial": "ab"}, "que des lettres\xa0: 1 au plus"),
        ({"acrostic": "R2D2"}, "que des lettres"),
        ({"words": "a,b,c,d,e,f,g,h,i"}, "de 1 à 8 mots"),
        ({"words": "lune, ?"}, "de 1 à 8 mots"),
        ({"ends_with": "\x00\ud800"}, "attend des mots"),
        ({"min_words": 9, "max_words": 8}, "«\xa0Mots au plus\xa0» contredit «\xa0Mots au moins\xa0»"),
        ({"acrostic": "chat", "lines": 5}, "contredit «\xa0Acrostiche\xa0»"),
        ({"banned_letters": "E", "words": "thé"}, "contredit «\xa0Mots à placer\xa0»"),
        ({"banned_words": "chat", "starts_with": "Les chats dorment"}, "contredit «\xa0Première phrase\xa0»"),
        ({"longest_word": 4, "words": "girafe"}, "contredit «\xa0Mots à placer\xa0»"),
        ({"max_words": 2, "ends_with": "Tout va bien"}, "contredit «\xa0Dernière phrase\xa0»"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nonsense_is_refused_with_its_reason(typed, said):
    with pytest.raises(InvalidConstraint) as refused:
        clean_constraints(typed)
    assert said in refusal_sentence(refused.value)


VALUES = st.one_of(st.text(), st.text("abé, ;", max_size=9), st.integers(-2, 400), st.floats(), st.lists(st.text()))


@given(st.dictionaries(st.sampled_from(list(SHAPES)), VALUES, max_size=2), st.text())
def test_anything_is_refused_or_survives_a_spreadsheet(typed, text):
    try:
        stored = clean_constraints(typed)
    except InvalidConstraint as error:
        assert str(LABELS[error.name]) in refusal_sentence(error)
    else:
        assert clean_constraints({name: as_typed(value) for name, value in stored.items()}) == stored
        assert all(short_label(each.name, each.target, text) for each in check(stored, text))


@given(st.text("aAéEœ cç\n’.", max_size=20))
def test_case_changes_no_verdict(text):
    for constraints, *_ in CASES:
        assert check(constraints, text.upper()) == check(constraints, text.lower())


def test_a_sentence_is_cut_short_only_when_the_card_spells_it_out():
    sentence = "Il était une fois un radis."
    assert short_label("starts_with", sentence, f"Commencez par « {sentence} »") == "début\xa0: «\xa0Il était une…\xa0»"
    assert short_label("starts_with", sentence, "Écrivez un conte.") == f"début\xa0: «\xa0{sentence}\xa0»"


def test_a_printed_card_recalls_what_its_text_leaves_out():
    assert reminder({"words": ["lune", "radis"], "lines": 4}, "Chantez la Lune.") == "placer «\xa0radis\xa0» · 4 lignes"


def test_the_list_is_right_without_a_script_and_escapes_its_words():
    face = Face("defi", constraints={"words": ["<b>lune"], "max_words": 1})
    page = render_to_string("workshop/_constraints.html", {"face": face, "text": "b lune", "field_id": "text"})
    assert 'data-target="&lt;b&gt;lune" data-state="met"' in page
    assert 'data-target="1" data-state="broken"' in page
    assert "<b>" not in page
    assert not render_to_string("workshop/_constraints.html", {"face": Face("image"), "text": ""}).strip()


def test_what_joins_a_list_is_no_part_of_it():
    assert clean_constraints({"banned_letters": "e et a"}) == {"banned_letters": "e, a"}
    assert clean_constraints({"words": "lune / radis, km/h"}) == {"words": ["lune", "radis", "km/h"]}
