"""Links to the card pages from the rest of the site."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html_join

from cards.decks.access import may, may_propose
from cards.decks.proposals import waiting_for
from cards.decks.shortages import shortage
from cards.models import Deck
from cards.toolkit.slots import fills


@fills("accounts.profile")
def proposals_on_the_profile(request: HttpRequest, **slot: object) -> str:
    if not may_propose(request.user):
        return ""
    return render_to_string("cards/_profile.html", {"waiting": waiting_for(request.user)})


@fills("admin.home")
def proposals_on_the_admins_home(request: HttpRequest, **slot: object) -> str:
    return render_to_string("cards/_waiting.html", {"waiting": waiting_for(request.user)})


@fills("admin.home")
def shortages_on_the_admins_home(request: HttpRequest, **slot: object) -> str:
    decks = [deck for deck in Deck.objects.filter(is_default=True) if may(request.user, "change_card", deck)]
    warnings = [(deck.get_absolute_url(), warning) for deck in decks if (warning := shortage(deck))]
    return format_html_join("", '<p class="errornote"><a href="{}">{}</a></p>', warnings)
