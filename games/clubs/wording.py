"""Figures and rules, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.clubs.models import Season
from games.clubs.rules.points import POINT, Scale
from games.clubs.selectors.standings import Row
from games.clubs.services.titles import DEMOTS, RETERRA
from scoring.presentation.wording import line_names


class Details(NamedTuple):
    """The figures that only one game has."""

    kind: str
    heading: str
    labels: list[str]
    rows: list[tuple[Row, list[float | None]]]


def number(value: float | None, decimals: int = 2) -> str:
    """As short as it can be, in the reader's language."""
    if value is None:
        return "–"
    text = f"{round(value, decimals) + 0:.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if decimals else text
    return text.replace(".", get_format("DECIMAL_SEPARATOR")).replace("-", "−")


def rules_of(season: Season | None) -> list[str]:
    scale = season.scale if season else Scale()
    sentences = []
    if scale.per_play or scale.per_beaten or scale.per_tied:
        points = {"play": scale.per_play, "beaten": scale.per_beaten, "tied": scale.per_tied}
        sentence = _("Points : %(play)s par partie, plus %(beaten)s par adversaire battu et %(tied)s par ex æquo.")
        sentences.append(sentence % {name: number(value / POINT) for name, value in points.items()})
    if scale.by_place:
        sentence = _("Selon la place, en partant de la première : %(points)s. Les ex æquo partagent.")
        sentences.append(sentence % {"points": " ; ".join(number(value / POINT) for value in scale.by_place)})
    if season and (count := season.best_of):
        best = ngettext("Seul le meilleur résultat compte.", "Seuls les %(count)d meilleurs résultats comptent.", count)
        sentences.append(best % {"count": count})
    if season and season.minimum_plays > 1:
        sentences.append(_("Il faut %(count)d parties pour figurer au classement.") % {"count": season.minimum_plays})
    return sentences


def detail_labels(kind: str) -> dict[str, str]:
    if kind == RETERRA:
        return {line.value: name for line, name in line_names().items()}
    return {"votes": _("Votes reçus"), "rounds_won": _("Manches gagnées")} if kind == DEMOTS else {}


def details_of(rows: Sequence[Row]) -> list[Details]:
    found = []
    for kind, heading, figure in (
        (RETERRA, _("Reterra : moyenne de chaque ligne"), Row.average),
        (DEMOTS, _("Dé-mots : votes et manches"), Row.total),
    ):
        labels = detail_labels(kind)
        known = [row for row in rows if not labels.keys().isdisjoint(row.details)]
        if known:
            figures: list[tuple[Row, list[float | None]]] = [(r, [figure(r, name) for name in labels]) for r in known]
            found.append(Details(kind, heading, list(labels.values()), figures))
    return found
