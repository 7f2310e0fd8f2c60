import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cards.decks.services import create_deck, make_default, send_cards
from cards.models import Card, Deck
from tests.cards.decks.deck_helpers import starter_deck, upload
from tests.cards.decks.sample_pictures import phone_photo
from tests.games.livre_dor.samples import write_entry


@pytest.fixture
def deck(db):
    deck = create_deck(kind="defi", name="Essai")
    for text, family, level in [("L’Été du bœuf", "Lettre", 1), ("Un hiver", "Lettre", 2), ("100 % faux", "Poème", 3)]:
        Card.objects.create(deck=deck, text=text, family=family, level=level, times_drawn=level % 3)
    return deck


def listed(client, deck, **query):
    return [card.text for card, *_ in client.get(deck.get_absolute_url(), query).context["rows"]]


def act(client, deck, action, **data):
    return client.post(reverse("cards:bulk", args=[deck.pk]), {"action": action, **data})


def add(client, deck, **data):
    return client.post(reverse("cards:new_card", args=[deck.pk]), {"is_active": "on", **data})


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        ({"q": "BOEUF l'ete"}, ["L’Été du bœuf"]),
        ({"q": "%\0"}, ["100 % faux"]),
        ({"famille": "Lettre", "niveau": "2"}, ["Un hiver"]),
        ({"etat": "inedite"}, ["100 % faux"]),
        ({"tri": "tirages", "niveau": "9" * 30, "page": "x"}, ["Un hiver", "L’Été du bœuf", "100 % faux"]),
    ],
)
def test_search_filters_and_sorting(editor, deck, query, texts):
    assert listed(editor, deck, **query) == texts


def test_each_card_shows_its_draws_and_its_texts_in_the_livre_dor(editor, deck):
    for _ in range(7):
        write_entry(prompt=deck.cards.get(level=2))
    page = editor.get(deck.get_absolute_url()).text
    assert "2 tirages" in page
    assert "7 au livre d’or" in page
    assert listed(editor, deck, tri="livre-dor")[0] == "Un hiver"


@pytest.mark.parametrize("kind", ["image", "defi", "surprise"])
def test_lists_take_as_many_queries_for_one_card_as_for_a_hundred(editor, kind):
    deck, cards = create_deck(kind=kind, name="Essai"), starter_deck(kind).cards.all()
    counts = []
    for chosen in (cards.filter(pk=cards[0].pk), cards):
        send_cards(cards=chosen, deck=deck, move=False)
        with CaptureQueriesContext(connection) as queries:
            for url in (deck.get_absolute_url(), reverse("admin:cards_deck_changelist")):
                assert editor.get(url).status_code == 200
        counts.append(len(queries))
        create_deck(kind=kind, name=f"Autre {len(counts)}")
    assert counts[0] == counts[1]


def test_bulk_actions_touch_only_the_selection(editor, deck):
    elsewhere = starter_deck("defi").cards.first()
    act(editor, deck, "deactivate", cards=[deck.cards.get(level=3).pk, elsewhere.pk, "9" * 30, "²"])
    assert [card.text for card in Card.objects.filter(is_active=False)] == ["100 % faux"]
    act(editor, deck, "family", value="Saisons", everything="on", query="famille=Lettre")
    assert listed(editor, deck, q="saisons") == ["Un hiver", "L’Été du bœuf"]
    act(editor, deck, "level:2", everything="on")
    assert {card.level for card in deck.cards.all()} == {2}


def test_copying_skips_twins_and_moving_keeps_a_cards_counts(editor, deck):
    other = create_deck(kind="defi", name="Autre")
    Card.objects.create(deck=other, text="Autre chose", uid=deck.cards.get(level=2).uid)
    act(editor, deck, f"copy:{other.pk}", cards=[deck.cards.get(level=1).pk])
    act(editor, deck, f"move:{other.pk}", everything="on")
    assert listed(editor, deck) == ["L’Été du bœuf"]
    assert (other.cards.count(), other.cards.get(text="Un hiver").times_drawn) == (4, 2)
    act(editor, deck, f"move:{starter_deck('image').pk}", everything="on")
    assert deck.cards.count() == 1


def test_deleting_asks_first(editor, deck):
    assert "Supprimer 3 cartes" in act(editor, deck, "delete", everything="on").text
    assert deck.cards.count() == 3
    act(editor, deck, "delete", everything="on", confirmed="")
    assert deck.cards.count() == 0


def test_a_surprise_keeps_only_the_parameters_of_its_effect(editor):
    add(editor, starter_deck("surprise"), text="Essai", effect="reculer", steps="2", street="adieux", task="Chantez")
    assert Card.objects.get(text="Essai").effect == {"kind": "back", "steps": 2}


