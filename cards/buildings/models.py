import secrets
from typing import Any

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from cards.buildings import codec
from cards.buildings.card import Card, Colour, Design
from cards.buildings.names import fold
from cards.buildings.shapes import Shape

SUPPLY = [MaxValueValidator(60)]
COLOURS = [(Colour.VIOLET.value, _("face violette")), (Colour.ORANGE.value, _("face orange"))]


def new_key() -> str:
    return secrets.token_hex(8)


class Building(models.Model):
    """Games and sheets keep a frozen `Card`, so editing or deleting a building changes none of them."""

    key = models.CharField(max_length=40, unique=True, default=new_key, editable=False)
    name = models.CharField(_("nom"), max_length=60)
    folded_name = models.TextField(editable=False)
    shape = models.CharField(_("forme"), max_length=20)
    supply_2 = models.PositiveSmallIntegerField(_("exemplaires à 2 joueurs"), default=4, validators=SUPPLY)
    supply_3 = models.PositiveSmallIntegerField(_("exemplaires à 3 joueurs"), default=5, validators=SUPPLY)
    supply_4 = models.PositiveSmallIntegerField(_("exemplaires à 4 joueurs"), default=6, validators=SUPPLY)
    violet = models.JSONField(_("face violette"))
    orange = models.JSONField(_("face orange"))
    unofficial = models.BooleanField(
        _("non officiel"), default=False, help_text=_("À cocher pour une création ; pas pour une carte de la boîte.")
    )
    listed = models.BooleanField(_("proposé à tout le site"), default=True)

    class Meta:
        verbose_name = _("bâtiment")
        verbose_name_plural = _("bâtiments")
        ordering = ["folded_name", "pk"]
        constraints = [
            # The notation names a card by its name alone.
            models.UniqueConstraint(fields=["folded_name"], condition=models.Q(listed=True), name="one_listed_building")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.name)
        super().save(*args, **kwargs)

    @property
    def size(self) -> int:
        return self.shape.count("#")

    def design(self) -> Design:
        return Design(
            key=self.key,
            name=self.name,
            shape=Shape.from_text(self.shape),
            supply=(self.supply_2, self.supply_3, self.supply_4),
            violet=codec.side_from_json(self.violet),
            orange=codec.side_from_json(self.orange),
            unofficial=bool(self.unofficial),
        )

    def cards(self) -> tuple[Card, ...]:
        return tuple(map(self.design().card, Colour))


class Category(models.Model):
    """Five buildings, each with a suggested side. A higher app that owns an unlisted one keeps the link to it."""

    name = models.CharField(_("nom"), max_length=60)
    description = models.CharField(_("description"), max_length=200, blank=True)
    is_mix = models.BooleanField(
        _("mélange"), default=False, help_text=_("Ses cartes viennent de plusieurs catégories.")
    )
    first_game = models.BooleanField(_("conseillée pour une première partie"), default=False)
    listed = models.BooleanField(_("proposée à tout le site"), default=True)

    class Meta:
        verbose_name = _("catégorie de bâtiments")
        verbose_name_plural = _("catégories de bâtiments")
        ordering = ["-first_game", "is_mix", "pk"]

    def __str__(self) -> str:
        return self.name

    def cards(self) -> tuple[Card, ...]:
        """Smallest first."""
        return tuple(pick.building.design().card(Colour(pick.colour)) for pick in self.picks.all())

    @property
    def unofficial(self) -> bool:
        return any(pick.building.unofficial for pick in self.picks.all())


class Pick(models.Model):
    category = models.ForeignKey(Category, models.CASCADE, related_name="picks", verbose_name=_("catégorie"))
    building = models.ForeignKey(Building, models.PROTECT, related_name="picks")
    colour = models.CharField(max_length=6, choices=COLOURS)
    position = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name = _("carte d’une catégorie")
        verbose_name_plural = _("cartes d’une catégorie")
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["category", "building"], name="one_pick_per_building")]

    def __str__(self) -> str:
        return f"{self.category} : {self.building}"
