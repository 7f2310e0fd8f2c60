import re

import pytest
import time_machine
from django.conf import settings as site
from django.test import override_settings
from django.utils import timezone

from tests.games.players import ApiTable

CSRF = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
KEPT = site.CACHES | {"template_fragments": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}


@pytest.mark.django_db
def test_each_seat_gets_the_page_it_would_have_got_alone():
    """Under `tablee serve`, the first page to show a revision renders some parts for all the others."""
    table = ApiTable(anonymous=True)
    browsers = [table.browser(seat) for seat in range(3)]
    browsers[2].cookies["django_language"] = "en"
    with time_machine.travel(timezone.now(), tick=False):
        for _move in range(25):
            alone = [CSRF.sub("", table.page(browser)) for browser in browsers]
            with override_settings(CACHES=KEPT):
                assert [CSRF.sub("", table.page(browser)) for browser in browsers] == alone
            if not (waiting := table.state()["view"]["waiting"]):
                break
            move = table.state(waiting[0])["moves"][0]
            table.move(waiting[0], move | {"text": "Un texte."} if move["type"] == "write" else move)
