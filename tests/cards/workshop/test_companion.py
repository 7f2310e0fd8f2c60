from itertools import pairwise

import pytest
from django.conf import settings
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from cards.boards.starter_town import STARTER_TOWN
from cards.boards.wording import ENGLISH_STREETS
from cards.models import Board, Card, Deck
from cards.workshop.shuffling import nth_draw

pytestmark = pytest.mark.django_db


def visit(client, **query):
    response = client.get(reverse("workshop:companion"), query)
    assert response.status_code == 200
    return response.context["companion"]


def draws(client, pile, times, **state):
    for _ in range(times):
        companion = visit(client, **state, tirer=pile)
        state = companion.state
        yield companion.drawn


def small_deck(size, **fields):
    deck = Deck.objects.create(kind="defi", name="CM2", **fields)
    Card.objects.bulk_create(Card(deck=deck, text=f"Défi {n}", level=n % 3 + 1) for n in range(size))
    return deck


@given(st.integers(2, 9), st.text(max_size=5))
def test_a_pile_is_drawn_whole_before_any_repeat_and_never_twice_in_a_row(size, seed):
    pile = list(range(size))
    drawn = [nth_draw(pile, seed, number) for number in range(1, 5 * size + 1)]
    assert all(sorted(drawn[start : start + size]) == pile for start in range(0, len(drawn), size))
    assert all(first != second for first, second in pairwise(drawn))


def test_neither_pictures_nor_streets_repeat(client):
    names = {street.name for street in STARTER_TOWN.streets}
    drawn = list(draws(client, "image", len(names)))
    assert {each.street for each in drawn} == names
    assert len({each.face.uid for each in drawn}) == len(names)


def test_a_reload_shows_the_same_card_and_a_new_visit_another_shuffle(client):
    state = visit(client).state
    assert visit(client, **state, tirer="defi").drawn == visit(client, **state, tirer="defi").drawn
    assert len({visit(client, tirer="defi").drawn.face.uid for _ in range(6)}) > 1


def test_another_street_keeps_the_picture(client):
    first = visit(client, tirer="image")
    second = visit(client, **first.state, tirer="rue")
    assert second.drawn.face == first.drawn.face
    assert second.drawn.street != first.drawn.street


def test_the_chosen_deck_and_level_hold_from_draw_to_draw(client):
    deck = small_deck(9)
    deck.cards.filter(text="Défi 6").update(is_active=False)
    drawn = draws(client, "defi", 6, **{"paquet-defi": deck.pk, "niveau": 1})
    assert {each.face.text for each in drawn} == {"Défi 0", "Défi 3"}


def test_an_unlisted_deck_is_never_drawn_from(client):
    deck = small_deck(3, listed=False)
    assert visit(client, tirer="defi", **{"paquet-defi": deck.pk}).drawn.face.uid not in deck.cards.values_list(
        "uid", flat=True
    )
    assert "CM2" not in client.get(reverse("workshop:companion")).text


def test_a_surprise_states_its_effect(client):
    Card.objects.filter(deck__kind="surprise").exclude(uid="sieste").delete()
    assert "Allée des Songes" in visit(client, tirer="surprise").drawn.effect


@pytest.mark.parametrize("junk", ["", "-1", "²", "\x00", "9" * 5000, "999999999"], ids=lambda junk: repr(junk[:9]))
def test_a_damaged_link_still_draws(client, junk):
    names = ["graine", "image", "rue", "niveau", "plateau", "paquet-image"]
    assert visit(client, tirer="image", **dict.fromkeys(names, junk)).drawn.street


def test_an_emptied_site_still_has_its_hourglass(client):
    Deck.objects.all().delete()
    Board.objects.all().delete()
    page = client.get(reverse("workshop:companion"), {"tirer": "image"}).text
    assert "Aucune carte" in page
    assert 'id="hourglass"' in page


@pytest.mark.parametrize(("english", "shown"), [("A lake?", 'lang="en">A lake?'), ("", 'lang="fr">Défi 0')])
def test_in_english_a_card_shows_its_english_version_if_it_has_one(client, english, shown):
    deck = small_deck(1)
    deck.cards.update(text_en=english)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    assert shown in client.get(reverse("workshop:companion"), {"paquet-defi": deck.pk, "tirer": "defi"}).text
    assert visit(client, tirer="image").drawn.street in ENGLISH_STREETS.values()
