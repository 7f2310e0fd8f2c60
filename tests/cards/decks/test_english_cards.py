"""Editors give cards an English version, or leave it, and tables are dealt accordingly."""

import csv
import json

import pytest
from django.urls import reverse

from cards.decks import editions
from cards.decks.exchange.documents import read_document
from cards.decks.exchange.plan import make_plan
from cards.decks.languages import IN_ENGLISH
from cards.decks.services import create_deck, restore_card, save_card
from cards.models import Card, Change
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_line
from tests.cards.decks.deck_helpers import contents, decks_command, import_file, starter_deck
from tests.cast import account, signed_in

pytestmark = pytest.mark.django_db
DEFIS = """id;texte;texte_en;mots_a_placer;mots_a_placer_en;lignes;meme_tache
a;Un lac;;;;;
b;Un pré;A meadow;;;3;
c;Placez « lune »;Use “moon”;lune;moon;;
d;Placez « mer »;Use “sea”;mer;;;
e;Un ver;A worm;;;;non
"""


@pytest.fixture
def bring(tmp_path):
    def run(kind, content, name="Essai"):
        (tmp_path / "cartes.csv").write_text(content)
        import_file(kind, tmp_path / "cartes.csv", "--name", name)
        return Card.objects.filter(deck__name=name).first().deck

    return run


def remarks(kind, content):
    return [
        clean_line(step.remark)
        for step in make_plan(starter_deck(kind), read_document(kind, content.encode(), ".csv")).steps
    ]


def dealt(deck, language):
    frozen = editions.edition(editions.freeze_edition(decks={deck.kind: [deck.pk]}, language=language))
    return [editions.face(version).in_language("en") for version in frozen.versions[deck.kind]]


@pytest.mark.parametrize(("language", "uids"), [("fr", "abcde"), ("en", "bcde"), ("both", "bc")])
def test_a_table_is_dealt_the_cards_of_its_language(bring, language, uids):
    assert "".join(face.uid for face in dealt(bring("defi", DEFIS), language)) == uids


def test_the_english_version_has_its_own_words_and_the_cards_counts(bring):
    faces = dealt(bring("defi", DEFIS), "en")
    assert [face.constraints for face in faces] == [{"lines": 3}, {"words": ["moon"]}, {}, {}]


def test_a_forfeit_is_dealt_in_english_only_with_its_english_task(bring):
    rows = "texte;texte_en;effet;gage;gage_en\nUn;One;gage;riez.;\nDeux;Two;gage;riez.;laugh.\nTrois;Three;passer;;\n"
    deck = bring("surprise", rows)
    assert [(face.text, face.effect.get("task")) for face in dealt(deck, "en")] == [("Two", "laugh."), ("Three", None)]
    assert [card for card in deck.cards.order_by("pk") if card.english] == list(
        deck.cards.filter(IN_ENGLISH).order_by("pk")
    )
    assert remarks("surprise", rows) == ["Sans « gage_en », cette carte ne sera pas tirée en anglais.", "", ""]


@pytest.mark.parametrize(("kind", "key"), [("defi", "texte_en"), ("surprise", "texte_en"), ("image", "description_en")])
def test_exports_name_the_english_as_the_contract_does(kind, key, tmp_path):
    decks_command("export", "--deck", kind, tmp_path / "deck.json")
    exported = [card[key] for card in json.loads((tmp_path / "deck.json").read_text())["cards"]]
    assert exported == [card.text_en or card.description_en for card in starter_deck(kind).cards.order_by("pk")]
    assert all(exported)


