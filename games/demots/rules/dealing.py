"""The order in which a deck is dealt. No card comes twice until its deck runs out; the deck is then reshuffled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice

from games.demots.rules.state import Content
from games.tables.chance import Chance

Shuffles = Iterator[list[int]]


def nth_card(content: Content, deck: str, drawn: int, chance: Chance) -> int:
    """The card that comes after `drawn` others of its deck."""
    size = {"image": content.images, "defi": content.defis, "surprise": len(content.effects)}[deck]
    shuffles = (chance.order(f"{deck}:{shuffle}", size) for shuffle in count())
    cards: Iterator[int]
    if deck == "image" and content.layouts:
        cards = _layouts_in_turn(shuffles, content.layouts)
    elif deck == "defi" and content.families:
        cards = _families_apart(shuffles, content.families)
    else:
        cards = chain.from_iterable(shuffles)
    return next(islice(cards, drawn, None))


def _layouts_in_turn(shuffles: Shuffles, layouts: Sequence[str]) -> Iterator[int]:
    """One card of each layout, then a second of each, and so on. A picture with no layout is like no other."""
    for order in shuffles:
        met: Counter[str] = Counter()
        twins_before = {}
        for card in order:
            twins_before[card] = met[layouts[card]] if layouts[card] else 0
            met[layouts[card]] += 1
        yield from sorted(order, key=twins_before.__getitem__)


def _families_apart(shuffles: Shuffles, families: Sequence[str]) -> Iterator[int]:
    """A card of the same family as the last waits for one of another, if any is left."""
    last = ""
    for pile in shuffles:
        while pile:
            card = next((card for card in pile if not last or families[card] != last), pile[0])
            pile.remove(card)
            last = families[card]
            yield card
