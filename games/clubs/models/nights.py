from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.clubs.models.clubs import Club, Player, Title
from games.clubs.models.plays import Play
from games.models import Game
from scoring.models import Sheet


class Night(models.Model):
    """One draw of tables. An evening with three rounds has three."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    day = models.DateField(default=timezone.localdate)
    title = models.ForeignKey(Title, models.SET_NULL, null=True, related_name="+")
    table_size = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name = _("soirée")
        verbose_name_plural = _("soirées")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.day)

    def get_absolute_url(self) -> str:
        return self.club.url("night", self.pk)


class NightTable(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    players = models.ManyToManyField(Player, related_name="night_tables")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, related_name="+")
    play = models.ForeignKey(Play, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = _("table de soirée")
        verbose_name_plural = _("tables de soirée")
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.night}:{self.number}"

    @property
    def is_started(self) -> bool:
        abandoned = self.game is not None and self.game.abandoned
        deleted = self.play is not None and bool(self.play.removed)
        return bool(self.game_id or self.sheet_id or self.play_id) and not abandoned and not deleted
