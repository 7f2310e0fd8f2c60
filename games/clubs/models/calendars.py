from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from cards.toolkit.secret_links import Secret
from games.clubs.models.badges import Badge
from games.clubs.models.clubs import Club, Member
from games.models import new_secret


class CalendarLink(models.Model):
    """One person's address for a club's calendar. It ends with their membership, or with their badge."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="calendar_links")
    member = models.OneToOneField(Member, models.CASCADE, null=True, related_name="calendar_link")
    badge = models.OneToOneField(Badge, models.CASCADE, null=True, related_name="calendar_link")
    seed = models.CharField(max_length=32, default=new_secret)

    class Meta:
        verbose_name = _("abonnement à l’agenda")
        verbose_name_plural = _("abonnements à l’agenda")
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.member or self.badge)

    @property
    def key(self) -> str:
        return Secret("clubs.calendar").key(f"{self.seed}/{self.badge.seed if self.badge else ''}", 32)

    @property
    def path(self) -> str:
        return reverse("clubs:calendar_feed", args=[self.pk, self.key])
