"""A club's views get a Visit. To an outsider, a private club looks exactly like one that does not exist."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import PRIVATE, Gate
from cards.toolkit.refusals import Refusal
from games.clubs.access import Level, Visit, worn_badge
from games.clubs.models import Club


class ClubGate(Gate):
    def __init__(self, level: Level, back: str = "club") -> None:
        super().__init__(cache=PRIVATE, short_code="")
        self.level, self.back = level, back

    def back_to(self, page: str) -> "ClubGate":
        """Where a refusal is shown."""
        return ClubGate(self.level, page)

    def admit(self, request: HttpRequest, arguments: dict[str, Any]) -> tuple[Visit] | HttpResponse:
        club = Club.objects.filter(slug=arguments.pop("slug")).first()
        visit = Visit(request, club) if club else None
        if visit and visit.level >= self.level:
            return (visit,)
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not visit or visit.level == Level.OUTSIDER:
            raise Http404
        if visit.is_member:
            raise PermissionDenied(_("Seuls les organisateurs du club peuvent faire cela."))
        raise PermissionDenied(_("Cette page est réservée aux membres du club. Demandez une invitation."))

    def refused(self, admitted: tuple[Any, ...], refusal: Refusal) -> HttpResponse:
        (visit,) = admitted
        messages.error(visit.request, str(refusal))
        return redirect(visit.club.url(self.back))


class PlayersGate(ClubGate):
    """Members, and whoever wears one of the club's badges. The view checks that `visit.me` is concerned."""

    def admit(self, request: HttpRequest, arguments: dict[str, Any]) -> tuple[Visit] | HttpResponse:
        badge = worn_badge(request)
        if badge and badge.player.club.slug == arguments["slug"]:
            del arguments["slug"]
            return (Visit(request, badge.player.club),)
        return super().admit(request, arguments)

    def refused(self, admitted: tuple[Any, ...], refusal: Refusal) -> HttpResponse:
        (visit,) = admitted
        messages.error(visit.request, str(refusal))
        return redirect(visit.home)


PLAYERS = PlayersGate(Level.MEMBER)
READERS, MEMBERS, ORGANISERS = ClubGate(Level.READER), ClubGate(Level.MEMBER), ClubGate(Level.ORGANISER)
