"""Links to the card pages from the rest of the site."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from cards.access import may_propose
from cards.proposals import waiting_for
from cards.toolkit.slots import fills


@fills("accounts.profile")
def proposals_on_the_profile(request: HttpRequest, **slot: object) -> str:
    if not may_propose(request.user):
        return ""
    return render_to_string("cards/_profile.html", {"waiting": waiting_for(request.user)})


@fills("admin.home")
def proposals_on_the_admins_home(request: HttpRequest, **slot: object) -> str:
    return render_to_string("cards/_waiting.html", {"waiting": waiting_for(request.user)})
