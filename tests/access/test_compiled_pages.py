import pytest

from tests.access.table import LINES
from tests.templating import compared_with_django

pytestmark = pytest.mark.django_db


def test_every_page_is_drawn_as_django_would_draw_it(walker):
    with compared_with_django() as differences:
        for line in LINES:
            for role in line.roles("GET", "200")[-1:]:
                walker.ask(role, "GET", line.address)
    assert len(differences) > 100
    assert {name: difference for name, difference in differences.items() if difference} == {}
