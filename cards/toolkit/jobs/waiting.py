"""A download that is not ready at once: its view goes on in the background while the browser waits on a page."""

import json
import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import copy_context
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self

from django.conf import settings
from django.contrib import messages
from django.db import connections
from django.http import FileResponse, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme

from cards.toolkit.files import whole_file
from cards.toolkit.jobs.clients import current_client, working_for
from cards.toolkit.jobs.files import is_fresh, jobs_folder, kept_fresh
from cards.toolkit.jobs.limits import interrupted
from cards.toolkit.refusals import Refusal

P = ParamSpec("P")
MOMENT_SECONDS = 2
# The page comes back every two seconds, but a phone may sleep for a while.
GONE_AFTER_SECONDS = 20
logger = logging.getLogger(__name__)


class Download:
    """A folder that any worker can read: who asked, how many jobs are ahead, then the answer."""

    def __init__(self, token: str) -> None:
        self.token, self.folder = token, jobs_folder("downloads") / token
        self.body, self.seen = self.folder / "body", self.folder / "seen"

    @classmethod
    def open(cls) -> Self:
        download = cls(secrets.token_hex(16))
        download.folder.mkdir()
        return download

    def read(self, name: str) -> Any:
        try:
            return json.loads((self.folder / f"{name}.json").read_bytes())
        except (OSError, ValueError):
            return None

    def write(self, name: str, value: Any) -> None:
        with whole_file(self.folder / f"{name}.json", sync=False) as file:
            file.write(json.dumps(value).encode())

    def keep(self, response: HttpResponseBase) -> dict[str, Any]:
        assert isinstance(response, HttpResponse | StreamingHttpResponse)
        with closing(response), self.body.open("wb") as file:
            file.writelines(response)
        return {"status": response.status_code, "headers": dict(response.headers)}

    def response(self, answer: dict[str, Any]) -> FileResponse:
        response = FileResponse(self.body.open("rb"), status=answer["status"])
        del response["Content-Disposition"]
        for name, value in answer["headers"].items():
            response[name] = value
        return response


def slow_download(
    view: Callable[Concatenate[HttpRequest, P], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    """For a view that answers a GET with a file made by a job. Only a browser's navigation sees the waiting page."""

    @wraps(view)
    def decorated(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not settings.SERVING or request.method != "GET":
            return view(request, *args, **kwargs)
        if is_navigation(request):
            return _Errand(request, lambda: view(request, *args, **kwargs)).answer()
        response = view(request, *args, **kwargs)
        if isinstance(response, FileResponse):
            # From there the server sends it piece by piece, however big it is.
            download = Download.open()
            return download.response(download.keep(response))
        return response

    return decorated


def is_navigation(request: HttpRequest) -> bool:
    if "Sec-Fetch-Dest" in request.headers:
        return request.headers["Sec-Fetch-Dest"] == "document"
    # Over plain HTTP, and on older iPhones, browsers do not say what a request is for.
    wants_a_page = request.headers.get("Accept", "").startswith("text/html,application/xhtml+xml")
    return wants_a_page and request.headers.get("User-Agent", "").startswith("Mozilla/")


class _Errand:
    """Runs a view on a thread of its own, whose answer goes to the request if it is still there, else to a Download."""

    def __init__(self, request: HttpRequest, view: Callable[[], HttpResponseBase]) -> None:
        self.request, self.view, self.client = request, view, current_client()
        self.language, self.user = translation.get_language(), request.user.pk
        self.changed = threading.Condition()
        self.ahead: int | None = None
        self.outcome: HttpResponseBase | Exception | None = None
        self.download: Download | None = None

    def answer(self) -> HttpResponseBase:
        threading.Thread(target=copy_context().run, args=(self._run,), daemon=True).start()
        with self.changed:
            self.changed.wait_for(lambda: self.outcome is not None or self.ahead is not None)
            if self.outcome is None:
                self.client.hear_progress(self.ahead or 0)
                self.changed.wait_for(lambda: self.outcome is not None, MOMENT_SECONDS)
            if isinstance(self.outcome, Exception):
                raise self.outcome
            if self.outcome is not None:
                return self.outcome
            self.download = self._open_download()
        threading.Thread(target=self._deliver, args=(self.download,), daemon=True).start()
        return redirect("waiting:page", self.download.token)

    def _open_download(self) -> Download:
        download, back = Download.open(), self.request.headers.get("Referer", "")
        back = back if url_has_allowed_host_and_scheme(back, self.request.get_host()) else ""
        download.write("asked", {"user": self.user, "address": self.request.get_full_path(), "back": back})
        download.write("ahead", self.ahead)
        download.seen.touch()
        return download

    def _run(self) -> None:
        client = replace(self.client, is_gone=self._is_gone, hear_progress=self._hear_progress)
        outcome: HttpResponseBase | Exception
        try:
            with working_for(client), translation.override(self.language):
                outcome = self.view()
        except Exception as error:
            outcome = error
        with self.changed:
            self.outcome = outcome
            self.changed.notify_all()
        connections.close_all()

    def _is_gone(self) -> bool:
        return not is_fresh(self.download.seen, GONE_AFTER_SECONDS) if self.download else self.client.is_gone()

    def _hear_progress(self, ahead: int) -> None:
        with self.changed, suppress(OSError):
            if ahead != self.ahead:
                self.ahead = ahead
                self.changed.notify_all()
                if self.download:
                    self.download.write("ahead", ahead)

    def _deliver(self, download: Download) -> None:
        with kept_fresh(download.folder), translation.override(self.language):
            with self.changed:
                self.changed.wait_for(lambda: self.outcome is not None)
            try:
                if not isinstance(self.outcome, HttpResponseBase):
                    raise self.outcome or interrupted(None)
                said = [(message.level, str(message)) for message in messages.get_messages(self.request)]
                answer = download.keep(self.outcome) | {"messages": said}
            except Refusal as refusal:
                answer = {"status": refusal.status, "reason": str(refusal)}
            except Exception:
                logger.exception("A download failed")
                answer = {"status": 500, "reason": str(interrupted(None))}
            download.write("answer", answer)
            connections.close_all()
