from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.clubs.models.clubs import Club, Player, Title
from games.models import Game
from scoring.models import Sheet

LONGEST_LABEL = 80


class Source(models.TextChoices):
    FORM = "form", _("Résultat noté à la main")
    ONLINE = "online", _("Partie en ligne")
    SHEET = "sheet", _("Feuille de score")
    TABLE = "table", _("Importée d’un tableau")
    BGSTATS = "bgstats", _("Importée de BG Stats")
    BGG = "bgg", _("Importée de BoardGameGeek")


class Removal(models.TextChoices):
    BY_HAND = "hand"
    BY_SOURCE = "source"  # its sheet is incomplete again, its event's table started again, or an export ignores it


class Play(models.Model):
    """One result. A deleted play keeps its row, so that it can come back and no import brings it back."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="plays", db_index=False)
    title = models.ForeignKey(Title, models.RESTRICT, related_name="plays", db_index=False)
    day = models.DateField()
    time = models.TimeField(null=True)
    label = models.CharField(max_length=LONGEST_LABEL, blank=True)
    cooperative = models.BooleanField(default=False)
    source = models.CharField(max_length=8, choices=Source)
    key = models.CharField(max_length=64)  # its identity within its source: each result counts once
    fingerprint = models.CharField(max_length=32, blank=True)  # of what its file last said
    removed = models.CharField(max_length=6, choices=Removal, blank=True)
    # In the club's standings, which a tournament's play may not. Imports insert their rows in SQL.
    counts = models.BooleanField(default=True, db_default=True)
    revision = models.PositiveIntegerField(default=0)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, related_name="+")
    recorded_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = _("résultat de partie")
        verbose_name_plural = _("résultats de parties")
        constraints = [models.UniqueConstraint(fields=["club", "source", "key"], name="each_result_counts_once")]
        indexes = [
            models.Index(fields=["club", "day"], name="plays_by_day"),
            models.Index(fields=["title", "day"], name="plays_by_title"),
        ]

    def __str__(self) -> str:
        return f"{self.title}, {self.day:%d/%m/%Y}"

    def get_absolute_url(self) -> str:
        return self.club.url("play", self.pk)


class Participation(models.Model):
    """An anonymous guest has no player. `details` are Reterra's score lines, or Dé-mots' votes and rounds won."""

    play = models.ForeignKey(Play, models.CASCADE, related_name="participations")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="participations")
    seat = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    won = models.BooleanField()
    score = models.FloatField(null=True)
    team = models.PositiveSmallIntegerField(null=True)
    details = models.JSONField(null=True)

    class Meta:
        verbose_name = _("participation")
        verbose_name_plural = _("participations")
        ordering = ["place", "team", "seat"]

    def __str__(self) -> str:
        return f"{self.play_id}:{self.seat}"


class Action(models.TextChoices):
    CORRECTED = "corrected", _("Résultat corrigé")
    DELETED = "deleted", _("Résultat supprimé")
    RESTORED = "restored", _("Résultat rétabli")
    IMPORTED = "imported", _("Fichier importé")
    UNIMPORTED = "unimported", _("Import annulé")
    MERGED = "merged", _("Noms fusionnés")
    UNMERGED = "unmerged", _("Fusion annulée")
    CLOSED = "closed", _("Saison close")
    REOPENED = "reopened", _("Saison rouverte")
    RULES = "rules", _("Règles de la saison modifiées")


class Change(models.Model):
    """One line of a club's journal. `before` and `after` name players by id, so that a name can be erased."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="changes")
    action = models.CharField(max_length=10, choices=Action)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    play = models.ForeignKey(Play, models.CASCADE, null=True, related_name="changes")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")  # whom `note` names
    note = models.TextField(blank=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    undo = models.JSONField(null=True)  # of a merge that can be undone

    class Meta:
        verbose_name = _("ligne du journal du club")
        verbose_name_plural = _("lignes du journal du club")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_action_display()


class Upload(models.Model):
    """A file between its preview and its import. Its bytes are in the preview store, or compressed in `content`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=120)
    content = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("historique à importer")
        verbose_name_plural = _("historiques à importer")

    def __str__(self) -> str:
        return self.name
