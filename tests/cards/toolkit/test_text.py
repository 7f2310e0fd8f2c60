import unicodedata

import pytest
from django.template import Context, Template
from hypothesis import given
from hypothesis import strategies as st

from cards.toolkit.text import PILE_OF_MARKS, clean_text, curly_apostrophes, fold, french_spacing, is_blank, normalized

ANY_TEXT = st.text(st.characters(codec=None) | st.sampled_from("\r\n\x00\ud800 ;:!?«»"))


@given(ANY_TEXT)
def test_clean_text_can_always_be_stored(text):
    cleaned = clean_text(text)
    assert b"\x00" not in cleaned.encode()
    assert "\r" not in cleaned
    assert clean_text(cleaned) == cleaned


@given(ANY_TEXT)
def test_french_spacing_changes_only_spaces(text):
    assert "".join(french_spacing(text).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Quoi ?! Non; si: «oui»", "Quoi\u202f?! Non\u202f; si\u00a0: «\u00a0oui\u00a0»"),
        ("À 12:30, http://a.example/?b ;-)", "À 12:30, http://a.example/?b ;-)"),
    ],
)
def test_french_spacing(typed, shown):
    assert french_spacing(typed) == shown


def test_folding_ignores_case_accents_and_ligatures():
    assert fold("Œuvre d’ÉTÉ") == "oeuvre d'ete"


def test_invisible_characters_are_blank_but_an_emoji_is_not():
    assert [is_blank(text) for text in (" \u200b\n", "👩‍🚀")] == [True, False]


def test_only_an_apostrophe_inside_a_word_is_curled():
    assert curly_apostrophes("l'été 'seul'") == "l’été 'seul'"


# U+0F73 and U+FF9E are not combining marks, but decompose into some.
MARKS = "\u0301\u0316\u0323\u0344\u0f73\uff9e\u093e"
PILES = st.lists(st.text("aé\u1ec7\u1100\u1161 ", max_size=2) | st.text(MARKS, min_size=25, max_size=60)).map("".join)


@given(PILES, st.sampled_from(["NFC", "NFKC", "NFD", "NFKD"]))
def test_piles_of_marks_are_normalized_as_unicode_says(text, form):
    assert normalized(form, text) == unicodedata.normalize(form, text)


def test_every_character_that_decomposes_into_marks_counts_as_one():
    letters = map(chr, range(0x20000))
    marks = "".join(letter for letter in letters if unicodedata.combining(unicodedata.normalize("NFKD", letter)[0]))
    assert PILE_OF_MARKS.fullmatch(marks)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("« Oui » : pourquoi ?", "«\xa0Oui\xa0»\xa0: pourquoi\xa0?"), ("Yes: why not?", "Yes: why not?")],
)
def test_an_unsigned_text_of_unknown_language_breaks_no_line_before_its_punctuation(typed, shown):
    assert Template("{{ typed|french_spacing:'' }}").render(Context({"typed": typed})) == shown
