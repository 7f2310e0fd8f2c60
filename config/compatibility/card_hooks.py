"""`cards.hooks`. Each list starts with what the site itself provides."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from cards.decks import ports
from cards.models import Deck
from config.compatibility.fronts import Front, provided, registrar

livre_dor_counters = [provided(ports.livre_dor, "count_by_card")]
proposal_rules = [provided(ports.clubs, "may_propose")]
deck_rules = [provided(ports.clubs, "manages_deck")]
deck_homes = [provided(ports.clubs, "home_of_deck")]

counts_in_livre_dor = registrar(lambda: livre_dor_counters, "counter")
allows_proposals = registrar(lambda: proposal_rules, "rule")
grants_deck = registrar(lambda: deck_rules, "rule")
deck_home = registrar(lambda: deck_homes, "home")


class Clubs(Front):
    def may_propose(self, user: Any) -> bool:
        return not proposal_rules or any(rule(user) for rule in proposal_rules)

    def manages_deck(self, user: Any, deck: Deck) -> bool:
        return any(rule(user, deck) for rule in deck_rules)

    def home_of_deck(self, deck: Deck) -> tuple[str, str] | None:
        return next(filter(None, (home(deck) for home in deck_homes)), None)


class LivreDor(Front):
    def count_by_card(self, card_ids: Collection[int]) -> Counter[int]:
        return sum((Counter(count(card_ids)) for count in livre_dor_counters), Counter())


Clubs(ports.clubs)
LivreDor(ports.livre_dor)
