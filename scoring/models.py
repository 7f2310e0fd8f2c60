import secrets
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.buildings.card import Card
from cards.buildings.codec import card_from_json
from cards.toolkit.secret_links import Secret
from scoring.notation.storage import community_from_json
from scoring.rules.table import Community

MIN_PLAYERS = 2
MAX_PLAYERS = 4
CARDS_IN_PLAY = 5
NAME_LENGTH = 60
TITLE_LENGTH = 80


def new_code() -> str:
    return secrets.token_urlsafe(12)


def _key(subject: str) -> str:
    return Secret("scoring.link").key(subject, 24)


class Box(models.Model):
    """« Ma boîte ». A personal one with no owner is a device's; a club keeps the link to its own.

    `cards` are those typed in, and `lineups` the faces that past games had in play, the latest first.
    """

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    is_personal = models.BooleanField(default=True)
    cards = models.JSONField(default=list)
    lineups = models.JSONField(default=list)
    terrains = models.JSONField(null=True)
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("boîte")

    def __str__(self) -> str:
        return gettext("Ma boîte") if self.is_personal else gettext("La boîte du club")

    @property
    def own_cards(self) -> tuple[Card, ...]:
        return tuple(map(card_from_json, self.cards))


class Sheet(models.Model):
    """`cards` is its own copy of the cards in play, so that editing a box changes no sheet."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    title = models.CharField(_("titre"), max_length=TITLE_LENGTH, blank=True)
    played_on = models.DateField(_("date de la partie"), default=timezone.localdate)
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+")
    read_only = models.BooleanField(default=False, editable=False)
    fixed_players = models.BooleanField(default=False, editable=False)
    categories = models.JSONField(default=list, editable=False)
    box = models.ForeignKey(Box, models.SET_NULL, null=True, editable=False, related_name="+")
    cards = models.JSONField(null=True, editable=False)
    terrains = models.JSONField(null=True, editable=False)
    revision = models.PositiveIntegerField(default=0, editable=False)
    links_version = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    completed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("feuille de score")
        verbose_name_plural = _("feuilles de score")
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title or gettext("Partie de Reterra")

    def get_absolute_url(self) -> str:
        return reverse("scoring:sheet", args=[self.code])

    @property
    def in_play(self) -> tuple[Card, ...]:
        return tuple(map(card_from_json, self.cards or ()))

    @staticmethod
    def topic_of(pk: int) -> str:
        return f"sheet:{pk}"

    @property
    def key(self) -> str:
        return _key(self.link_seed)

    @property
    def link_seed(self) -> str:
        """Changes when the links are revoked."""
        return f"{self.code}#{self.links_version}" if self.links_version else self.code

    def edit_url(self) -> str:
        """Whoever opens this may correct the sheet."""
        return reverse("scoring:unlock", args=[self.code, self.key])


class Entry(models.Model):
    """One player's column. `lines`, `building_count` and `rank` are recomputed whenever the sheet is saved."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="entries")
    seat = models.PositiveSmallIntegerField()
    name = models.CharField(_("nom"), max_length=NAME_LENGTH, blank=True)
    content = models.JSONField(null=True)
    forfeit = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)
    lines = models.JSONField(default=dict)
    building_count = models.PositiveSmallIntegerField(default=0)
    rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        verbose_name = _("colonne")
        ordering = ["seat"]

    def __str__(self) -> str:
        return self.name or gettext("Joueur %(n)s") % {"n": self.seat + 1}

    @cached_property
    def community(self) -> Community:
        return community_from_json(self.content)

    @property
    def total(self) -> int:
        return int(sum(self.lines.values()))

    @property
    def key(self) -> str:
        return _key(f"{self.sheet.link_seed}/{self.pk}")

    def invitation_url(self) -> str:
        """Whoever opens this may fill in this column, until the sheet is complete."""
        return reverse("scoring:unlock", args=[self.sheet.code, self.key])


class EntryPhoto(models.Model):
    """A column's straightened photo, which its author asked to keep. It holds nothing but pixels."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    jpeg = models.BinaryField()

    class Meta:
        verbose_name = _("photo d’une communauté")

    def __str__(self) -> str:
        return str(self.entry)
