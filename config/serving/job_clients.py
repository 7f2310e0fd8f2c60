"""Tells the queue of jobs whom a request comes from, and whether they are still there."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from cards.toolkit.jobs.clients import Client, working_for
from config.guards.addresses import client_address
from config.serving.exchange import ADD_THREAD, CONNECTION, REPLACED
from games.accounts import guests

RETRY_SECONDS = 15


class Wait:
    """Costs nothing until the request has a job. Then another thread takes over its lane, and its client is watched."""

    def __init__(self, request: HttpRequest) -> None:
        self.environ = request.META
        self.departure: Future[None] | None = None

    def begin(self, _ahead: int) -> None:
        if ADD_THREAD in self.environ and REPLACED not in self.environ:
            self.environ[ADD_THREAD]()
            self.environ[REPLACED] = True
            loop, peer = self.environ[CONNECTION]
            self.departure = asyncio.run_coroutine_threadsafe(peer.departure(), loop)

    def is_gone(self) -> bool:
        return self.departure is not None and self.departure.done() and not self.departure.cancelled()

    def end(self) -> None:
        if self.departure:
            self.departure.cancel()


def job_client(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        wait, network = Wait(request), client_address(request.META)
        cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME) or request.COOKIES.get(guests.COOKIE)
        visitor = cookie or request.COOKIES.get(settings.CSRF_COOKIE_NAME) or network
        try:
            with working_for(Client(network, visitor, request.method in {"GET", "HEAD"}, wait.is_gone, wait.begin)):
                response = get_response(request)
        finally:
            wait.end()
        if response.status_code == 429:
            response.headers.setdefault("Retry-After", str(RETRY_SECONDS))
        return response

    return middleware
