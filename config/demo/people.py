"""The sample club's players and evenings."""

from datetime import date, timedelta

from django.utils import timezone

# How well each one plays, so that the standings have a story.
SKILLS = {"Odile": 7, "Malik": 6, "Suzanne": 6, "Gaspard": 5, "Inès": 5, "Jeanne": 4, "Anatole": 3, "Lison": 3}
THURSDAY = 3
HOLIDAYS = {7, 8}


def labelled(name: str) -> str:
    return f"{name} (exemple)"


def evenings() -> list[date]:
    """A year of Thursdays, oldest first."""
    today = timezone.localdate()
    days = (today - timedelta(days=ago) for ago in range(365, 0, -1))
    return [day for day in days if day.weekday() == THURSDAY and day.month not in HOLIDAYS]
