from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from games.accounts import first_admin
from games.accounts.forms import ProfileForm, SignUpForm
from games.accounts.models import User


@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/sign_up.html", {"form": form})
    login(request, form.save())
    messages.success(request, _("Bienvenue ! Vos parties vous suivent désormais d’un appareil à l’autre."))
    wanted = request.GET.get("next", "")
    return redirect(wanted if wanted[:1] == "/" and url_has_allowed_host_and_scheme(wanted, None) else "games:mine")


@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_valid(token):
        raise PermissionDenied(_("Ce lien a déjà servi ou a expiré. Sans administrateur, relancez le site."))
    form = SignUpForm(request.POST or None, instance=User(is_staff=True, is_superuser=True))
    if not form.is_valid():
        return render(request, "accounts/sign_up.html", {"form": form, "first_admin": True})
    login(request, form.save())
    messages.success(request, _("Vous administrez ce site. Bonnes parties !"))
    return redirect("home")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def profile(request: HttpRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=User.objects.get(pk=request.user.pk or 0))
    if not form.is_valid():
        return render(request, "accounts/profile.html", {"form": form})
    form.save()
    messages.success(request, _("Votre compte est à jour."))
    return redirect("accounts:profile")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:profile")
    success_message = gettext_lazy("Votre mot de passe est changé.")
