"""Links to the card pages from the rest of the site."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from cards.access import may_propose, may_review
from cards.models import Proposal
from cards.toolkit.slots import fills


@fills("accounts.profile")
def proposals_on_the_profile(request: HttpRequest, **slot: object) -> str:
    if not may_propose(request.user):
        return ""
    waiting = Proposal.objects.filter(status=Proposal.Status.PENDING).count() if may_review(request.user) else 0
    return render_to_string("cards/_profile.html", {"waiting": waiting})
