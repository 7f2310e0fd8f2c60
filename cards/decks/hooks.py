"""Where higher apps hook in. Each function registers its argument and can be used as a decorator."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from cards.models import Deck

Counter = Callable[[Collection[int]], Mapping[int, int]]
ProposalRule = Callable[[Any], bool]
DeckRule = Callable[[Any, Deck], bool]
DeckHome = Callable[[Deck], tuple[str, str] | None]

livre_dor_counters: list[Counter] = []
proposal_rules: list[ProposalRule] = [lambda user: bool(user.has_perm("cards.change_proposal"))]
deck_rules: list[DeckRule] = []
deck_homes: list[DeckHome] = []


def counts_in_livre_dor(counter: Counter) -> Counter:
    """Given card ids, it says in one query how many of each card's texts are in the livre d'or."""
    livre_dor_counters.append(counter)
    return counter


def allows_proposals(rule: ProposalRule) -> ProposalRule:
    """Given a signed-in user, it says whether they may propose cards. Until an app adds a rule, only editors may."""
    proposal_rules.append(rule)
    return rule


def grants_deck(rule: DeckRule) -> DeckRule:
    """Given a signed-in user and a private deck, it says whether they manage that deck."""
    deck_rules.append(rule)
    return rule


def deck_home(home: DeckHome) -> DeckHome:
    """Given a private deck, it gives the label and the address of the page that the deck belongs to."""
    deck_homes.append(home)
    return home
