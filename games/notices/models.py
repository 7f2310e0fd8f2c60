"""Who asked to be told, and what waits to be sent. Times are Unix seconds, as a game's deadlines are."""

from django.db import models

from cards.toolkit import site_settings
from games.accounts.models import Guest
from games.accounts.tokens import new_token
from games.models import Game


class Channel(models.TextChoices):
    MAIL = "mail"
    PUSH = "push"


class Addressed(models.Model):
    """Where to write, in which language, and the address at which the reader knows the site."""

    address = models.TextField()  # an e-mail address, or a push service's endpoint
    language = models.CharField(max_length=8)
    origin = models.CharField(max_length=300)
    created_at = models.FloatField()

    class Meta:
        abstract = True

    def link(self, path: str) -> str:
        return f"{site_settings.current().address or self.origin.rstrip('/')}{path}"


class Subscription(Addressed):
    key = models.CharField(max_length=32, unique=True, default=new_token)
    guest = models.ForeignKey(Guest, on_delete=models.CASCADE, related_name="subscriptions", db_index=False)
    # A mail opens a seat. An address left on a shared computer must not get those of whoever signs in there next.
    whole_account = models.BooleanField(default=False)
    channel = models.CharField(max_length=4, choices=Channel)
    digest = models.CharField(max_length=32, db_index=True)  # of the address
    push_keys = models.JSONField(default=dict, blank=True)
    confirmed = models.BooleanField(default=False)
    failing = models.BooleanField(default=False)  # the last attempt did not get through

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["guest", "digest"], name="one_subscription_for_each_address")]

    def __str__(self) -> str:
        return f"{self.channel} for guest {self.guest_id}"


class Queued(models.Model):
    due_at = models.FloatField(null=True, db_index=True)  # the next attempt; None once sent or given up
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class Notice(Queued):
    """Stays until its game ends, so that the same turn is never announced twice."""

    subscription = models.ForeignKey(Subscription, on_delete=models.CASCADE, related_name="notices", db_index=False)
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+")
    clock = models.CharField(max_length=60)
    is_reminder = models.BooleanField(default=False)
    created_at = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "game", "clock", "is_reminder"], name="one_notice_a_turn")
        ]

    def __str__(self) -> str:
        return f"{self.game_id}:{self.clock}"


class Letter(Queued, Addressed):
    """A mail to an address that may be a stranger's. Once it has left, only its `mailbox` is kept, to count it."""

    class Purpose(models.TextChoices):
        CONFIRMATION = "confirmation"
        PASSWORD = "password"

    purpose = models.CharField(max_length=12, choices=Purpose)
    about = models.CharField(max_length=150, blank=True)  # a subscription's key, or a username
    mailbox = models.CharField(max_length=32)  # a digest
    subject = models.CharField(max_length=32, blank=True, default="")  # a digest of `about`, to tell a repeat
    rank = models.PositiveIntegerField()  # among the letters to this mailbox

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mailbox", "rank"], name="letters_in_single_file")]

    def __str__(self) -> str:
        return f"{self.purpose} {self.pk}"
