"""A vote that scales: who reads which texts, and which go on to the final."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random

from games.tables.chance import Chance
from games.writing.rules.texts import Entry

SMALL_CIRCLE = 8  # up to so many writers, everyone reads everything
BALLOT_SIZE = 5
FEWEST_FINALISTS, MOST_FINALISTS = 3, 5
TEXTS_FOR_A_FINALIST = 6


def needs_shortlist(writers: int, texts: int) -> bool:
    return max(writers, texts) > SMALL_CIRCLE and texts > MOST_FINALISTS


def deal(readers: Sequence[int], texts: Sequence[Entry], chance: Chance, label: str) -> dict[int, tuple[str, ...]]:
    """Five texts for each reader, never their own. No text is shown more than once more than another."""
    own = {entry.seat: entry.key for entry in texts}
    shown = dict.fromkeys((entry.key for entry in texts), 0)
    hands: dict[int, set[str]] = {}
    lots = Random(chance.digest(label))
    for reader in readers:
        others = [key for key in shown if key != own.get(reader)]
        hands[reader] = set(sorted(others, key=lambda key: (shown[key], lots.random()))[:BALLOT_SIZE])
        for key in hands[reader]:
            shown[key] += 1
    while shown[most := max(shown, key=shown.__getitem__)] - shown[least := min(shown, key=shown.__getitem__)] > 1:
        # At least two readers hold the one and not the other, and only one of them can have written it.
        hand = next(h for reader, h in hands.items() if most in h and least not in h and own.get(reader) != least)
        hand ^= {most, least}
        shown[most] -= 1
        shown[least] += 1
    # Each ballot has its own order, so that no text gains by always coming first.
    return {reader: tuple(sorted(sorted(hand), key=lambda _key: lots.random())) for reader, hand in hands.items()}


def finalists(
    keys: Sequence[str], ballots: Mapping[int, Sequence[str]], votes: Iterable[tuple[int, str]]
) -> tuple[str, ...]:
    """The texts chosen most often by those who read them and voted: a reader's absence costs a text nothing.

    A tie for the last place adds places, up to five; beyond, the keys are the lot. The result is in no order of merit.
    """
    cast = [(seat, key) for seat, key in votes if key]
    chosen, read = Counter(key for _seat, key in cast), Counter(key for seat, _key in cast for key in ballots[seat])
    merit = {key: (Fraction(chosen[key], read[key] or 1), chosen[key]) for key in keys}
    ranked = sorted(sorted(keys), key=merit.__getitem__, reverse=True)[:MOST_FINALISTS]
    sure = ranked[: max(FEWEST_FINALISTS, len(keys) // TEXTS_FOR_A_FINALIST)]
    return tuple(sorted(key for key in ranked if key in sure or (chosen[key] and merit[key] == merit[sure[-1]])))
