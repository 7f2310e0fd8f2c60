from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from cards.toolkit.endpoints import READ, endpoint
from config.site.proxies import Forwarding


@endpoint(READ, lane="games")
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    if "forwarding" in request.GET:
        return JsonResponse(vars(Forwarding.of(request)))
    return HttpResponse("ok\n", content_type="text/plain")
