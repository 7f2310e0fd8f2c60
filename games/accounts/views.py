from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView, LogoutView, PasswordChangeView, PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.toolkit.endpoints import FORM, endpoint
from games.accounts import first_admin, ports
from games.accounts.forms import ProfileForm, SignInForm, SignUpForm
from games.accounts.models import User

LONGEST_PATH = 500


def next_path(request: HttpRequest) -> str:
    """Where the visitor wants to go afterwards, if that is on this site."""
    wanted = request.GET.get("next", "")
    is_path = wanted[:1] == "/" and wanted.isprintable() and len(wanted) <= LONGEST_PATH
    return wanted if is_path and url_has_allowed_host_and_scheme(wanted, None) else ""


@endpoint(FORM, creates=True, limit="accounts")
def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(request.POST or None)
    if (user := form.create_account()) is None:
        return render(request, "accounts/sign_up.html", {"form": form})
    login(request, user)
    messages.success(request, _("Bienvenue ! Vos parties vous suivent désormais d’un appareil à l’autre."))
    return HttpResponseRedirect(next_path(request) or reverse("games:mine"))


@endpoint(FORM, creates=True)
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    _check_invitation(token)
    form = SignUpForm(request.POST or None, instance=User(is_staff=True, is_superuser=True))
    if not form.is_valid():
        return render(request, "accounts/sign_up.html", {"form": form, "first_admin": True})
    # Hashing is slow, so it stays out of the transaction, and the link may be used meanwhile.
    user = form.save(commit=False)
    with transaction.atomic():
        _check_invitation(token)
        user.save()
    login(request, user)
    messages.success(request, _("Vous administrez ce site. Bonnes parties !"))
    return redirect("home")


def _check_invitation(token: str) -> None:
    if not first_admin.is_valid(token):
        raise PermissionDenied(_("Ce lien a déjà servi ou a expiré. Sans administrateur, relancez le site."))


@endpoint(FORM, signed_in=True, limit="passwords")
def profile(request: HttpRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=User.objects.get(pk=request.user.pk or 0))
    if not form.is_valid():
        return render(request, "accounts/profile.html", {"form": form})
    form.instance.save(update_fields=ProfileForm.Meta.fields)
    messages.success(request, _("Votre compte est à jour."))
    return redirect("accounts:profile")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:profile")
    success_message = gettext_lazy("Votre mot de passe est changé.")


class NewPassword(PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("games:mine")
    post_reset_login = True

    def get_user(self, uidb64: str) -> Any:
        user: Any = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        ports.letters().count_reset_as_answer(form.user)
        messages.success(self.request, ChangePassword.success_message)
        return response

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return super().render_to_response(context, status=200 if context["validlink"] else 403, **options)


sign_in = endpoint(limit="sign_ins")(LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm))
sign_out = endpoint()(LogoutView.as_view())
change_password = endpoint(limit="passwords")(ChangePassword.as_view())
new_password = endpoint()(NewPassword.as_view())
