"""The page on which a visitor chooses how to be told."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, NEVER, READ, WRITE, endpoint
from cards.toolkit.forms import show_refusal
from cards.toolkit.links import mail_origin
from cards.toolkit.refusals import Refusal
from games.accounts.guests import COOKIE, guest_to_notify
from games.accounts.tokens import hash_token
from games.accounts.views import next_path
from games.notices import letters, pushing, subscribing
from games.notices.forms import AddressForm
from games.notices.models import Channel
from games.notices.selectors import can_mail, subscriptions_of


@endpoint(READ, cache=NEVER)
def choices(request: HttpRequest) -> HttpResponse:
    return _page(request, AddressForm(initial={"address": getattr(request.user, "email", "")}))


@endpoint(FORM, creates=True, limit="mail")
def by_mail(request: HttpRequest) -> HttpResponse:
    if not can_mail():
        raise Http404
    if request.method != "POST":
        return _back_to_choices(request)
    form = AddressForm(request.POST)
    if not form.is_valid():
        return _page(request, form, status=400)
    guest, origin, signed_in = guest_to_notify(request), mail_origin(request), request.user.is_authenticated
    try:
        asked = subscribing.ask_by_mail(guest=guest, origin=origin, signed_in=signed_in, **form.cleaned_data)
    except Refusal as refusal:
        show_refusal(form, refusal, "address")
        return _page(request, form, status=refusal.status)
    if asked.confirmed:
        messages.success(request, _("C’est noté."))
    return _back_to_choices(request)


@endpoint(WRITE, creates=True, limit="creations")
def by_push(request: HttpRequest) -> HttpResponse:
    keys = {name: request.POST.get(name, "")[:100] for name in ("p256dh", "auth")}
    endpoint, origin = request.POST.get("endpoint", ""), request.build_absolute_uri("/")
    try:
        subscribing.ask_by_push(guest=guest_to_notify(request), endpoint=endpoint, keys=keys, origin=origin)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("C’est noté."))
    return _back_to_choices(request)


@endpoint(WRITE)
def stop(request: HttpRequest) -> HttpResponse:
    for subscription in subscriptions_of(request):
        if str(subscription.pk) in request.POST.getlist("subscription"):
            subscribing.stop(subscription)
    messages.success(request, _("Ces avis sont arrêtés."))
    return _back_to_choices(request)


def _page(request: HttpRequest, form: AddressForm, status: int = 200) -> HttpResponse:
    subscriptions = list(subscriptions_of(request).select_related("guest"))
    devices = [one for one in subscriptions if one.channel == Channel.PUSH]
    browser = hash_token(request.COOKIES.get(COOKIE, ""))
    context = {
        "form": form,
        "can_mail": can_mail(),
        "addresses": [one for one in subscriptions if one.channel == Channel.MAIL],
        "queued": [one for one in subscriptions if not one.confirmed and letters.is_on_its_way(one)],
        "this_device": next((one for one in devices if one.guest.token_hash == browser), None),
        "other_devices": [one for one in devices if one.guest.token_hash != browser],
        "push_key": pushing.public_key(),
        "way_back": next_path(request),
    }
    return render(request, "notices/choices.html", context, status=status)


def _back_to_choices(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("notices:choices", query={"next": path} if (path := next_path(request)) else None))
