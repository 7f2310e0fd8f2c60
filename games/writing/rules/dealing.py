"""The order in which a deck is dealt. No card comes twice until its deck runs out; the deck is then reshuffled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count

from games.tables.chance import Chance

Shuffles = Iterator[list[int]]


def dealt(deck: str, size: int, traits: Sequence[str], chance: Chance) -> Iterator[int]:
    """A deck's cards, without end. `traits` are each IMAGE's layout or each DÉFI's family, where known."""
    shuffles = (chance.order(f"{deck}:{shuffle}", size) for shuffle in count())
    if not traits:
        return chain.from_iterable(shuffles)
    return _layouts_in_turn(shuffles, traits) if deck == "image" else _families_apart(shuffles, traits)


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
