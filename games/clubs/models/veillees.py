import datetime

from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from games.clubs.models.clubs import Club
from games.writing.models import Text


class WeeklyVeillee(models.Model):
    """A veillée over days that the site opens every week, for the whole roster."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="weekly_veillee")
    weekday = models.PositiveSmallIntegerField(_("jour d’ouverture"), choices=WEEKDAYS, default=0)
    time = models.TimeField(_("heure"), default=datetime.time(8))  # in the site's time zone
    writing_days = models.PositiveSmallIntegerField(_("jours pour écrire"), default=4)
    prompts = models.TextField(_("sujets des prochaines semaines"), blank=True)  # one a line; each is used once
    vote = models.BooleanField(_("voter pour les textes"), default=True)
    counts = models.BooleanField(_("compter au classement"), default=False)
    next_at = models.DateTimeField(db_index=True)
    problem = models.TextField(blank=True)  # why the last one did not open

    class Meta:
        verbose_name = _("veillée de chaque semaine")
        verbose_name_plural = _("veillées de chaque semaine")

    def __str__(self) -> str:
        return str(self.club)


class Offer(models.Model):
    """A text that its author has offered to the club's book, until its veillée is over."""

    text = models.OneToOneField(Text, models.CASCADE, related_name="+")
    recorded_by = models.CharField(max_length=60, blank=True)  # the host who took the word of an author on paper

    class Meta:
        verbose_name = _("texte offert")
        verbose_name_plural = _("textes offerts")

    def __str__(self) -> str:
        return str(self.text)
