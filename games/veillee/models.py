from django.db import models

from cards.models import CardVersion
from games.models import Game


class Subject(models.Model):
    """What a round is written on: set by the host beforehand, or drawn when the round opens."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="subjects", db_index=False)
    number = models.PositiveSmallIntegerField()
    card = models.ForeignKey(CardVersion, on_delete=models.PROTECT, related_name="+")
    street = models.CharField(max_length=60, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_subject_for_each_round")]

    def __str__(self) -> str:
        return f"{self.game_id}:{self.number}"
