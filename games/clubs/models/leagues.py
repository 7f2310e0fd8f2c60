from django.db import models
from django.utils.translation import gettext_lazy as _

from games.clubs.models.clubs import Club, Title
from games.clubs.rules.points import Scale
from games.clubs.rules.seasons import Span


class League(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="leagues")
    name = models.CharField(_("nom de la ligue"), max_length=80)
    titles = models.ManyToManyField(Title, blank=True, related_name="leagues")  # none means every game
    renews = models.BooleanField(default=True)

    class Meta:
        verbose_name = _("ligue")
        verbose_name_plural = _("ligues")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Season(models.Model):
    """Each season has its own scale, in hundredths of a point, so that a new rule rewrites no past year."""

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(_("nom de la saison"), max_length=60)
    first_day = models.DateField(_("premier jour"))
    last_day = models.DateField(_("dernier jour"))
    per_play = models.IntegerField(default=Scale.per_play)
    per_beaten = models.IntegerField(default=Scale.per_beaten)
    per_tied = models.IntegerField(default=Scale.per_tied)
    by_place = models.JSONField(default=list)
    best_of = models.PositiveSmallIntegerField(default=0)
    minimum_plays = models.PositiveSmallIntegerField(default=0)
    final = models.JSONField(null=True)  # once closed: {"format", "rows"}, the standings of that moment

    class Meta:
        verbose_name = _("saison")
        verbose_name_plural = _("saisons")
        ordering = ["-first_day", "pk"]

    def __str__(self) -> str:
        return f"{self.league} {self.name}"

    @property
    def is_closed(self) -> bool:
        return self.final is not None

    @property
    def span(self) -> Span:
        return Span(self.first_day, self.last_day)

    @property
    def scale(self) -> Scale:
        return Scale(self.per_play, self.per_beaten, self.per_tied, tuple(self.by_place))


class Checkpoint(models.Model):
    """A `Book` of one scope's plays before the day `until`. Only a cache: any of them may be computed again.

    `trail` holds [play, player, rating] for the plays since the checkpoint that this one resumed from.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="checkpoints", db_index=False)
    scope = models.CharField(max_length=32)
    since = models.DateField()
    until = models.DateField()
    book = models.JSONField()
    trail = models.JSONField()

    class Meta:
        verbose_name = _("classement intermédiaire")
        verbose_name_plural = _("classements intermédiaires")
        constraints = [models.UniqueConstraint(fields=["club", "scope", "until"], name="one_checkpoint_a_day")]
        indexes = [models.Index(fields=["club", "until"], name="checkpoints_by_day")]

    def __str__(self) -> str:
        return f"{self.scope} {self.until}"
