from typing import Any

from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cards.toolkit.endpoints import READ, endpoint
from cards.toolkit.spreadsheets.writing import CSV_TYPE, XLSX_TYPE, Value, write_local_csv, write_xlsx
from games.clubs import wording
from games.clubs.access import Visit
from games.clubs.selectors.standings import (
    Row,
    View,
    add_game_ratings,
    changed_since_closing,
    rated_titles,
    standings,
    titles_played,
)
from games.clubs.views.gates import READERS

RATED_IN_FILE = 12


def filters(visit: Visit, view: View) -> dict[str, Any]:
    """The context of `clubs/_filters.html`."""
    titles = titles_played(view)
    return {
        "view": view,
        "seasons": visit.seasons(),
        "titles": titles + [view.title] * (view.title not in [None, *titles]),
    }


@endpoint(READ, READERS)
def table(visit: Visit) -> HttpResponse:
    view = visit.view()
    rows, context = standings(view), filters(visit, view)
    rated = rated_titles(view)
    add_game_ratings(view, rows, rated)
    site_titles = dict(visit.club.titles.exclude(kind="").values_list("kind", "pk"))
    podium = [row for row in rows if row.rank and row.rank <= 3]
    return visit.render(
        "standings",
        **context,
        rows=rows,
        rated=rated,
        podium=podium if view.is_frozen or len(podium) >= 3 else [],
        details=[(table, site_titles[table.kind]) for table in wording.details_of(rows)],
        has_changed=changed_since_closing(view),
        today=timezone.localdate(),
    )


@endpoint(READ, READERS, limit="documents")
def export(visit: Visit, extension: str) -> HttpResponse:
    if extension not in {"csv", "xlsx"}:
        raise Http404
    view = visit.view()
    header, rows = _sheet(view, standings(view))
    if extension == "xlsx":
        response = HttpResponse(write_xlsx(header, rows, title=_("Classement")), content_type=XLSX_TYPE)
    else:
        response = HttpResponse(write_local_csv(header, rows), content_type=CSV_TYPE)
    name = slugify(" ".join(str(part) for part in (view.club.slug, view.season, view.title) if part).replace("–", "-"))
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{extension}") or ""
    return response


def _sheet(view: View, rows: list[Row]) -> tuple[list[str], list[list[Value]]]:
    rated = [] if view.title else titles_played(view)[:RATED_IN_FILE]
    add_game_ratings(view, rows, rated)
    header = [
        _("Rang"),
        _("Joueur"),
        _("Points"),
        pgettext("results", "Parties"),
        _("Victoires"),
        _("Forme récente"),
        _("Cote"),
    ]
    header += [f"{_('Cote')} · {title}" for title in rated]
    details = wording.details_of(rows)
    header += [label for table in details for label in table.labels]
    extras = [({row.player: figures for row, figures in table.rows}, len(table.labels)) for table in details]
    lines: list[list[Value]] = []
    for row in rows:
        figures = [row.rating, *(rating for _title, rating in row.game_ratings)]
        figures += [figure for known, width in extras for figure in known.get(row.player, [None] * width)]
        form = "".join({"won": "★", "middle": "●", "last": "○"}[each] for each in row.form)
        rounded = (None if figure is None else round(figure, 2) for figure in figures)
        lines.append([row.rank, row.name, row.points, row.plays, row.wins, form, *rounded])
    return header, lines
