from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out

from cards.toolkit import chores


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        from games.accounts.guests import devices_forgotten
        from games.accounts.passwords import password_was_reset
        from games.notices import delivering, letters, planning, slots, subscribing  # noqa: F401
        from games.tables.services.outages import clocks_moved

        user_logged_in.connect(subscribing.silence_forgotten_device)
        user_logged_out.connect(subscribing.silence_forgotten_device)
        devices_forgotten.connect(subscribing.silence_devices)
        password_was_reset.connect(letters.count_reset_as_answer)
        clocks_moved.connect(planning.follow_the_clocks)

        # Each has its own thread, so that a silent mail server delays no push.
        chores.every(10, planning.plan_notices)
        chores.every(3, delivering.deliver_mail)
        chores.every(3, delivering.deliver_pushes)
        chores.every(3600, planning.clear_what_has_served)
