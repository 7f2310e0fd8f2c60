from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.admin.utils import unquote
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from cards.toolkit.admin import CarefulAdmin
from games.accounts import passwords
from games.accounts.forms import SignInForm
from games.accounts.models import User


class AdminSignInForm(SignInForm, AdminAuthenticationForm):
    error_messages = {**SignInForm.error_messages, **AdminAuthenticationForm.error_messages}


admin.site.login_form = AdminSignInForm
admin.site.unregister(Group)


@admin.register(Group)
class CarefulGroupAdmin(GroupAdmin, CarefulAdmin):
    pass


@admin.register(User)
class AccountAdmin(UserAdmin[User], CarefulAdmin):  # type: ignore[misc]
    add_form_template = "accounts/add_in_admin.html"
    list_display = ("username", "display_name", "email", "is_staff", "forgotten_password")
    search_fields = ("username", "display_name", "email")
    readonly_fields = ("forgotten_password",)
    fieldsets = (
        (None, {"fields": ("username", "password", "forgotten_password", "display_name", "email")}),
        (_("Droits"), {"fields": ("is_active", "is_staff", "is_superuser", "groups")}),
    )

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.hand_over_link)
        return [path("<str:pk>/lien/", view, name="accounts_user_link"), *super().get_urls()]

    @admin.display(description=_("Mot de passe oublié ?"))
    def forgotten_password(self, user: User) -> str:
        link = reverse("admin:accounts_user_link", args=[user.pk])
        return format_html('<a href="{}">{}</a>', link, _("Remettre un lien")) if user.is_active else ""

    def hand_over_link(self, request: HttpRequest, pk: str) -> HttpResponse:
        """The link opens the account, so making one is for superusers, and goes into the account's history."""
        if not request.user.is_superuser:
            raise PermissionDenied
        account = self.get_object(request, unquote(pk))
        if account is None or not account.is_active:
            raise Http404
        context = {"account": account, "days": passwords.lifetime_in_days(), "path": ""}
        if request.method == "POST":
            self.log_change(request, account, str(_("Lien de nouveau mot de passe créé.")))
            context["path"] = passwords.reset_path(account)
        return render(request, "accounts/hand_over.html", context)
