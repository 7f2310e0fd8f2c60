"""Links to the card pages from the rest of the site."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import ngettext

from cards.decks.access import may, may_propose
from cards.decks.proposals import waiting_for
from cards.decks.selectors import decks_with_undescribed
from cards.decks.shortages import shortage
from cards.toolkit.admin import attention
from cards.toolkit.slots import fills


@fills("accounts.profile")
def proposals_on_the_profile(request: HttpRequest, **slot: object) -> str:
    if not may_propose(request.user):
        return ""
    return render_to_string("cards/_profile.html", {"waiting": waiting_for(request.user)})


@fills("admin.home")
def cards_on_the_admins_home(request: HttpRequest, **slot: object) -> str:
    lines = []
    decks = [deck for deck in decks_with_undescribed() if may(request.user, "change_card", deck)]
    for deck in decks:
        if warning := shortage(deck):
            address = f"{reverse(f'admin:cards_{deck.kind}card_changelist')}?paquet={deck.pk}"
            lines.append(attention(address, warning, urgent=True))
    if count := waiting_for(request.user):
        words = ngettext("%(count)d carte attend votre avis", "%(count)d cartes attendent votre avis", count)
        address = f"{reverse('admin:cards_proposal_changelist')}?etat=pending"
        lines.append(attention(address, words % {"count": count}))
    for deck in decks:
        if count := deck.undescribed:
            words = ngettext(
                "%(count)d image de « %(deck)s » attend sa description ou son crédit",
                "%(count)d images de « %(deck)s » attendent leur description ou leur crédit",
                count,
            )
            lines.append(attention(reverse("cards:describe", args=[deck.pk]), words % {"count": count, "deck": deck}))
    return "".join(lines)
