from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out

from cards.toolkit import chores


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        from games.accounts import ports as accounts
        from games.notices import delivering, letters, planning, slots, subscribing  # noqa: F401
        from games.tables import ports as tables

        user_logged_in.connect(subscribing.silence_forgotten_device)
        user_logged_out.connect(subscribing.silence_forgotten_device)
        accounts.subscriptions.provide(subscribing)
        accounts.letters.provide(letters)
        tables.notices.provide(planning)

        # Each has its own thread, so that a silent mail server delays no push.
        chores.every(10, planning.plan_notices)
        chores.every(3, delivering.deliver_mail)
        chores.every(3, delivering.deliver_pushes)
        chores.every(3600, planning.clear_what_has_served)
