from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cards.toolkit.secret_links import Secret
from games.clubs.models.clubs import Club, Player, Title


class EventKind(models.TextChoices):
    NIGHT = "night", _("Soirée du club")
    TOURNAMENT = "tournament", _("Tournoi")
    FIXTURES = "fixtures", _("Championnat en ligne")


class System(models.TextChoices):
    SWISS = "swiss", _("Système suisse : on affronte ceux qui ont autant de points")
    ALL = "all", _("Tous contre tous, à deux par table")


class Way(models.TextChoices):
    REAL = "real", _("À une vraie table, en notant le résultat")
    SHEET = "sheet", _("À une vraie table, avec la feuille de score de Reterra")
    ONLINE = "online", _("En ligne")


class Event(models.Model):
    """A club night, a tournament or a season's fixtures: rounds of tables, which differ in how they are paired."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=10, choices=EventKind, default=EventKind.NIGHT)
    name = models.CharField(_("nom"), max_length=80, blank=True)
    description = models.TextField(_("quelques mots"), max_length=600, blank=True)
    day = models.DateField(_("date"), default=timezone.localdate)
    time = models.TimeField(_("heure"), null=True, blank=True)
    place = models.CharField(_("lieu"), max_length=120, blank=True)
    title = models.ForeignKey(Title, models.SET_NULL, null=True, blank=True, related_name="events")
    table_size = models.PositiveSmallIntegerField(default=4)
    system = models.CharField(max_length=5, choices=System, default=System.SWISS)
    round_count = models.PositiveSmallIntegerField(default=0)  # without the final; a night has no set number
    days_apart = models.PositiveSmallIntegerField(default=7, db_default=7)  # between the matchdays of fixtures
    decision_seconds = models.PositiveIntegerField(default=86400, db_default=86400)  # at their tables
    has_final = models.BooleanField(default=False)
    way = models.CharField(max_length=6, choices=Way, default=Way.REAL)  # what a table is offered first
    counts = models.BooleanField(default=True)  # in the club's leagues; each of its plays has a copy
    is_published = models.BooleanField(default=False)
    is_ended = models.BooleanField(default=False)  # by hand: a tournament also ends with its last result
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("événement")
        verbose_name_plural = _("événements")
        ordering = ["day", "pk"]

    def __str__(self) -> str:
        return self.name or self.get_kind_display()

    def get_absolute_url(self) -> str:
        return self.url("event")

    def url(self, page: str, *arguments: object) -> str:
        return self.club.url(page, self.pk, *arguments)

    @property
    def is_night(self) -> bool:
        return self.kind == EventKind.NIGHT

    @property
    def is_fixtures(self) -> bool:
        return self.kind == EventKind.FIXTURES

    @property
    def screen_key(self) -> str:
        return Secret("clubs.screen").key(f"{self.pk}/{int(self.created_at.timestamp())}", 20)


class Presence(models.TextChoices):
    SIGNED_UP = "signed"
    PRESENT = "present"
    LEFT = "left"


class Entrant(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entrants")
    presence = models.CharField(max_length=7, choices=Presence, default=Presence.SIGNED_UP)
    number = models.PositiveIntegerField(default=0)  # in order of arrival; 0 for whoever has only signed up

    class Meta:
        verbose_name = _("inscription")
        verbose_name_plural = _("inscriptions")
        ordering = ["number", "pk"]
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_entry_for_each_player")]

    def __str__(self) -> str:
        return str(self.player)
