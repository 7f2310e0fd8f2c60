import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from cards.decks.constraint_checking import check
from cards.decks.faces import Face
from cards.starter.defis import DEFIS
from tests.cards.decks.constraint_cases import CASES, ENGLISH_CASES

# As a restored draft does: no keystroke, and an event that does not bubble.
VERDICTS = """(text) => {
  const field = document.getElementById("text");
  field.value = text;
  field.dispatchEvent(new Event("input"));
  return [...document.querySelectorAll("li")].map((item) => [item.dataset.state, item.children[0].textContent]);
}"""
PIECES = st.sampled_from([*"aeéEœÆçßİΣpsx3²ﬁ \n\t'’ʼ-_.«\u00a0\u202f\u200b\u0301🐈𝐀日", "chou", "Je croyais", "aille"])


def writing_page(new_page, all_constraints, language="fr"):
    """The lists arrive after the script, as they do when htmx swaps the writing form in."""
    page = new_page()
    page.add_script_tag(path=finders.find("workshop/constraints.js"), type="module")
    page.add_style_tag(path=finders.find("workshop/constraints.css"))
    lists = [
        render_to_string(
            "workshop/_constraints.html",
            {"face": Face("defi", constraints=each, language=language), "field_id": "text"},
        )
        for each in all_constraints
    ]
    page.evaluate("(html) => document.body.innerHTML = html", "".join(lists) + '<textarea id="text"></textarea>')
    return page


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_browser_and_the_server_give_the_same_verdicts(new_page, language):
    everything = [case[0] for case in CASES + ENGLISH_CASES] + [card["constraints"] for card in DEFIS.values()]
    page = writing_page(new_page, everything, language)

    def agree(text):
        expected = [
            [each.state, each.note] for constraints in everything for each in check(constraints, text, language)
        ]
        assert page.evaluate(VERDICTS, text) == expected, text

    for text in [case[1] for case in CASES + ENGLISH_CASES] + [card["text"] for card in DEFIS.values()]:
        agree(text)
    settings(max_examples=150)(given(st.lists(PIECES, max_size=12).map("".join))(agree))()


def test_the_list_follows_the_typing_in_words_too(new_page):
    page = writing_page(new_page, [{"words": ["éléphant"], "banned_letters": "z"}])
    word, letter = page.get_by_role("listitem").all()
    expect(word).to_contain_text("(pas encore)", use_inner_text=True)
    page.locator("textarea").press_sequentially("Douze ELEPHANTS")
    expect(word).to_have_text("éléphant (respectée)", use_inner_text=True)
    expect(letter).to_have_text("sans Z douze (non respectée)", use_inner_text=True)
