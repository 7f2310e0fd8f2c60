"""No twins, while other cards remain."""

from dataclasses import replace
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from cards.decks import editions
from cards.models import Edition
from games.demots.content import content_of
from games.demots.rules.dealing import nth_card
from games.tables.chance import Chance
from games.tables.table import Table
from tests.games.demots.simulating import STARTER
from tests.games.players import ApiTable

LABELS = st.lists(st.sampled_from(["", "a", "b", "c", "d"]), min_size=1, max_size=10).map(tuple)
SECRETS = st.integers(0, 10**6).map(str)


def dealt(content, deck, count, secret="secret"):
    return [nth_card(content, deck, drawn, Chance(secret)) for drawn in range(count)]


def draws(cards, size):
    """Each card, with those dealt since the last shuffle and those that could have come instead."""
    for place, card in enumerate(cards):
        gone = cards[place - place % size : place]
        assert card not in gone
        yield card, gone, set(range(size)) - set(gone)


@given(LABELS, SECRETS)
def test_a_layout_comes_again_only_when_no_other_is_left(layouts, secret):
    size = len(layouts)
    for card, gone, left in draws(
        dealt(replace(STARTER, images=size, layouts=layouts), "image", 3 * size, secret), size
    ):
        seen = {layouts[each] for each in gone} - {""}
        assert layouts[card] not in seen or {layouts[each] for each in left} <= seen


@given(LABELS, SECRETS)
def test_a_family_follows_itself_only_when_no_other_is_left_even_across_a_shuffle(families, secret):
    size, last = len(families), ""
    for card, _gone, left in draws(
        dealt(replace(STARTER, defis=size, families=families), "defi", 3 * size, secret), size
    ):
        assert not last or families[card] != last or {families[each] for each in left} == {last}
        last = families[card]


@given(st.sampled_from(["image", "defi"]), st.integers(1, 8), SECRETS)
def test_cards_with_no_layout_or_family_come_in_the_order_of_the_shuffle(deck, size, secret):
    shuffled = [card for shuffle in range(3) for card in Chance(secret).order(f"{deck}:{shuffle}", size)]
    for labels in ((), ("",) * size):
        content = replace(STARTER, images=size, defis=size, layouts=labels, families=labels)
        assert dealt(content, deck, 3 * size, secret) == shuffled


def test_a_table_deals_the_starter_decks_without_twins(db):
    content = content_of(Table.read(ApiTable().code))
    assert len({content.layouts[card] for card in dealt(content, "image", 95)}) == 95
    families = [content.families[card] for card in dealt(content, "defi", 80)]
    assert all(one != other for one, other in pairwise(families))


def test_an_edition_stored_without_layouts_or_families_keeps_its_order(db):
    table = Table.read(ApiTable().code)
    stored = Edition.objects.get(pk=table.game.options["edition"]).content
    del stored["layouts"], stored["families"]
    table.game.options["edition"] = Edition.objects.create(digest=editions.digest_of(stored), content=stored).pk
    for deck, size in (("image", 220), ("defi", 110)):
        assert dealt(content_of(table), deck, size) == Chance("secret").order(f"{deck}:0", size)
