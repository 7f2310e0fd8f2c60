import time

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from cards.toolkit import links, site_settings
from cards.toolkit.endpoints import FORM, endpoint
from cards.toolkit.forms import posted
from config.backups.views import require_superuser
from config.doctor import mail, network
from config.doctor.checks import run_checks
from config.doctor.findings import Level
from config.doctor.forms import SiteSettingsForm, TestMessageForm


@endpoint(FORM)
def status(request: HttpRequest) -> HttpResponse:
    require_superuser(request)
    form = TestMessageForm(posted(request))
    if form.is_valid():
        outcome = mail.send_test_message(form.cleaned_data["recipient"])
        if outcome.level is Level.FINE:
            messages.success(request, outcome.message)
            return redirect("site_status")
        messages.error(request, outcome.message)
    address = network.phones_address(request)
    context = {
        "title": _("État du site"),
        "checks": run_checks(request),
        "address": "" if links.is_local(address) else f"{address}/",
        "form": form if site_settings.current().smtp_host else None,
        "now": int(time.time()),
    }
    return render(request, "hosting/status.html", admin.site.each_context(request) | context)


@endpoint(FORM)
def edit_settings(request: HttpRequest) -> HttpResponse:
    require_superuser(request)
    form = SiteSettingsForm(posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Les réglages sont enregistrés."))
        return redirect("site_status")
    context = {"title": _("Réglages du site"), "form": form}
    return render(request, "hosting/settings.html", admin.site.each_context(request) | context)
