from django.db import models
from django.utils.translation import gettext_lazy as _

from games.clubs.models.clubs import Club


class ClubPicture(models.Model):
    """A clean JPEG. Held in the database, it is as private as its club, and goes with it."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="picture")
    content = models.BinaryField()
    digest = models.CharField(max_length=16)

    class Meta:
        verbose_name = _("image du club")
        verbose_name_plural = _("images des clubs")

    def __str__(self) -> str:
        return str(self.club)
