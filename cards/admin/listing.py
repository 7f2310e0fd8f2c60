"""A list of cards or of proposals, each shown as players would see it."""

from typing import Any

from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.http import HttpRequest
from django.utils.html import format_html

from cards.decks import selectors
from cards.decks.pages.common import Shown, shown
from cards.toolkit.text import is_id

DECK_PAGE_PARAMETERS = {"page", "tri"}


class CardList(ChangeList):
    """Links to a deck's own page lead here too, with its words for the page and the order."""

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        given = super().get_filters_params(params)
        return {name: value for name, value in given.items() if name not in DECK_PAGE_PARAMETERS}

    def get_results(self, request: HttpRequest) -> None:
        if PAGE_VAR not in request.GET and is_id(page := request.GET.get("page", "")):
            self.page_num = int(page)
        super().get_results(request)
        self.with_previews(list(self.result_list))

    def with_previews(self, cards: list[Any]) -> list[Any]:
        towns = selectors.towns()
        for card in cards:
            card.preview = shown(getattr(card, "kind", None) or card.deck.kind, card, towns)
        return cards


def in_a_list(card: object, preview: Shown) -> str:
    if preview.face.picture:
        picture = '<img class="thumbnail" src="{}" alt="" loading="lazy"><span lang="fr">{}</span>'
        return format_html(picture, preview.face.thumbnail_url, card)
    return format_html('<span lang="fr">{}</span> <i>{}</i>', preview.face.text, preview.effect)
