import re

import pytest
from django.http import HttpResponse
from django.middleware.csrf import CsrfViewMiddleware, get_token
from django.template import Context, Template
from django.utils import translation

from cards.toolkit import csrf, kept_parts


@pytest.fixture
def shelf(settings):
    settings.KEEPS_PAGE_PARTS = True
    kept_parts.shelf.clear()
    return kept_parts.shelf


def test_a_part_is_drawn_once_for_each_key_and_language(shelf):
    template = Template("{% kept key %}{{ word }}{% endkept %}")

    def draw(key, word, language="fr"):
        with translation.override(language):
            return template.render(Context({"key": key, "word": word}))

    assert [draw(1, "a"), draw(1, "b"), draw(2, "c"), draw(1, "d", "en")] == ["a", "a", "c", "d"]


def test_the_shelf_keeps_to_its_size_by_dropping_what_is_least_used(shelf):
    third = "x" * (kept_parts.MOST_CHARACTERS // 3)
    for key in ("often", "once", "often", "last"):
        shelf.fetch(key, lambda: third)
    assert list(shelf.parts) == ["often", "last"]


def test_the_token_of_a_piece_of_news_is_new_each_time_and_only_its_own_browsers(rf):
    def secret():
        get_token(request := rf.get("/"))
        return request.META["CSRF_COOKIE"]

    def token(secret):
        request = rf.get("/", headers={"HX-Request": "true"}, CSRF_COOKIE=secret)
        return re.fullmatch(r"<(\w+)>", csrf.signed(f"<{csrf.MARK}>", request))[1]

    def is_accepted(token, secret):
        request = rf.post("/", {"csrfmiddlewaretoken": token})
        request.COOKIES["csrftoken"] = secret
        middleware = CsrfViewMiddleware(HttpResponse)
        middleware._reject = lambda request, reason: reason
        return middleware.process_view(request, HttpResponse, (), {}) is None

    own, other = secret(), secret()
    tokens = {token(own) for _page in range(50)}
    assert len(tokens) == 50
    assert all(is_accepted(each, own) and not is_accepted(each, other) and own not in each for each in tokens)