@pytest.mark.parametrize(
    ("kind", "data", "field"),
    [
        ("surprise", {"effect": "avancer", "steps": "-2"}, "steps"),
        ("surprise", {"effect": "déplacer les autres", "steps": "0"}, "steps"),
        ("surprise", {"effect": "gage", "task": " "}, "task"),
        ("surprise", {"effect": "rue", "street": "nulle-part"}, "street"),
        ("surprise", {"effect": "voler"}, "effect"),
        ("defi", {"words": "lune", "banned_letters": "e"}, "banned_letters"),
        ("defi", {"family": "a\0"}, "family"),
    ],
)
def test_a_card_that_makes_no_sense_comes_back_with_its_text(editor, kind, data, field):
    answer = add(editor, starter_deck(kind), text="Mon beau texte", **data)
    assert (answer.status_code, list(answer.context["form"].errors)) == (400, [field])
    assert "Mon beau texte</textarea>" in answer.text


def test_a_deck_takes_no_card_twice(editor, deck):
    assert "contient déjà cette carte" in add(editor, deck, text="un  HIVER").text


def test_the_preview_states_the_effect(editor):
    answer = editor.post(reverse("cards:preview", args=["surprise"]), {"text": "<b>", "effect": "avancer", "steps": 3})
    assert "Avancez de 3 cases." in answer.text
    assert "&lt;b&gt;" in answer.text


def test_a_photo_survives_an_error_in_its_form(editor):
    deck = create_deck(kind="image", name="Essai")
    form = add(editor, deck, picture=upload("a.heic", phone_photo("HEIF")), credit="Moi").context["form"]
    assert list(form.errors) == ["description"]
    add(editor, deck, kept_picture=form["kept_picture"].value(), credit="Moi", description="Du rouge")
    card = deck.cards.get()
    editor.post(card.get_absolute_url(), {"credit": "Moi", "description": "Du rouge sur du bleu"})
    assert list(deck.cards.values_list("picture", "description")) == [(card.picture_id, "Du rouge sur du bleu")]


def test_the_default_deck_can_be_replaced_but_not_deleted(editor, deck):
    starter = starter_deck("defi")
    deleting = {"action": "delete", "confirmed": "on"}
    assert editor.post(reverse("cards:deck_settings", args=[starter.pk]), deleting).status_code == 409
    editor.post(reverse("admin:cards_deck_delete", args=[starter.pk]), {"post": "yes"})
    assert Deck.objects.filter(pk=starter.pk).exists()
    editor.post(reverse("cards:deck_settings", args=[deck.pk]), {"action": "default"})
    editor.post(reverse("cards:deck_settings", args=[starter.pk]), deleting)
    assert list(Deck.objects.filter(kind="defi").values_list("name", "is_default")) == [("Essai", True)]


def test_a_new_deck_opens_at_once_and_needs_a_name_of_its_own(editor):
    data = {"kind": "defi", "name": "Noël", "_save": ""}
    assert "encore vide" in editor.post(reverse("admin:cards_deck_add"), data, follow=True).text
    assert "s’appelle déjà" in editor.post(reverse("admin:cards_deck_add"), data | {"name": "NOEL"}).text


def test_cards_that_differ_by_an_accent_are_two_cards(editor, deck):
    texts = ["Parlez de pêche", "Parlez de péché", "PARLEZ DE PÊCHE", "Écrivez", "Ecrivez"]
    assert [add(editor, deck, text=text).status_code for text in texts] == [302, 302, 400, 302, 400]


def test_the_whole_deck_can_be_selected_but_for_some_cards(editor, deck):
    act(editor, deck, "deactivate", everything="on", **{"except": f"{deck.cards.get(level=2).pk},x"})
    assert [card.text for card in deck.cards.filter(is_active=True)] == ["Un hiver"]


def test_a_card_added_after_the_question_is_not_deleted_with_the_others(editor, deck):
    seen = dict(act(editor, deck, "delete", everything="on").context["sent"])["seen"]
    add(editor, deck, text="Toute neuve")
    assert "Supprimer 4 cartes" in act(editor, deck, "delete", everything="on", confirmed="", seen=seen).text
    assert deck.cards.count() == 4


@pytest.mark.parametrize("verb", ["deactivate", "delete", "move"])
def test_taking_the_last_card_out_of_a_default_deck_asks_first_then_warns(editor, deck, verb):
    make_default(deck=deck)
    action = f"move:{starter_deck('defi').pk}" if verb == "move" else verb
    easy = deck.cards.get(level=1).pk
    assert "n’aura plus de carte facile" in act(editor, deck, action, cards=[easy], warn="").text
    assert "n’aura plus aucune carte" in act(editor, deck, action, everything="on", warn="").text
    assert "n’a plus aucune carte" not in editor.get(deck.get_absolute_url()).text
    act(editor, deck, action, everything="on", warn="", confirmed="")
    for address in (deck.get_absolute_url(), reverse("admin:index")):
        assert "n’a plus aucune carte en jeu" in editor.get(address).text


def test_a_deck_says_what_its_deletion_takes(editor, deck):
    assert "disparaîtra avec ses 3 cartes" in editor.get(reverse("cards:deck_settings", args=[deck.pk])).text
