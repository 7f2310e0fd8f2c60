"""The DÉFI and SURPRISE decks of a fresh site."""

import re
from collections import Counter
from itertools import combinations

import pytest

from cards.boards.starter_town import STARTER_TOWN
from cards.decks.constraint_checking import check
from cards.decks.constraints import SHAPES, clean_constraints, holds, words_of
from cards.decks.effects import Effect, EffectKind
from cards.models import Card
from cards.starter.defis import DEFIS
from cards.starter.surprises import SURPRISES

EFFECTS = [Effect.from_json(card["effect"]) for card in SURPRISES.values()]


@pytest.mark.parametrize("kind", ["defi", "surprise"])
def test_a_fresh_site_has_110_valid_cards(db, kind):
    cards = Card.objects.filter(deck__kind=kind, deck__is_default=True)
    assert len(cards) == 110
    for card in cards:
        card.clean_fields()


def test_no_two_cards_share_half_their_words():
    words = {
        card["text"]: {word for word in words_of(card["text"]) if len(word) > 3}
        for card in (*DEFIS.values(), *SURPRISES.values())
    }
    assert len(words) == 220
    alike = [(a, b) for a, b in combinations(words, 2) if len(words[a] & words[b]) >= len(words[a] | words[b]) / 2]
    assert alike == []


def test_cards_are_typeset_in_french():
    texts = [card["text"] for card in (*DEFIS.values(), *SURPRISES.values())] + [effect.task for effect in EFFECTS]
    faulty = [text for text in texts if re.search(r"""['"]|\.\.\.|  |\w[?!:;»]""", text)]
    assert faulty + [text for text in texts if text.count("«") != text.count("»")] == []


def test_defis_cover_families_and_levels():
    families = Counter(card["family"] for card in DEFIS.values())
    levels = Counter(card["level"] for card in DEFIS.values())
    assert len(families) >= 10
    assert min(families.values()) >= 5
    assert set(levels) == {1, 2, 3}
    assert levels[1] >= 40


def test_defi_constraints_are_valid_and_all_used():
    for card in DEFIS.values():
        assert clean_constraints(card["constraints"]) == card["constraints"]
    assert {name for card in DEFIS.values() for name in card["constraints"]} == set(SHAPES)


def test_a_defi_spells_out_the_words_that_it_checks():
    for card in DEFIS.values():
        asked = [card["constraints"].get(name) for name in ("starts_with", "ends_with", "line_start", "line_end")]
        for phrase in filter(None, [*asked, *card["constraints"].get("words", ())]):
            assert holds(card["text"], phrase), card["text"]


@pytest.mark.parametrize(
    ("uid", "text"),
    [
        ("sans-e", "Un loup avait faim. Pas un mouton, pas un lapin : il avala son slip."),
        ("sans-o", "Pluie, ma belle, viens vite laver les tuiles et les salades."),
        ("tout-en-p", "Papi part pêcher, perd patience, puis plonge pour poursuivre un petit poisson."),
        ("mots-courts", "Mon fils aura mon lit, mon chat aura mon or. Et vous ? Rien du tout."),
        (
            "boule-de-neige",
            "Moi ?\nPas vu.\nUn chat, peut-être.\nOu un gros tigre.\nIl avait même un casque.\n" + "Oui " * 6,
        ),
        ("acrostiche-aide", "Ah, quel séjour !\nIci tout est parfait.\nDes gardes charmants.\nEt quelle cave !"),
    ],
)
def test_the_strictest_defis_can_be_met(uid, text):
    assert {each.state for each in check(DEFIS[uid]["constraints"], text)} == {"met"}


def test_surprises_use_every_effect_and_few_upheavals():
    kinds = Counter(effect.kind for effect in EFFECTS)
    assert set(kinds) == set(EffectKind)
    assert kinds["swap"] <= 4
    assert kinds["go_to_impasse"] <= 3
    assert kinds["go_to_street"] <= 6
    assert [effect.as_json() for effect in EFFECTS] == [card["effect"] for card in SURPRISES.values()]


def test_no_surprise_sends_a_pawn_to_the_last_third_of_the_board():
    distance = STARTER_TOWN.distance_to_bar
    for street in {effect.street for effect in EFFECTS} - {""}:
        assert distance[STARTER_TOWN.entrance(street)] > distance[STARTER_TOWN.start] / 3


def test_a_surprise_leaves_its_effect_to_the_generated_sentence():
    stating = re.compile(r"\b(avancez|reculez|cases?|relancez|passez votre|gage|pion)\b", re.IGNORECASE)
    assert [card["text"] for card in SURPRISES.values() if stating.search(card["text"])] == []
