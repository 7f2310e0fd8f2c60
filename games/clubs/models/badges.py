from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from cards.toolkit.secret_links import Secret
from games.accounts.models import Guest
from games.clubs.models.clubs import Player
from games.tables.codes import syllables

CODE_SYLLABLES = 6
LINK, CODE, TYPED = Secret("clubs.badge"), Secret("clubs.badge_code"), Secret("clubs.badge_typed")


def digest_of(code: str) -> str:
    return TYPED.key(code, 64)


class Badge(models.Model):
    """A player's lasting link and short code. Its guest holds their seats. A merged player keeps both badges."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="badges")
    guest = models.OneToOneField(Guest, models.CASCADE, related_name="badge")
    seed = models.CharField(max_length=32)  # with the site's key, it gives the link and the code
    code_digest = models.CharField(max_length=64, unique=True)

    class Meta:
        verbose_name = _("badge")
        verbose_name_plural = _("badges")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def key(self) -> str:
        return LINK.key(self.seed, 22, base64=True)

    @property
    def path(self) -> str:
        return reverse("badges:open", args=[self.key])

    @property
    def code(self) -> str:
        return syllables(int(CODE.key(self.seed, 16), 16), CODE_SYLLABLES)

    @property
    def spaced_code(self) -> str:
        return " ".join(self.code[start : start + 4] for start in range(0, 2 * CODE_SYLLABLES, 4))
