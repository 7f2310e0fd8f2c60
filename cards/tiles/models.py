from django.db import models
from django.utils.translation import gettext_lazy as _

from cards.tiles.tile import Tile


class LandTile(models.Model):
    """A game keeps its own copy of the tiles, so editing or deleting one changes no game."""

    number = models.PositiveSmallIntegerField(_("numéro"), unique=True, editable=False)
    plots = models.CharField(_("cases"), max_length=20)
    start = models.BooleanField(_("tuile de départ"), default=False)
    in_play = models.BooleanField(
        _("en jeu"), default=True, help_text=_("Décochez pour l’écarter des prochaines parties sans la supprimer.")
    )

    class Meta:
        verbose_name = _("tuile")
        verbose_name_plural = _("tuiles")
        ordering = ["number"]

    def __str__(self) -> str:
        return _("Tuile %(number)s") % {"number": self.number}

    @property
    def tile(self) -> Tile:
        return Tile.from_text(self.plots, start=self.start)
