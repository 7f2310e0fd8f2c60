"""Offering English to a browser that prefers it."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header


def english_offer(request: HttpRequest) -> dict[str, object]:
    """A context processor. Only the page by which one arrives makes the offer, and only until a language is chosen."""

    def is_offered() -> bool:
        if request.method != "GET" or settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
            return False
        return _prefers_english(request.headers.get("Accept-Language", "")) and not _comes_from_here(request)

    return {"offers_english": is_offered}


def _prefers_english(header: str) -> bool:
    codes = (code.partition("-")[0] for code, quality in parse_accept_lang_header(header) if quality)
    return next((code for code in codes if code in dict(settings.LANGUAGES)), "") == "en"


def _comes_from_here(request: HttpRequest) -> bool:
    try:
        return urlsplit(request.headers.get("Referer", "")).netloc == request.get_host()
    except ValueError:
        return False
