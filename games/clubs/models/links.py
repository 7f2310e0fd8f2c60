"""What ties a club to things that lower apps own."""

from django.db import models

from cards.buildings.models import Building, Category
from cards.models import Deck
from games.clubs.models.clubs import Club, Player
from games.models import Game, Seat
from scoring.models import Sheet


class ClubTable(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    game = models.OneToOneField(Game, models.CASCADE, related_name="club_table")

    def __str__(self) -> str:
        return str(self.game)


class SeatLink(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="club_link")
    player = models.ForeignKey(Player, models.CASCADE, related_name="seat_links")

    def __str__(self) -> str:
        return str(self.seat)


class ClubSheet(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="sheets")
    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="club_sheet")

    def __str__(self) -> str:
        return str(self.sheet)


class SheetColumn(models.Model):
    """Follows its column when the sheet's players change seats."""

    entry = models.OneToOneField("scoring.Entry", models.CASCADE, related_name="club_link")
    player = models.ForeignKey(Player, models.CASCADE, related_name="sheet_columns")

    def __str__(self) -> str:
        return str(self.player)


class ClubDeck(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="decks")
    deck = models.OneToOneField(Deck, models.CASCADE, related_name="club_link")

    def __str__(self) -> str:
        return str(self.deck)


class ClubCategory(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="categories")
    category = models.OneToOneField(Category, models.CASCADE, related_name="club_link")

    def __str__(self) -> str:
        return str(self.category)


class ClubBuilding(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="buildings")
    building = models.OneToOneField(Building, models.CASCADE, related_name="club_link")

    def __str__(self) -> str:
        return str(self.building)
