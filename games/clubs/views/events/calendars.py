"""Subscribing to a club's calendar."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, NEVER, READ, endpoint
from cards.toolkit.links import shareable_url
from cards.toolkit.refusals import Refusal
from games.clubs.access import Visit, one_of, worn_badge
from games.clubs.models import CalendarLink
from games.clubs.selectors.calendars import feed_of
from games.clubs.services.calendars import give_link
from games.clubs.views.gates import PLAYERS


@endpoint(FORM, PLAYERS, cache=NEVER, limit="additions")
def subscribe(visit: Visit) -> HttpResponse:
    request, badge = visit.request, worn_badge(visit.request) if visit.badge_player else None
    member = None if badge else visit.member
    if request.method == "POST":
        if not badge and not member:
            raise Refusal(_("Rejoignez d’abord le club : cette adresse est pour ses membres."))
        give_link(club=visit.club, member=member, badge=badge, replacing=request.POST.get("replacing", ""))
        if "replacing" in request.POST:
            return visit.done(_("Voici votre nouvelle adresse. L’ancienne ne sert plus."), "calendar_link")
        return redirect(request.path)
    link = visit.club.calendar_links.filter(member=member, badge=badge).first()
    webcal = link and f"webcal://{shareable_url(request, link.path).partition('://')[2]}"
    return visit.render("events/subscribe", link=link, webcal=webcal)


@endpoint(READ, cache=NEVER)
def feed(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    link = one_of(CalendarLink.objects.select_related("club", "badge", "member__user"), pk)
    if not constant_time_compare(key, link.key) or (link.member and not link.member.user.is_active):
        raise Http404
    content = feed_of(link.club, partial(shareable_url, request))
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
