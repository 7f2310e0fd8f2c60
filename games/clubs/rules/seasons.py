import calendar
from datetime import date
from typing import NamedTuple


class Span(NamedTuple):
    """Both days are included."""

    first: date
    last: date

    @property
    def name(self) -> str:
        return str(self.first.year) if self.first.year == self.last.year else f"{self.first.year}–{self.last.year}"

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    def overlaps(self, other: "Span") -> bool:
        return self.first <= other.last and other.first <= self.last

    def shifted(self, years: int) -> "Span":
        return Span(_shift(self.first, years), _shift(self.last, years))


def school_year(day: date) -> Span:
    """September to June: the one under way or, in summer, the next."""
    year = day.year if day.month > 6 else day.year - 1
    return Span(date(year, 9, 1), date(year + 1, 6, 30))


def same_span_around(model: Span, day: date) -> Span | None:
    """The model's dates in the year that holds this day, if the day is not in the break between two."""
    years = day.year - model.first.year
    return next((span for span in (model.shifted(years), model.shifted(years - 1)) if span.holds(day)), None)


def _shift(day: date, years: int) -> date:
    """The last day of February stays the last day of February."""
    year = day.year + years
    ends_month = day.day == calendar.monthrange(day.year, day.month)[1]
    return date(year, day.month, calendar.monthrange(year, day.month)[1] if ends_month else day.day)
