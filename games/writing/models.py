"""Rounds and their texts. They keep the label of the app that made their tables, and its migrations."""

from django.db import models
from django.utils import timezone

from cards.boards.wording import street_in
from cards.decks import editions
from cards.decks.faces import Face
from cards.decks.languages import readers_version
from cards.models import CardVersion
from games.models import Game, Seat

LONGEST_TEXT = 4000


class Round(models.Model):
    """A writing round, kept once its result is known. Nothing in it is secret from the table any more."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    card = models.ForeignKey(CardVersion, on_delete=models.PROTECT, related_name="rounds")
    street = models.CharField(max_length=60, blank=True)
    language = models.CharField(max_length=4, default="fr", db_default="fr")  # the table's
    tie_rolls = models.JSONField(default=list)  # each throw is a list of [seat number, die]
    closed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "demots"
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_round_for_each_number")]

    def __str__(self) -> str:
        return f"{self.game_id}:{self.number}"

    @property
    def face(self) -> Face:
        """As this request reads it, like `street_read`."""
        return self.face_in(readers_version(self.language))

    @property
    def street_read(self) -> str:
        return self.street_in(readers_version(self.language))

    def face_in(self, language: str) -> Face:
        return editions.face(self.card_id).in_language(language)

    def street_in(self, language: str) -> str:
        return street_in(language, self.street)


class Text(models.Model):
    """What one seat wrote in one round, from its first draft on.

    `round` is set when the result is known, and only for a text that the table may read. Until then, show a text
    to others only by a `key` that the rules' view gives.
    """

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="texts", db_index=False)
    round_number = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=16, db_index=True)
    body = models.TextField(blank=True)
    language = models.CharField(max_length=2, default="fr", db_default="fr")  # of the card that its author saw
    draft_version = models.BigIntegerField(default=0)
    draft_page = models.CharField(max_length=16, blank=True, default="", db_default="")  # which page saved that version
    late_body = models.TextField(blank=True)  # arrived after the hand-in: for its author's eyes only
    paper = models.BooleanField(default=False)
    photo = models.CharField(max_length=40, blank=True, default="", db_default="")  # of the sheet; see `photos`
    told = models.BooleanField(default=False, db_default=False)  # its desk said that organisers would read it
    hidden = models.BooleanField(default=False)  # by the host
    round = models.ForeignKey(Round, null=True, blank=True, on_delete=models.CASCADE, related_name="texts")
    votes = models.PositiveSmallIntegerField(default=0)
    won = models.BooleanField(default=False)

    class Meta:
        app_label = "demots"
        constraints = [models.UniqueConstraint(fields=["seat", "round_number"], name="one_text_a_seat_a_round")]

    def __str__(self) -> str:
        return self.key
