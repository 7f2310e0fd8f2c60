from django.http import HttpRequest, HttpResponse

from cards.toolkit.endpoints import READ, cached, endpoint
from games.tables.sprite import sprite

YEAR = 365 * 24 * 3600


@endpoint(READ, cache=cached(public=True, max_age=YEAR, immutable=True), lane="games")
def sprite_file(request: HttpRequest) -> HttpResponse:
    return HttpResponse(sprite(), "image/svg+xml; charset=utf-8")
