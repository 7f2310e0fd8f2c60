"""What belonging to a club allows in `cards`. Imported once, when the site starts."""

from typing import Any

from cards.decks import hooks as cards
from games.clubs.models import Member


@cards.allows_proposals
def belongs_to_a_club(user: Any) -> bool:
    return Member.objects.filter(user=user).exists()
