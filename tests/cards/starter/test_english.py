"""The English of the starter content, and how a site comes by it."""

import re
from collections import Counter

import pytest

from cards.boards.signs import FONT_SIZE, street_signs
from cards.boards.starter_town import ENGLISH_STREETS, STARTER_TOWN
from cards.boards.wording import town_in
from cards.decks.constraint_checking import check
from cards.decks.constraints import WORDED_CONSTRAINTS, clean_constraints, counts_of, holds, letters_of
from cards.decks.faces import ENGLISH_FAMILIES
from cards.decks.picture_store import store_picture
from cards.decks.selectors import matching
from cards.decks.services import create_deck, send_cards
from cards.models import Card, Picture, StarterItem
from cards.starter.art.deck import starter_images
from cards.starter.defis import DEFIS
from cards.starter.english import english_defis, english_images, english_surprises
from cards.starter.loading import load_starter_content
from cards.starter.surprises import SURPRISES
from games.writing import automata
from tests.cast import photo

ENGLISH = english_defis()
CONSTRAINTS = {uid: counts_of(DEFIS[uid]["constraints"]) | card["constraints_en"] for uid, card in ENGLISH.items()}
NUMBERS = {
    3: "three",
    4: "four",
    5: "five",
    6: "six",
    10: "ten",
    12: "twelve",
    15: "fifteen",
    20: "twenty",
    30: "thirty",
}
SOLUTIONS = {
    "sans-e": "A wolf sat howling all night long: not a lamb, not a rabbit, just a turnip.",
    "sans-a": "Officer, my kitten stole the first letter. I did see him go. Do bring it home soon.",
    "sans-o": "Dear Mrs Jones, may we borrow a cup of your lovely Darjeeling, please?",
    "tout-en-p": "Pirate Pete packs pork pies, pickles and plums; Polly’s pinched the pudding.",
    "mots-courts": "My son gets my bed. My cat gets my gold. And you? You don’t get a bean.",
    "six-mots": "Born. Swore. Stole. Sank. Parrot inherited.",
    "boule-de-neige": "Me?\nNo, Mum.\nA cat, maybe.\nOr a big tiger.\nIt had a hat on.\nIt got in by the roof.",
    "rimes-aille": "He made a dash,\nhe tripped on his sash,\nwent by in a flash,\nand then came the crash.",
    "bouts-rimes": "I lent my umbrella\nto a man in a cellar\nwho sold a kangaroo\nmy only shampoo.",
    "je-croyais": "I used to think cats were girls.\nI used to think clouds were solid.\nI used to think I knew.",
}


def solution(uid):
    """A text for a card that imposes only its ends, some words, an acrostic or a number of lines."""
    asked = CONSTRAINTS[uid]
    lines = [f"{letter}oh" for letter in asked.get("acrostic", "")] or ["oh"] * asked.get("lines", 1)
    return " ".join(
        [asked.get("starts_with", ""), "\n".join(lines), *asked.get("words", ()), asked.get("ends_with", "")]
    )


def test_every_card_street_and_family_has_its_english():
    assert list(ENGLISH) == list(DEFIS)
    assert list(english_surprises()) == list(SURPRISES)
    assert list(english_images()) == [image.key for image in starter_images()]
    assert {uid for uid, card in english_surprises().items() if card["task_en"]} == {
        uid for uid, card in SURPRISES.items() if "task" in card["effect"]
    }
    assert set(ENGLISH_FAMILIES) == {card["family"] for card in DEFIS.values()}
    assert list(ENGLISH_STREETS) == [street.name for street in STARTER_TOWN.streets]


def test_english_words_are_all_different_and_typeset_in_english():
    cards = [*ENGLISH.values(), *english_surprises().values(), *english_images().values()]
    words = [value for card in cards for value in card.values() if isinstance(value, str) and value]
    words += [text for texts in automata.TEXTS["en"] for text in texts]
    assert [text for text, count in Counter(words).items() if count > 1] == []
    assert [text for text in words if re.search(r"""['"«»éèà]|\.\.\.|  |\s[?!:;]""", text)] == []
    assert [text for text in words if text.count("“") != text.count("”")] == []


def test_automata_have_as_much_to_say_in_english():
    assert list(map(len, automata.TEXTS["en"])) == list(map(len, automata.TEXTS["fr"]))
    assert all("{street}" in text for text in automata.TEXTS["en"][0])


def test_english_street_names_fit_their_signs():
    signs = street_signs(town_in("en", STARTER_TOWN))
    assert {(sign.size, len(sign.lines)) for sign in signs.values()} == {(FONT_SIZE, 1)}


