import secrets
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Guest

LONGEST_NAME = 30
HOST = "host"


class Pace(models.TextChoices):
    LIVE = "live", _("En direct")
    ASYNC = "async", _("Sur plusieurs jours")


class Status(models.TextChoices):
    LOBBY = "lobby", _("En attente de joueurs")
    PLAYING = "playing", _("En cours")
    FINISHED = "finished", _("Terminée")


class Presence(models.TextChoices):
    PRESENT = "present", _("À table")
    AWAY = "away", _("En absence")
    LEFT = "left", _("A quitté la table")
    REMOVED = "removed", _("Place retirée")


class Colour(models.TextChoices):
    RED = "red", _("Rouge")
    BLUE = "blue", _("Bleu")
    GREEN = "green", _("Vert")
    YELLOW = "yellow", _("Jaune")
    PURPLE = "purple", _("Violet")
    ORANGE = "orange", _("Orange")
    PINK = "pink", _("Rose")
    BLACK = "black", _("Noir")


class Figure(models.TextChoices):
    FOX = "fox", _("Renard")
    OWL = "owl", _("Hibou")
    CAT = "cat", _("Chat")
    RABBIT = "rabbit", _("Lapin")
    ELEPHANT = "elephant", _("Éléphant")
    ROOSTER = "rooster", _("Coq")
    WHALE = "whale", _("Baleine")
    SQUIRREL = "squirrel", _("Écureuil")
    TURTLE = "turtle", _("Tortue")
    PENGUIN = "penguin", _("Manchot")
    DRAGON = "dragon", _("Dragon")
    OCTOPUS = "octopus", _("Pieuvre")


class Actor(models.TextChoices):
    PLAYER = "player"
    AUTOMATON = "automaton"
    DEADLINE = "deadline"
    HOST = "host"
    TABLE = "table"


def new_secret() -> str:
    return secrets.token_hex(16)


def awaited_in(awaiting: dict[str, dict[str, Any]], number: int | None, is_host: bool) -> dict[str, Any] | None:
    return awaiting.get(str(number)) or (awaiting.get(HOST) if is_host else None)


class Game(models.Model):
    code = models.CharField(_("code"), max_length=12, unique=True)
    kind = models.CharField(_("jeu"), max_length=12)
    pace = models.CharField(_("rythme"), max_length=5, choices=Pace)
    status = models.CharField(_("état"), max_length=8, choices=Status, default=Status.LOBBY)
    options = models.JSONField(default=dict)
    secret = models.CharField(max_length=32, default=new_secret)
    locked = models.BooleanField(default=False)
    reactions = models.JSONField(default=dict)  # see games.tables.reactions
    reactions_off = models.BooleanField(default=False)
    has_automata = models.BooleanField(_("avec automates"), default=False)
    abandoned = models.BooleanField(_("abandonnée"), default=False)
    rematch = models.OneToOneField("self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(_("créée le"), default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    is_scheduled = models.BooleanField(default=False, db_default=False)  # a calendar started it, and nobody hosts it
    back_on = models.DateField(null=True, blank=True)  # from its latest holiday
    holiday_proposal = models.JSONField(default=dict, blank=True)  # see games.tables.rests

    # A move rewrites the fields below. Their times are Unix seconds, which a poll reads without converting.
    revision = models.PositiveIntegerField(default=0)
    snapshot = models.JSONField(default=dict)
    chance_counter = models.PositiveIntegerField(default=0)
    clocks = models.JSONField(default=dict)
    awaiting = models.JSONField(default=dict)  # seat number, or HOST: {"decision", "clock", "deadline"}
    due_at = models.FloatField(null=True, blank=True)
    moved_at = models.FloatField(default=0)
    paused_at = models.FloatField(null=True, blank=True)
    paused_by_host = models.BooleanField(default=False)
    stood_still = models.FloatField(default=0)  # seconds of pauses and outages, which a timed game gets back

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(fields=["due_at"], name="games_due", condition=models.Q(due_at__isnull=False)),
            models.Index(fields=["status"], name="games_status"),
        ]

    def __str__(self) -> str:
        return f"{self.code[:4]} {self.code[4:]}"

    def get_absolute_url(self) -> str:
        return reverse("games:table", args=[self.code])

    def awaited_from(self, seat: "Seat") -> dict[str, Any] | None:
        return awaited_in(self.awaiting, seat.number, seat.is_host)

    @property
    def is_live(self) -> bool:
        return self.pace == Pace.LIVE

    @property
    def counts(self) -> bool:
        """Whether a league may count it."""
        return self.status == Status.FINISHED and not self.abandoned and not self.has_automata


