"""Which card comes next."""

from itertools import islice

from games.demots.rules.state import Content
from games.tables.chance import Chance
from games.writing.rules.dealing import dealt


def nth_card(content: Content, deck: str, drawn: int, chance: Chance) -> int:
    """The card that comes after `drawn` others of its deck."""
    size = {"image": content.images, "defi": content.defis, "surprise": len(content.effects)}[deck]
    traits = {"image": content.layouts, "defi": content.families}.get(deck, ())
    return next(islice(dealt(deck, size, traits, chance), drawn, None))
