from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.writing import Value, write_local_csv, write_xlsx
from games.clubs.imports.digests import Origin, club_mark
from games.clubs.imports.history import FilePlay, Name
from games.clubs.models import Club
from games.clubs.selectors.books import Scope, results_in_order
from games.clubs.selectors.held import held_plays

HEADER = (
    *("date", "jeu", "partie", "joueur", "score", "rang", "victoire", "équipe", "coopérative"),
    *("invité", "heure", "plus petit gagne", "identifiant Tablée"),
)


def results_file(club: int, extension: str = "csv") -> bytes:
    """Every result, as a table that an import reads back whole."""
    rows = _rows(Club.objects.get(pk=club))
    return write_xlsx(HEADER, rows, title=_("Résultats")) if extension == "xlsx" else write_local_csv(HEADER, rows)


def _rows(club: Club) -> Iterator[list[Value]]:
    """Plays are numbered in the order in which ratings take them, which another club thus keeps."""
    held, mark = held_plays(club.pk), club_mark(club.pk, club.created_at)
    names, titles = dict(club.players.values_list("pk", "name")), club.titles.in_bulk()
    numbers: Counter[object] = Counter()
    for result in results_in_order(club.pk, Scope(club.pk).plays()):
        if not (play := held.get(result.id)):
            continue
        title, numbers[play.day] = titles[play.title], numbers[play.day] + 1
        seats = [(Name(names[player]) if player else None, end) for player, end in play.seats]
        stamp = FilePlay("", Name(title.name), play.day, None, seats, cooperative=play.cooperative).stamp
        time = f"{play.time:%H:%M:%S}" if play.time else ""
        for index, (name, end) in enumerate(seats, 1):
            player = name.text if name else _("Invité %(number)d") % {"number": index}
            score = int(end.score) if end.score is not None and end.score.is_integer() else end.score
            yield [
                *(
                    play.day.isoformat(),
                    title.name,
                    numbers[play.day],
                    player,
                    score,
                    end.place,
                    int(end.won),
                    end.team,
                ),
                *(
                    int(play.cooperative),
                    int(not name),
                    time,
                    int(title.lowest_wins),
                    str(Origin(mark, play.pk, stamp)),
                ),
            ]
