"""A part of the book, as an address names it, and its pages.

A page starts after a given entry and counts nothing, so that its cost does not grow with the book.
"""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from urllib.parse import urlencode

from django.db.models import Case, Q, QuerySet, When
from django.db.models.lookups import Exact
from django.utils.translation import gettext as _

from cards.toolkit.text import clean_line
from games.livre_dor.access import PUBLIC, Reader, entries, on_shelf
from games.livre_dor.models import Entry, Favourite, Shelf
from games.livre_dor.search.index import matching
from games.livre_dor.search.words import LONGEST_QUERY, Query

PAGE_SIZE = 12
NEWEST_FIRST = ("-written_on", "-pk")
# Each filter's name in an address, and its lookup.
NARROW_FILTERS = {"auteur": "author_key", "carte": "prompt", "partie": "sitting"}
DATE_FILTERS = {"du": "written_on__gte", "au": "written_on__lte"}
FILTERS = NARROW_FILTERS | DATE_FILTERS | {"rue": "street", "sorte": "prompt__kind"}


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    next_address: str = ""


@dataclass
class Selection:
    reader: Reader
    values: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader, asked: Mapping[str, object]) -> "Selection":
        typed = {name: clean_line(str(asked.get(name, ""))[:LONGEST_QUERY]) for name in ("livre", "q", *FILTERS)}
        selection = cls(reader, {name: value for name, value in typed.items() if value})
        for name in DATE_FILTERS.keys() & selection.values.keys():
            try:
                selection.values[name] = datetime.date.fromisoformat(typed[name]).isoformat()
            except ValueError:
                selection.problems.append(_("« %(typed)s » n’est pas une date.") % {"typed": typed[name]})
                del selection.values[name]
        return selection

    @property
    def scope(self) -> str:
        return self.values.get("livre", "")

    @cached_property
    def shelf(self) -> Shelf | None:
        return None if self.scope in {"", "public", "tables", "favoris"} else self.reader.shelf(self.scope)

    @cached_property
    def query(self) -> Query:
        return Query.parse(self.values.get("q", ""))

    @property
    def is_filtered(self) -> bool:
        return bool(self.values.keys() - {"livre"})

    def address(self, **changes: str) -> str:
        """The query string of this selection, with some values changed or, when empty, removed."""
        return "?" + urlencode({name: value for name, value in (self.values | changes).items() if value})

    def address_after(self, entry: Entry) -> str:
        return self.address(suite=cursor_of(entry))

    def all(self, *, also: Q | None = None) -> QuerySet[Entry]:
        """`also` adds entries of the reader's clubs that are in no circle."""
        allowed = reduce(or_, self._circles())
        if also and self.scope not in {"public", "tables"}:
            allowed |= also & Q(shelf=self.shelf) if self.shelf else also
        if self._is_narrow():
            # Hidden in a CASE, the circles cannot tempt the planner away from the far more selective filter.
            allowed = Q(Exact(Case(When(allowed, then=1), default=0), 1))
        return entries().filter(allowed, self._filters())

    def page(self, cursor: str = "", size: int = PAGE_SIZE) -> Page:
        filters = self._filters()
        parts = [self.all()] if self._is_narrow() else [Entry.objects.filter(c, filters) for c in self._circles()]
        found = {
            row
            for part in parts
            for row in part.filter(after(cursor)).order_by(*NEWEST_FIRST).values_list("written_on", "pk")[: size + 1]
        }
        shown = [pk for _day, pk in sorted(found, reverse=True)[:size]]
        rows = list(entries().filter(pk__in=shown).order_by(*NEWEST_FIRST))
        return Page(rows, self.address_after(rows[-1]) if rows and len(found) > size else "")

    def _circles(self) -> list[Q]:
        if self.shelf:
            return [on_shelf(self.shelf.pk)]
        if self.scope == "public":
            return [PUBLIC]
        return self.reader.tables if self.scope == "tables" else self.reader.circles

    def _is_narrow(self) -> bool:
        return self.scope == "favoris" or bool(self.values.keys() & {"q", *NARROW_FILTERS})

    def _filters(self) -> Q:
        filters = Q(**{FILTERS[name]: value for name, value in self.values.items() if name in FILTERS})
        if "q" in self.values:
            filters &= matching(self.query)
        if self.scope == "favoris":
            filters &= Q(pk__in=Favourite.objects.filter(guest__in=self.reader.guests).values("entry"))
        return filters


def cursor_of(entry: Entry) -> str:
    return f"{entry.written_on.isoformat()}.{entry.pk}"


def after(cursor: str) -> Q:
    day, _dot, pk = cursor.partition(".")
    try:
        last_day, last_pk = datetime.date.fromisoformat(day), int(pk[:18])
    except ValueError:
        return Q()
    return Q(written_on__lte=last_day) & ~Q(written_on=last_day, pk__gte=last_pk)
