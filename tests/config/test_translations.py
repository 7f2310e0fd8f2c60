import re
from collections import defaultdict
from datetime import date

import pytest
from django.utils import translation
from django.utils.formats import date_format

from config.translations.compiling import LOCALE
from config.translations.extracting import phrases_by_catalogue, translations_in

CATALOGUES = {path.stem: translations_in(path) for path in LOCALE.glob("en/*.po")}


def forms(words):
    return [words] if isinstance(words, str) else words


def test_every_message_is_translated_and_no_translation_is_left_over():
    for name, phrases in phrases_by_catalogue().items():
        assert set(phrases) == set(CATALOGUES.get(name, ())), f"Run: python -m config.translations {name}"


@pytest.mark.parametrize("name", sorted(CATALOGUES))
def test_a_translation_uses_only_its_messages_placeholders(name):
    placeholders = re.compile(r"%\(\w+\)[a-z]|%[sd]|\{\w*\}")
    for phrase, english in CATALOGUES[name].items():
        french, translated = (set(placeholders.findall(" ".join(forms(words)))) for words in (phrase.id, english))
        assert translated == french, phrase.id


def test_a_message_has_one_translation_across_catalogues():
    found = defaultdict(set)
    for catalogue in CATALOGUES.values():
        for phrase, english in catalogue.items():
            found[forms(phrase.id)[0], phrase.context].add(forms(english)[0])
    assert {french: english for french, english in found.items() if len(english) > 1} == {}


def test_zero_is_singular_in_french_and_plural_in_english():
    squares = {}
    for language in ("fr", "en"):
        with translation.override(language):
            squares[language] = translation.ngettext("%(count)d case", "%(count)d cases", 0) % {"count": 0}
    assert squares == {"fr": "0 case", "en": "0 squares"}


def test_french_punctuation_stays_on_its_words_line():
    with translation.override("fr"):
        assert translation.gettext("Qui commence ?") == "Qui commence\xa0?"
        unknown = translation.gettext("Aucune table ne porte le code « %(code)s ».")
    assert unknown == "Aucune table ne porte le code «\xa0%(code)s\xa0»."


@pytest.mark.parametrize("count", [2, 1_000_000])
def test_so_does_a_plurals(count):
    with translation.override("fr"):
        question = translation.ngettext("Supprimer %(count)d carte ?", "Supprimer %(count)d cartes ?", count)
    assert question == "Supprimer %(count)d cartes\xa0?"


def test_english_dates_put_the_day_first():
    with translation.override("en"):
        assert date_format(date(2026, 12, 1)) == "1 December 2026"
        assert date_format(date(2026, 12, 1), "SHORT_DATE_FORMAT") == "1 Dec 2026"


@pytest.mark.django_db
def test_the_site_is_french_until_english_is_asked_for(client):
    assert "Mes parties" in client.get("/", headers={"Accept-Language": "en"}).text
    assert "My games" in client.post("/langue/", {"language": "en", "next": "/"}, follow=True).text
