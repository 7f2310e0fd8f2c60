import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cards.starter.loading import load_starter_content
from cards.toolkit.text import clean_line, clean_text
from games.livre_dor.models import Entry
from games.livre_dor.search import index
from games.livre_dor.search.words import Query
from tests.games.livre_dor.people import url
from tests.games.livre_dor.samples import cards, write_entry

WRITER = "L’Écrivain a perdu son cœur à Noël 🐘"


def found(typed):
    return sorted(Entry.objects.filter(index.matching(Query.parse(typed))).values_list("body", flat=True))


@pytest.mark.parametrize(
    "typed",
    [
        "ecrivain",
        "ÉCRIVAIN",
        "écriv",
        "l'écrivain",
        "d’ecrivain",
        "coeur noel",
        "e\u0301crivain",
        "🐘",
        "zoe",
        '"perdu"',
    ],
)
def test_case_accents_and_elisions_do_not_matter(typed):
    write_entry(WRITER)
    write_entry("Un lapin", signature="Tom")
    assert found(typed) == [WRITER]


@pytest.mark.parametrize("typed", ["la", "vain", "ecrivain lapin", "ecrivain OR lapin", "*", "'", "words:lapin"])
def test_every_word_must_start_a_word_of_the_text(typed):
    write_entry(WRITER)
    write_entry("Un lapin")
    assert found(typed) == []


def test_the_prompt_the_street_and_the_title_are_searched():
    defi = cards("defi").first()
    write_entry("Oui", prompt=defi, street="Rue des Songes", title="Berceuse")
    assert [found(typed) for typed in (defi.text[:40], "songes", "berceuse")] == [["Oui"]] * 3


def test_matches_are_highlighted_and_markup_stays_text():
    write_entry("<b>Écrivains</b> & écrivain")
    page = Client().get(url("home"), {"q": "ecrivain"}).text
    assert "&lt;b&gt;<mark>Écrivains</mark>&lt;/b&gt; &amp; <mark>écrivain</mark>" in page


@pytest.mark.parametrize(
    "typed", ['"', "a'b\\", "NEAR(a b) AND NOT", "a:* & !b | (c", "\x00", "%_", "é" * 5000, "-- ;"]
)
def test_operators_are_harmless(typed):
    write_entry(WRITER)
    for page in (url("home"), url("notebook"), "/api/v1/livre-dor/"):
        assert Client().get(page, {"q": typed}).status_code == 200


TYPED = st.text("aeéÉœß1²½ǅİ中я🐘 '’\"*-:&\n\u0301", max_size=12) | st.text(max_size=12)


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(body=TYPED, typed=TYPED)
def test_the_index_agrees_with_the_plain_search(body, typed):
    entry = Entry.objects.first() or write_entry("…", signature="")
    entry.body = clean_text(body)
    entry.save()
    for words in (clean_line(typed), entry.body):
        assert bool(found(words)) == Query.parse(words).finds(entry.body)
    assert "".join(piece for piece, _hit in Query.parse(typed).pieces(body)) == body


def test_the_index_follows_bulk_loads_and_deletions():
    entry = write_entry(WRITER)
    Entry.objects.all().delete()
    assert found("ecrivain") == []
    Entry.objects.bulk_create([entry])
    assert found("ecrivain") == [WRITER]


@pytest.mark.django_db(transaction=True)
def test_the_index_survives_a_flush_and_a_migration_that_rebuilds_the_table():
    write_entry("Avant")
    call_command("flush", interactive=False)
    load_starter_content()
    write_entry(WRITER)
    assert found("avant") == []
    if connection.vendor == "sqlite":
        with connection.schema_editor() as editor:
            editor._remake_table(Entry)
        write_entry("Pendant")
        assert found("pendant") == []
        call_command("migrate", verbosity=0)
        assert found("pendant") == ["Pendant"]
    assert found("ecrivain") == [WRITER]