class Seat(models.Model):
    """A player, or someone who only watches or hosts. Snapshots and the log know a player by `number` alone."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats")
    name = models.CharField(_("nom"), max_length=LONGEST_NAME + 10, blank=True)
    colour = models.CharField(max_length=10, choices=Colour, blank=True)
    figure = models.CharField(max_length=10, choices=Figure, blank=True)
    plays = models.BooleanField(_("joue"), default=True)
    number = models.PositiveSmallIntegerField(null=True, blank=True)
    is_host = models.BooleanField(_("hôte"), default=False)
    opened_table = models.BooleanField(default=False)  # and so may take it back from whoever hosts it
    automaton = models.CharField(max_length=12, blank=True)  # its level; empty for a person
    reserved = models.BooleanField(default=False)  # named in advance: whoever has the code may claim it
    shared_device = models.BooleanField(default=False)  # added on someone else's device, so not that account's own
    # Played by picking its name on a shared device. Such a device has a seat too, which only watches.
    by_name = models.BooleanField(default=False, db_default=False)
    paper = models.BooleanField(default=False)
    presence = models.CharField(_("présence"), max_length=8, choices=Presence, default=Presence.PRESENT)
    misses = models.PositiveSmallIntegerField(default=0)
    absences = models.PositiveSmallIntegerField(default=0)
    rank = models.PositiveSmallIntegerField(_("rang"), null=True, blank=True)
    holders = models.ManyToManyField(Guest, related_name="seats", blank=True)
    # Devices lent to this seat's player: they play it, but it is nothing to their account.
    borrowers = models.ManyToManyField(Guest, related_name="borrowed_seats", blank=True)
    token_hash = models.CharField(max_length=64, blank=True)
    link_version = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("place")
        verbose_name_plural = _("places")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_for_each_number")]

    def __str__(self) -> str:
        return self.name or str(_("Anonyme"))

    @property
    def initial(self) -> str:
        return next((letter.upper() for letter in str(self) if letter.isalnum()), "•")

    @property
    def is_present(self) -> bool:
        return self.presence == Presence.PRESENT

    @property
    def is_gone(self) -> bool:
        return self.presence in {Presence.LEFT, Presence.REMOVED}

    @property
    def is_device(self) -> bool:
        return self.by_name and not self.plays

    @property
    def can_be_picked(self) -> bool:
        return self.plays and not self.is_gone and (self.reserved or self.by_name)

    @property
    def is_removed(self) -> bool:
        return self.presence == Presence.REMOVED


class LogEntry(models.Model):
    """One step of a table's history. `move` may be secret; `events` are what the whole table may know."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="log", db_index=False)
    number = models.PositiveIntegerField()
    seat_number = models.PositiveSmallIntegerField(null=True)
    decision = models.CharField(max_length=60, blank=True)
    move = models.JSONField(default=dict)
    events = models.JSONField(default=list)
    by = models.CharField(max_length=10, choices=Actor)
    at = models.FloatField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_entry_for_each_revision")]

    def __str__(self) -> str:
        return f"{self.game_id}:{self.number}"


class Heartbeat(models.Model):
    """The one row in which servers note that the site is up. Its silences are the outages."""

    at = models.FloatField()
    interval = models.FloatField()  # the seconds within which the next beat is promised
    # These two tell a machine whose clock is out of step from a jump of everyone's.
    machine = models.CharField(max_length=255)
    database_time = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.machine} at {self.at}"
