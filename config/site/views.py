from django.db import connection
from django.http import HttpRequest, HttpResponse

from cards.toolkit.endpoints import READ, endpoint


@endpoint(READ, lane="games")
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")
