from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "games.accounts"
    verbose_name = _("Comptes")
    slots = {"accounts.sign_in": (), "accounts.profile": ()}

    def ready(self) -> None:
        from games.accounts import guests, models, staff

        user_logged_in.connect(guests.adopt_guest)
        user_logged_out.connect(guests.forget_guest)
        models.devices.provide(guests)
        staff.follow_groups()
