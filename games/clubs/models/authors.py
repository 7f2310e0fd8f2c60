"""A roster player as an author: which texts are theirs, what their parents have answered, what was corrected."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.clubs.models.clubs import Player
from games.livre_dor.models import Entry
from games.writing.models import Text

LONGEST_PARENT = 120


class Authorship(models.Model):
    """Names an entry's author where no seat does: a text from paper, or one whose game has been deleted."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="authorship")
    player = models.ForeignKey(Player, models.CASCADE, related_name="authorships")
    from_seat = models.BooleanField(default=False)  # otherwise on an organiser's word

    class Meta:
        verbose_name = _("texte d’un joueur du club")
        verbose_name_plural = _("textes des joueurs du club")

    def __str__(self) -> str:
        return f"{self.player_id}:{self.entry_id}"


class YearlyConsent(models.Model):
    """A parent's answer for one child and school year. Only a merge gives a player two for one year."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="consents")
    given_for = models.PositiveBigIntegerField()  # the id of the player who was asked about, which no merge changes
    year = models.PositiveSmallIntegerField()  # in which the school year starts
    agreed = models.BooleanField()
    parent = models.CharField(max_length=LONGEST_PARENT, blank=True)
    on_slip = models.BooleanField(default=False)
    recorded_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    answered_at = models.DateTimeField(default=timezone.now)
    before = models.JSONField(null=True)  # the answer by link that this slip replaced, should the slip be a mistake
    overruled = models.BooleanField(default=False)  # by an agreement given since the merge

    class Meta:
        verbose_name = _("accord annuel d’un parent")
        verbose_name_plural = _("accords annuels des parents")
        constraints = [models.UniqueConstraint(fields=["given_for", "year"], name="one_answer_a_child_a_year")]

    def __str__(self) -> str:
        return f"{self.player_id}:{self.year}"


class Correction(models.Model):
    """An organiser's wording of a text. The text itself keeps the original."""

    text = models.OneToOneField(Text, models.CASCADE, related_name="correction")
    body = models.TextField()
    revised = models.TextField(blank=True)  # the author's own wording for the livre d'or, if it replaced that
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    corrected_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("correction d’un texte")
        verbose_name_plural = _("corrections de textes")

    def __str__(self) -> str:
        return str(self.text_id)
