from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.clubs.models.clubs import Club, Player, Title
from games.clubs.models.events import Event
from games.clubs.models.plays import Play
from games.models import Game
from scoring.models import Sheet


class Night(models.Model):
    """One round of an event, of any kind. It keeps the name under which it was released: see `Round`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    day = models.DateField(default=timezone.localdate)
    title = models.ForeignKey(Title, models.SET_NULL, null=True, related_name="+")
    table_size = models.PositiveSmallIntegerField()
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField(default=1)
    is_final = models.BooleanField(default=False)
    byes = models.ManyToManyField(Player, related_name="byes")
    drawn_at = models.DateTimeField(null=True, default=timezone.now)
    ends_at = models.DateTimeField(null=True)  # by the room's clock
    is_opened = models.BooleanField(default=False, db_default=False)  # a matchday whose tables have been started

    class Meta:
        verbose_name = _("soirée")
        verbose_name_plural = _("soirées")
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="event_rounds_are_numbered")]

    def __str__(self) -> str:
        return str(self.day)

    def save(self, *args: Any, **kwargs: Any) -> None:
        """With no event, it is a night by itself."""
        if not hasattr(self, "event"):
            self.event = Event.objects.create(club=self.club, day=self.day, table_size=self.table_size)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        if self.event.is_night:
            return self.event.club.url("night", self.pk)
        return f"{self.event.get_absolute_url()}?tour={self.number}"


class NightTable(models.Model):
    """One table of a round. `play` is its one result, even when that comes from its `game` or its `sheet`."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    players = models.ManyToManyField(Player, related_name="night_tables")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, related_name="+")
    play = models.ForeignKey(Play, models.SET_NULL, null=True, related_name="+")
    forfeits = models.ManyToManyField(Player, related_name="forfeited_tables")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")  # who may still mend `play`
    is_ruled = models.BooleanField(default=False, db_default=False)  # an unplayed match, settled by the fixtures' rule

    class Meta:
        verbose_name = _("table de soirée")
        verbose_name_plural = _("tables de soirée")
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.night}:{self.number}"

    @property
    def is_started(self) -> bool:
        is_online = self.game is not None and not self.game.abandoned
        return is_online or bool(self.sheet_id) or (self.play is not None and not self.play.removed)


Round = Night
EventTable = NightTable


class Objection(models.Model):
    """A player's own version of their table's result, until an organiser settles it."""

    table = models.ForeignKey(NightTable, models.CASCADE, related_name="objections")
    by = models.ForeignKey(Player, models.CASCADE, related_name="objections")
    rows = models.JSONField()  # {"player", "place", "won", "score"}, from first to last

    class Meta:
        verbose_name = _("désaccord")
        verbose_name_plural = _("désaccords")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.table}:{self.by_id}"
