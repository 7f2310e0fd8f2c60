import unicodedata

from django.template.loader import render_to_string

from cards.toolkit.fonts import missing_characters
from tests.cards.toolkit.font_survey import drawn_among


def test_only_what_would_be_a_box_is_named():
    assert missing_characters("Zoé Œ Дима Ἑλένη Nguyễn\n👩‍🚀 ❤️ 🇫🇷 «\u202f»", "王明", "明 ก") == ["王", "明", "ก"]


def test_the_list_agrees_with_typst():
    letters = [letter for letter in map(chr, range(33, 0x20000, 61)) if unicodedata.category(letter)[0] in "LNPS"]
    assert set(missing_characters(*letters)) == set(letters) - set(drawn_among(letters))


def test_the_warning_shows_only_when_a_character_is_missing():
    shown = [render_to_string("site/missing_characters.html", {"characters": found}) for found in (["王", "明"], [])]
    assert "王 明" in shown[0]
    assert not shown[1].strip()