@pytest.mark.parametrize("kind", ["image", "defi", "surprise"])
def test_a_file_without_the_english_columns_erases_nothing(kind, tmp_path):
    before, path = contents(starter_deck(kind)), tmp_path / "deck.csv"
    decks_command("export", "--deck", kind, path)
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    with path.open("w", newline="") as file:
        french = [name for name in rows[0] if not name.endswith("_en") and name != "meme_tache"]
        writer = csv.DictWriter(file, french, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(row | {"niveau": "3"} for row in rows)
    import_file(kind, path)
    assert contents(starter_deck(kind)) == [card | {"level": 3} for card in before]


def test_an_empty_cell_erases_the_english(bring):
    bring("defi", DEFIS)
    assert bring("defi", "id;texte;texte_en\nb;Un pré;\n").cards.get(uid="b").english == {}


def test_an_import_that_rewrites_the_french_alone_says_so():
    rows = "id;texte\nmains;Décrivez des pieds.\n"
    (remark,) = remarks("defi", rows)
    assert remark.startswith("Le français change, mais pas la version anglaise : relisez-la. D’ici là, la carte n’est")


def bilingual(deck):
    return "".join(face.uid for face in dealt(deck, "both"))


@pytest.mark.parametrize(
    ("old", "new", "uids"),
    [("Un pré", "Un bois", "c"), (";;;3;", ";;;4;", "c"), ("Un pré", "un  pré", "bc"), ("pré;A", "bois;My", "bc")],
)
def test_an_imported_french_task_waits_for_its_english_at_bilingual_tables(bring, old, new, uids):
    deck, rewritten = bring("defi", DEFIS), DEFIS.replace(old, new)
    assert bilingual(bring("defi", rewritten)) == uids
    assert make_plan(deck, read_document("defi", rewritten.encode(), ".csv")).changing == []
    assert bilingual(bring("defi", rewritten.replace("meadow", "wood"))) == "bc"


@pytest.mark.parametrize("route", ["cards:card", "admin:cards_deficard_change"])
def test_an_editor_who_rewrites_the_french_is_asked_to_confirm_the_english(bring, route):
    deck, editor = bring("defi", DEFIS), signed_in(account("edith", role="editor"))
    address = reverse(route, args=[deck.cards.get(uid="b").pk])
    form = {"text": "Un bois", "text_en": "A meadow", "same_task": "oui", "lines": "3", "is_active": "on"}
    assert "english_reread" not in editor.get(address).text
    assert "relisez-la" in editor.post(address, form, follow=True).text
    editor.post(address, form | {"level": "2"})
    assert (bilingual(deck), "Anglais à relire" in editor.get(deck.get_absolute_url()).text) == ("c", True)
    assert "english_reread" in editor.get(address).text
    editor.post(address, form | {"english_reread": "on"})
    assert bilingual(deck) == "bc"


def test_undoing_a_rewrite_deals_the_card_again(bring):
    deck = bring("defi", DEFIS)
    save_card(card=deck.cards.get(uid="b"), values={"text": "Un bois"})
    assert bilingual(deck) == "c"
    restore_card(change=Change.objects.latest("pk"))
    assert bilingual(deck) == "bc"


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (f"texte;texte_en\nUn;{'a' * 601}\n", "texte_en.*601 caractères"),
        ("texte;lignes;acrostiche_en\nUn;3;HELP\n", "acrostiche_en.*contredit"),
        ("texte;mots_a_placer_en;mots_interdits_en\nUn;cherries;cherry\n", "mots_interdits_en.*contredit"),
        ("texte;meme_tache\nUn;parfois\n", "meme_tache.*parfois"),
    ],
)
def test_a_fault_in_the_english_names_its_column(rows, told):
    with pytest.raises(Refusal, match=told):
        make_plan(starter_deck("defi"), read_document("defi", rows.encode(), ".csv")).check()


@pytest.mark.parametrize("route", ["cards:card", "admin:cards_deficard_change"])
def test_an_editor_fills_in_the_english_and_a_script_leaves_it(route):
    card = Card.objects.create(deck=create_deck(kind="defi", name="Essai"), text="Placez « lune ».")
    editor, address = signed_in(account("edith", role="editor")), reverse(route, args=[card.pk])
    french = {"text": card.text, "words": "lune", "is_active": "on"}
    english = {"text_en": "Use “moon”.", "words_en": "moon", "same_task": "non"}
    refused = editor.post(address, french | english | {"banned_letters_en": "o"})
    assert (refused.status_code, list(refused.context["form"].errors)) == (400, ["banned_letters_en"])
    assert '<p class="card-text" lang="en">Use “moon”.' in refused.text
    for form in (french | english, french | {"level": "2"}):
        assert editor.post(address, form).status_code == 302
        card.refresh_from_db()
        assert (card.text_en, card.constraints_en, card.same_task) == ("Use “moon”.", {"words": ["moon"]}, False)
    editor.post(address, french | {"text_en": ""})
    assert Card.objects.get(pk=card.pk).english == {}


def test_a_deck_counts_and_lists_its_cards_without_english(bring):
    deck, editor = bring("defi", DEFIS), signed_in(account("edith", role="editor"))
    page = editor.get(deck.get_absolute_url(), {"etat": "sans-anglais"})
    assert ([card.uid for card, *_ in page.context["rows"]], "4 en anglais" in page.text) == (["a"], True)


def test_the_history_brings_the_english_back():
    card = Card.objects.get(uid="sans-e")
    before = card.english
    save_card(card=card, values={"text_en": "No I.", "constraints_en": {"banned_letters": "i"}})
    assert restore_card(change=Change.objects.of(card).first()).english == before


@pytest.mark.parametrize("route", ["cards:card", "admin:cards_deficard_change"])
def test_an_editor_is_told_what_half_an_english_version_lacks(bring, route):
    deck, editor = bring("defi", DEFIS), signed_in(account("edith", role="editor"))
    address = reverse(route, args=[deck.cards.get(uid="b").pk])
    form = {"text": "Un bois", "text_en": "", "lines": "3", "is_active": "on"}
    assert "pas tirée en anglais" not in editor.post(address, form, follow=True).text
    told = editor.post(address, form | {"words_en": "wood"}, follow=True).text
    assert "Sans « Texte, en anglais », cette carte ne sera pas tirée" in " ".join(told.split())


def test_an_import_says_that_an_english_forfeit_lacks_its_text():
    rows = "texte;texte_en;effet;gage;gage_en\nUn;;gage;riez.;laugh.\n"
    assert remarks("surprise", rows) == ["Sans « texte_en », cette carte ne sera pas tirée en anglais."]
