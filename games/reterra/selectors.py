from functools import lru_cache

from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts.guests import guests_of
from games.models import Game
from games.reterra.models import FinalSheet, FrozenBox, SavedChoice
from games.reterra.rules.box import Box
from scoring.models import Sheet


@lru_cache(maxsize=64)
def frozen_box(digest: str) -> Box:
    return Box.from_json(FrozenBox.objects.get(pk=digest).content, digest)


def sheet_of(game: Game) -> Sheet | None:
    """A finished game's score sheet. Its seats are the game's seat numbers."""
    link = FinalSheet.objects.filter(game=game).select_related("sheet").first()
    return link.sheet if link else None


def game_of(sheet: Sheet) -> Game | None:
    return Game.objects.filter(final_sheet__sheet=sheet).first()


def saved_choices(request: HttpRequest) -> QuerySet[SavedChoice]:
    return SavedChoice.objects.filter(guest__in=guests_of(request))
