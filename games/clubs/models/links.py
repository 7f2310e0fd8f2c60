"""What ties a club to things that lower apps own."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from cards.buildings.models import Building, Category
from cards.models import Deck
from games.accounts.models import User
from games.clubs.models.clubs import Club, Player
from games.models import Game, Seat
from scoring.models import Box, Sheet


class ClubTable(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    game = models.OneToOneField(Game, models.CASCADE, related_name="club_table")
    counts = models.BooleanField(default=True, db_default=True)  # in the club's leagues
    weekly = models.BooleanField(default=False, db_default=False)  # opened by the schedule: any organiser hosts it

    class Meta:
        verbose_name = _("table de club")
        verbose_name_plural = _("tables de club")

    def __str__(self) -> str:
        return str(self.game)


class SeatLink(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="club_link")
    player = models.ForeignKey(Player, models.CASCADE, related_name="seat_links")

    class Meta:
        verbose_name = _("place d’un joueur du club")
        verbose_name_plural = _("places des joueurs du club")

    def __str__(self) -> str:
        return str(self.seat)


class FormerSeat(models.Model):
    """A seat, at one of a club's tables, of someone who has left the club. It opens no table for the club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_seats")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")

    class Meta:
        verbose_name = _("place d’un ancien membre")
        verbose_name_plural = _("places des anciens membres")

    def __str__(self) -> str:
        return str(self.seat)


class ClubSheet(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="sheets")
    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="club_sheet")

    class Meta:
        verbose_name = _("feuille de club")
        verbose_name_plural = _("feuilles de club")

    def __str__(self) -> str:
        return str(self.sheet)


class SheetColumn(models.Model):
    """Follows its column when the sheet's players change seats."""

    entry = models.OneToOneField("scoring.Entry", models.CASCADE, related_name="club_link")
    player = models.ForeignKey(Player, models.CASCADE, related_name="sheet_columns")

    class Meta:
        verbose_name = _("colonne d’un joueur du club")
        verbose_name_plural = _("colonnes des joueurs du club")

    def __str__(self) -> str:
        return str(self.player)


class ClubDeck(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="decks")
    deck = models.OneToOneField(Deck, models.CASCADE, related_name="club_link")

    class Meta:
        verbose_name = _("paquet de club")
        verbose_name_plural = _("paquets de club")

    def __str__(self) -> str:
        return str(self.deck)


class ClubCategory(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="categories")
    category = models.OneToOneField(Category, models.CASCADE, related_name="club_link")

    class Meta:
        verbose_name = _("catégorie de club")
        verbose_name_plural = _("catégories de club")

    def __str__(self) -> str:
        return str(self.category)


class ClubBuilding(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="buildings")
    building = models.OneToOneField(Building, models.CASCADE, related_name="club_link")

    class Meta:
        verbose_name = _("bâtiment de club")
        verbose_name_plural = _("bâtiments de club")

    def __str__(self) -> str:
        return str(self.building)


class ClubBox(models.Model):
    club = models.OneToOneField(Club, models.CASCADE, related_name="box_link")
    box = models.OneToOneField(Box, models.CASCADE, related_name="club_link")

    class Meta:
        verbose_name = _("boîte de club")
        verbose_name_plural = _("boîtes de club")

    def __str__(self) -> str:
        return str(self.club)
