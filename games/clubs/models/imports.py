from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.clubs.models.clubs import Club


class Import(models.Model):
    """What one import chose and did. It holds ids and digests, and no player's name."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=120, blank=True)
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=32, blank=True)  # the next file of this kind is read with the same `choices`
    choices = models.JSONField(default=dict)
    created = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)
    withdrawn = models.PositiveIntegerField(default=0)
    undo = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("import de résultats")
        verbose_name_plural = _("imports de résultats")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
