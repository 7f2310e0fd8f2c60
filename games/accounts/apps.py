from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "games.accounts"
    verbose_name = _("Comptes")

    def ready(self) -> None:
        from games.accounts import guests, staff
        from games.accounts.models import access_revoked

        user_logged_in.connect(guests.adopt_guest)
        user_logged_out.connect(guests.forget_guest)
        access_revoked.connect(guests.forget_other_devices)
        staff.follow_groups()
