"""Wearing a badge and putting it away; for organisers, printing and replacing badges."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from cards.toolkit.confirming import Question
from cards.toolkit.endpoints import FORM, NEVER, READ, WRITE, endpoint
from cards.toolkit.forms import posted
from cards.toolkit.pagination import page_of
from games.accounts import hands
from games.clubs.access import Visit, badge_with_key, one_of, worn_badge
from games.clubs.forms.badges import CodeForm
from games.clubs.models import Badge
from games.clubs.services import badges
from games.clubs.views.gates import ORGANISERS
from games.tables.views.handing import forget_turn

CARDS_AT_ONCE = 120


@endpoint(READ, cache=NEVER)
def home(request: HttpRequest) -> HttpResponse:
    if not (badge := worn_badge(request)):
        return redirect("badges:code")
    badges.gather_seats(badge)
    context = {"player": badge.player, "club": badge.player.club, "device": hands.device_of(request)}
    return render(request, "clubs/badges/home.html" if context["device"] else "clubs/badges/device.html", context)


@endpoint(READ, cache=NEVER)
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """Always a redirect, so that going back never leads to the link."""
    if not (badge := badge_with_key(key)):
        raise PermissionDenied(_("Ce badge ne sert plus. Un organisateur du club peut vous en donner un nouveau."))
    return _wear(request, badge)


@endpoint(FORM, cache=NEVER, limit="badges", short_code="")
def type_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        return _wear(request, form.cleaned_data["code"])
    return render(request, "clubs/badges/code.html", {"form": form}, status=400 if form.is_bound else 200)


@endpoint(WRITE)
def whose_device(request: HttpRequest) -> HttpResponse:
    response = redirect("badges:home")
    if badge := worn_badge(request):
        hands.wear(response, badge.key, device=hands.OWN if request.POST.get("device") == hands.OWN else hands.SHARED)
    return response


@endpoint(WRITE)
def put_away(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("Le badge est rangé : cet appareil ne l’ouvre plus."))
    response = redirect("badges:code")
    hands.put_away(response)
    return response


@endpoint(READ, ORGANISERS, cache=NEVER)
def sheet(visit: Visit) -> HttpResponse:
    page = page_of(visit.request, visit.club.players.filter(is_active=True), CARDS_AT_ONCE)
    return visit.render("badges/sheet", page=page, badges=badges.badges_of(visit.club, list(page)))


@endpoint(FORM, ORGANISERS, cache=NEVER, creates=True, limit="additions")
def card(visit: Visit, pk: int) -> HttpResponse:
    player = one_of(visit.club.players.all(), pk)
    replacing = Question(
        _("Remplacer le badge de %(name)s ?") % {"name": player},
        [_("L’ancien ne servira plus, sur aucun appareil. Le nouveau ouvrira les mêmes textes.")],
        _("Remplacer le badge"),
    )
    if visit.request.method != "POST":
        return visit.render("badges/card", player=player, badge=badges.badge_of(player), replacing=replacing)
    if visit.must_ask:
        return visit.ask(replacing)
    badges.replace_badge(player=player)
    return visit.done(_("Voici le nouveau badge. L’ancien ne sert plus."), "badge", player.pk)


def _wear(request: HttpRequest, badge: Badge) -> HttpResponse:
    """A device that was someone else's own is asked about again."""
    device, response = hands.device_of(request), redirect("badges:home")
    badges.gather_seats(badge)
    forget_turn(response)
    hands.wear(response, badge.key, device=device if device == hands.SHARED or worn_badge(request) == badge else "")
    return response
