from datetime import UTC, date, datetime

import pytest
from django.template import Context, Template
from django.utils import translation

from cards.toolkit.dates import long_date


@pytest.mark.parametrize(
    ("language", "day", "pattern", "written"),
    [
        ("fr", date(2021, 9, 1), None, "1er septembre 2021"),
        ("fr", date(2021, 9, 1), "l j F", "mercredi 1er septembre"),
        ("fr", date(2021, 9, 1), "SHORT_DATE_FORMAT", "01/09/2021"),
        ("fr", date(2021, 9, 1), "Y-m-j", "2021-09-1"),
        ("fr", date(2021, 9, 21), None, "21 septembre 2021"),
        ("en", date(2021, 9, 1), None, "1 September 2021"),
    ],
)
def test_french_has_an_ordinal_for_the_first_of_a_month_alone(language, day, pattern, written):
    with translation.override(language):
        assert long_date(day, pattern) == written
        assert Template("{{ day|date:pattern }}").render(Context({"day": day, "pattern": pattern})) == written


def test_the_first_of_a_month_is_that_of_the_sites_time_zone():
    moments = [datetime(2021, 8, 31, 23, tzinfo=UTC), datetime(2021, 9, 1, 23, tzinfo=UTC), None]
    with translation.override("fr"):
        page = Template("{% for moment in moments %}{{ moment|date }};{% endfor %}")
        assert page.render(Context({"moments": moments})) == "1er septembre 2021;2 septembre 2021;;"
