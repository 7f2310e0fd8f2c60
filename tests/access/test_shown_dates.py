from datetime import date
from unittest.mock import patch

import pytest
from django.utils.formats import localize

from tests.access.table import LINES

pytestmark = pytest.mark.django_db


def shows_a_bare_date(walker, role, address):
    with patch("django.template.base.localize", wraps=localize) as shown:
        walker.ask(role, "GET", address)
    return any(isinstance(call.args[0], date) for call in shown.call_args_list)


def test_no_page_shows_a_date_without_its_filter(walker):
    """A bare `{{ day }}` would give « 1 mars »."""
    pages = [(role, line.address) for line in LINES for role in line.roles("GET", "200")[-1:]]
    assert [page for page in pages if shows_a_bare_date(walker, *page)] == []
