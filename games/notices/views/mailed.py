"""Pages that a mail leads to, or that send one. Mail filters open links, so a GET changes nothing."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from cards.toolkit.endpoints import FORM, NEVER, endpoint
from cards.toolkit.links import mail_origin
from games.notices import letters, subscribing
from games.notices.addresses import CONFIRMATION, UNSUBSCRIPTION
from games.notices.forms import ForgottenPasswordForm
from games.notices.models import Subscription
from games.notices.selectors import can_mail


@endpoint(FORM, cache=NEVER)
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    subscription = Subscription.objects.filter(key=CONFIRMATION.read(token) or "").first()
    if subscription is None:
        raise PermissionDenied(_("Ce lien ne sert plus. Redemandez les avis depuis la page de votre table."))
    if request.method == "POST":
        subscribing.confirm(subscription)
        return redirect("notices:confirm", token)
    return render(request, "notices/confirm.html", {"subscription": subscription})


@csrf_exempt  # A mail program's own "unsubscribe" button posts here, without a cookie (RFC 8058).
@endpoint(FORM, cache=NEVER)
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if (digest := UNSUBSCRIPTION.read(token)) is None:
        raise PermissionDenied(_("Ce lien est incomplet. Copiez-le en entier depuis le message."))
    if request.method == "POST":
        subscribing.unsubscribe(digest)
    subscription = Subscription.objects.filter(digest=digest).first()
    return render(request, "notices/unsubscribe.html", {"subscription": subscription})


@endpoint(FORM, limit="mail")
def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(request.POST or None)
    if sent := can_mail() and form.is_valid():
        letters.ask_for_password(typed=form.cleaned_data["account"], origin=mail_origin(request))
    context = {"form": form, "can_mail": can_mail(), "sent": sent, "most": letters.MOST_UNANSWERED}
    return render(request, "notices/forgotten_password.html", context)
