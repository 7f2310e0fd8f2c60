from django.db import models

from cards.buildings.models import Category
from games.accounts.models import Guest
from games.models import Game
from scoring.models import Sheet


class FrozenBox(models.Model):
    """Tiles and cards as they were when a game began, under their hash. Games with the same content share one."""

    digest = models.CharField(primary_key=True, max_length=64)
    content = models.JSONField()

    def __str__(self) -> str:
        return self.digest


class FinalSheet(models.Model):
    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="final_sheet")
    sheet = models.OneToOneField(Sheet, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.game)


class SavedChoice(models.Model):
    """Five cards that a host has named, and that only they are offered."""

    guest = models.ForeignKey(Guest, on_delete=models.CASCADE, related_name="reterra_choices")
    category = models.OneToOneField(Category, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.category)
