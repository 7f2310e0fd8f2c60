"""The ways into the book: its authors, streets, cards, kinds, seasons and games."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, Max, Min, Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.models import Kind
from cards.toolkit.dates import long_date
from games.livre_dor.models import Entry, Prompt, Shelf
from games.livre_dor.ports import Season, clubs
from games.livre_dor.selection import Selection

HEADINGS_A_PAGE = 60
FIRST_MONTH = 9


@dataclass(frozen=True)
class Heading:
    label: str
    address: str
    count: int
    prompt: Prompt | None = None


@dataclass(frozen=True)
class Facet:
    title: Any
    rows: Callable[[Selection], Any]
    headings: Callable[[Selection, Sequence[dict[str, Any]]], list[Heading]]

    def page(self, selection: Selection, number: str) -> tuple[Page[Any], list[Heading]]:
        page = Paginator(self.rows(selection), HEADINGS_A_PAGE).get_page(number)
        return page, self.headings(selection, list(page))


def school_year(day: datetime.date) -> Season:
    first = day.year - (day.month < FIRST_MONTH)
    next_start = datetime.date(first + 1, FIRST_MONTH, 1)
    return Season(f"{first}-{first + 1}", datetime.date(first, FIRST_MONTH, 1), next_start - datetime.timedelta(1))


def season_of(entry: Entry, shelf: Shelf | None) -> Season:
    own = clubs().seasons_of(shelf) if shelf else []
    return next((s for s in own if s.first_day <= entry.written_on <= s.last_day), school_year(entry.written_on))


def seasons(selection: Selection) -> list[Season]:
    """A club's own seasons; failing those, years from September to August."""
    if own := selection.shelf and clubs().seasons_of(selection.shelf):
        return sorted(own, key=lambda season: season.first_day, reverse=True)
    span = selection.all().aggregate(first=Min("written_on"), last=Max("written_on"))
    if not span["first"]:
        return []
    first, last = (school_year(span[end]).first_day.year for end in ("first", "last"))
    return [school_year(datetime.date(year, FIRST_MONTH, 1)) for year in range(last, first - 1, -1)]


def period_of(season: Season) -> dict[str, str]:
    return {"du": season.first_day.isoformat(), "au": season.last_day.isoformat()}


def game_label(day: datetime.date) -> str:
    return _("Partie du %(date)s") % {"date": long_date(day)}


def _grouped(field: str, order: Sequence[str], **extras: Any) -> Callable[[Selection], Any]:
    def rows(selection: Selection) -> Any:
        named = selection.all().exclude(**{field: ""})
        return named.values(field).annotate(count=Count("pk"), **extras).order_by(*order)

    return rows


def _linked(
    name: str, field: str, label: Callable[[dict[str, Any]], object]
) -> Callable[[Selection, Sequence[dict[str, Any]]], list[Heading]]:
    def headings(selection: Selection, rows: Sequence[dict[str, Any]]) -> list[Heading]:
        home = reverse("livre_dor:home")
        return [Heading(str(label(r)), home + selection.address(**{name: r[field]}), r["count"]) for r in rows]

    return headings


def _cards(selection: Selection, rows: Sequence[dict[str, Any]]) -> list[Heading]:
    prompts = Prompt.objects.select_related("picture").in_bulk([row["prompt"] for row in rows])
    return [
        Heading(str(prompt), reverse("livre_dor:card", args=[prompt.key]) + selection.address(), row["count"], prompt)
        for row in rows
        for prompt in [prompts[row["prompt"]]]
    ]


def _season_rows(selection: Selection) -> list[dict[str, Any]]:
    known = seasons(selection)
    spans = {f"n{n}": Count("pk", filter=Q(written_on__range=(s.first_day, s.last_day))) for n, s in enumerate(known)}
    counts = selection.all().aggregate(**spans)
    return [{"season": season, "count": counts[f"n{n}"]} for n, season in enumerate(known) if counts[f"n{n}"]]


def _seasons(selection: Selection, rows: Sequence[dict[str, Any]]) -> list[Heading]:
    home = reverse("livre_dor:home")
    return [Heading(r["season"].name, home + selection.address(**period_of(r["season"])), r["count"]) for r in rows]


FACETS = {
    "auteurs": Facet(
        gettext_lazy("Auteurs"),
        _grouped("author_key", ["author_key"], name=Max("signature")),
        _linked("auteur", "author_key", lambda row: row["name"]),
    ),
    "cartes": Facet(gettext_lazy("Cartes"), _grouped("prompt", ["-count", "prompt"]), _cards),
    "rues": Facet(
        gettext_lazy("Rues"), _grouped("street", ["street"]), _linked("rue", "street", lambda row: row["street"])
    ),
    "sortes": Facet(
        gettext_lazy("Images ou défis"),
        _grouped("prompt__kind", ["-prompt__kind"]),
        _linked("sorte", "prompt__kind", lambda row: Kind(row["prompt__kind"]).label),
    ),
    "saisons": Facet(gettext_lazy("Saisons"), _season_rows, _seasons),
    "parties": Facet(
        gettext_lazy("Parties"),
        _grouped("sitting", ["-day", "sitting"], day=Min("written_on")),
        _linked("partie", "sitting", lambda row: game_label(row["day"])),
    ),
}


def active_filters(selection: Selection, example: Entry | None) -> list[tuple[str, str]]:
    """Each filter's label, and the address without it. Labels come from an entry that the reader may see."""
    values = selection.values
    labels = {name: values.get(name, "") for name in ("auteur", "rue", "sorte")}
    labels |= {"carte": _("Une carte"), "partie": _("Une partie")}
    if example:
        labels |= {"auteur": example.signature, "sorte": str(Kind(example.prompt.kind).label)}
        labels["partie"] = game_label(example.written_on)
    for name, wording in {"du": _("Depuis le %(date)s"), "au": _("Jusqu’au %(date)s")}.items():
        if name in values:
            labels[name] = wording % {"date": long_date(datetime.date.fromisoformat(values[name]))}
    return [(label, selection.address(**{name: ""})) for name, label in labels.items() if name in values]
