"""`config.serving.shortcuts`."""

from io import BytesIO

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse

from config.guards.addresses import is_guessing
from config.serving.chains import Chain, route_at
from config.serving.exchange import Answer, Environ

SUCCESSES = {"games:poll": {204}, "api:game": {200, 304}, "api:moves": {200}}


def take_shortcut(environ: Environ) -> Answer | None:
    """The answer to an unchanged poll, a seat's state or an accepted move; None for anything else."""
    route = route_at(environ["PATH_INFO"])
    if route is None or route.view_name not in SUCCESSES or is_guessing(environ):
        return None
    sent = environ.setdefault("wsgi.input", BytesIO())
    body = sent.read()
    sent.seek(0)
    scheme = environ.get("HTTP_X_FORWARDED_PROTO", "http")
    whole = {"SERVER_NAME": "localhost", "SERVER_PORT": "80", "wsgi.url_scheme": scheme, **environ}
    request = WSGIRequest(whole | {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    response = Chain(settings.SHORT_MIDDLEWARE[route.func.declaration.chain]).get_response(request)  # type: ignore[attr-defined]
    if response.status_code not in SUCCESSES[route.view_name] or not isinstance(response, HttpResponse):
        return None
    del response["Allow"]
    return response.status_code, list(response.items()), response.content
