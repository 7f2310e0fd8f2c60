from typing import Any

from django import template
from django.conf import settings

from cards.toolkit import site_settings
from games.accounts.guests import COOKIE_AGE
from games.notices.letters import REMEMBERED_DAYS
from games.notices.selectors import can_mail

register = template.Library()
DAY = 24 * 3600


@register.simple_tag
def retention() -> dict[str, Any]:
    """The figures of the privacy page, read from what enforces them."""
    site = site_settings.current()
    return {
        "operator": site.operator,
        "contact": site.contact,
        "guest_days": COOKIE_AGE // DAY,
        "session_days": settings.SESSION_COOKIE_AGE // DAY,
        "lobby_days": settings.LOBBY_DAYS,
        "backups": settings.DAILY_BACKUPS,
        "letter_days": REMEMBERED_DAYS,
        "counts_requests": bool(settings.RATE_LIMITS),
        "can_mail": can_mail(),
    }