def test_english_constraints_are_well_formed_and_of_the_french_cards_sorts():
    for uid, card in ENGLISH.items():
        assert clean_constraints(CONSTRAINTS[uid], "en") == CONSTRAINTS[uid]
        assert set(card["constraints_en"]) == set(DEFIS[uid]["constraints"]) & set(WORDED_CONSTRAINTS), uid


def test_an_english_defi_states_each_constraint():
    for uid, card in ENGLISH.items():
        text, asked = card["text_en"], CONSTRAINTS[uid]
        phrases = [asked.get(name) for name in ("starts_with", "ends_with", "line_start", "line_end")]
        phrases += [*asked.get("words", ()), *asked.get("banned_words", ())]
        # The snowball's total follows from its lines.
        counts = [asked["lines"]] if uid == "boule-de-neige" else counts_of(asked).values()
        for phrase in filter(None, [*phrases, *(NUMBERS[count] for count in counts)]):
            assert holds(text, phrase, "en"), (uid, phrase)
        capitals = letters_of("".join(re.findall(r"\b[A-Z]+\b", text)))
        for letters in filter(None, map(asked.get, ("banned_letters", "initial", "acrostic"))):
            assert letters.lower() in capitals or (letters, capitals) == ("ABCDEF", "aabf"), uid


def test_every_english_defi_can_be_met():
    for uid, asked in CONSTRAINTS.items():
        assert [each for each in check(asked, SOLUTIONS.get(uid) or solution(uid), "en") if each.state != "met"] == []


def test_defis_that_impose_other_letters_set_another_task():
    def letters(asked):
        return [asked.get(name) for name in ("banned_letters", "initial", "line_end")], len(asked.get("acrostic", ""))

    same = [uid for uid, card in ENGLISH.items() if card["same_task"]]
    assert [uid for uid in same if letters(CONSTRAINTS[uid]) != letters(DEFIS[uid]["constraints"])] == []
    assert len(same) == 100


def test_a_fresh_site_has_every_card_in_english_and_every_layout(db):
    assert Counter(bool(card.english) for card in Card.objects.all()) == {True: 440}
    layouts = dict(Card.objects.filter(deck__kind="image").values_list("uid", "picture__layout"))
    assert layouts == {image.key: image.layout for image in starter_images()}


@pytest.fixture
def french_site(db):
    Card.objects.update(title_en="", text_en="", description_en="", task_en="", constraints_en={}, same_task=True)
    Card.objects.update(search_text="")
    Picture.objects.update(layout="")
    StarterItem.objects.filter(key__regex="^(english-|layout:)").delete()


def test_an_upgrade_gives_english_to_the_cards_whose_french_is_ours(french_site):
    def edit(uid, **values):
        assert Card.objects.filter(uid=uid).update(**values) == 1

    edit("girafe-ascenseur", text="Commencez par une autruche.")
    edit("sans-e", constraints={"banned_letters": "i"})
    edit("radio", effect={"kind": "forfeit", "task": "chantez."})
    edit("ca-mord", description="Un pêcheur.")
    edit("mains", text_en="Our own words.")
    edit("virgule", effect={"kind": "back", "steps": 2}, level=3, is_active=False)
    edit("par-avion", title="Le courrier")
    Card.objects.filter(uid="tandem").delete()
    send_cards(cards=Card.objects.filter(uid="palmes"), deck=create_deck(kind="defi", name="Copie"), move=False)
    french = list(
        Card.objects.order_by("pk").values("text", "description", "constraints", "effect", "level", "is_active")
    )
    load_starter_content()
    cards = list(Card.objects.order_by("pk"))
    assert {card.uid for card in cards if not card.english} == {"girafe-ascenseur", "sans-e", "radio", "ca-mord"}
    assert [{name: getattr(card, name) for name in french[0]} for card in cards] == french
    assert Card.objects.get(uid="mains").text_en == "Our own words."
    assert Card.objects.get(uid="par-avion").title_en == ""
    assert not Card.objects.get(uid="rimes-aille").same_task
    assert [card.uid for card in matching(Card.objects.all(), "GHERKIN")] == ["demande-mariage"]


def test_english_that_an_editor_has_erased_does_not_come_back(french_site):
    load_starter_content()
    Card.objects.filter(uid="mains").update(text_en="")
    load_starter_content()
    assert Card.objects.get(uid="mains").text_en == ""


def test_an_upgrade_learns_the_layouts_of_our_pictures_alone(french_site):
    Card.objects.filter(uid="par-avion").update(picture=store_picture(photo("red"), "jpg"))
    Card.objects.filter(uid="ca-mord").update(description="Un pêcheur.")
    load_starter_content()
    layouts = dict(Card.objects.filter(deck__kind="image").values_list("uid", "picture__layout"))
    assert layouts == {image.key: image.layout for image in starter_images()} | {"par-avion": ""}
