from collections import Counter
from itertools import groupby

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.writing import Value, write_csv
from games.clubs.models import Participation

HEADER = ("date", "jeu", "partie", "joueur", "score", "rang", "victoire", "équipe", "coopérative")
FIELDS = (
    "play",
    "play__day",
    "play__title__name",
    "player__name",
    "score",
    "place",
    "won",
    "team",
    "play__cooperative",
)


def results_file(club: int) -> bytes:
    """Every result, as a table of results with three more columns."""
    seats = Participation.objects.filter(play__club=club, play__removed="")
    ordered = seats.order_by("play__day", "play__time", "play", "place", "seat").values_list(*FIELDS)
    rows: list[list[Value]] = []
    numbers: Counter[object] = Counter()
    for (_play, day, title), table in groupby(ordered, lambda seat: seat[:3]):
        numbers[day] += 1
        for index, (*_same, name, score, place, won, team, cooperative) in enumerate(table, 1):
            player = name or _("Invité %(number)d") % {"number": index}
            shown = int(score) if score is not None and score.is_integer() else score
            rows.append([day.isoformat(), title, numbers[day], player, shown, place, int(won), team, int(cooperative)])
    return write_csv(HEADER, rows)
