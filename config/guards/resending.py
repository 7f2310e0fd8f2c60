"""Answers a form that is sent twice as it was answered the first time, and takes edits of one page in turn."""

import base64
import hashlib
import json
import re
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from cards.toolkit.declarations import declaration_of
from cards.toolkit.edits import STATE_FIELD
from cards.toolkit.locks import named_lock
from cards.toolkit.refusals import Refusal
from cards.toolkit.submissions import KEY_FIELD, MADE_HEADER
from config.models import Submission
from config.site import errors

HELD, FIRST_SENDING = "tablee.held_locks", "tablee.first_sending"
NOT_CONTENT = {KEY_FIELD, "csrfmiddlewaretoken"}
# A double tap loses the first answer, with the session or the seat that it gave.
COOKIES_REPEATED_SECONDS = 600


class Resending:
    """Stands outside the middleware that sets cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return self.get_response(request)
        with ExitStack() as request.META[HELD]:
            response = self.get_response(request)
            if FIRST_SENDING in request.META and (url := result_of(request, response)):
                remember(request, response, url)
            return response

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        if request.method != "POST" or request.path.startswith("/api/"):
            return None
        key = request.POST.get(KEY_FIELD) if is_creating(request, view) else None
        is_edit = any(name.endswith(STATE_FIELD) for name in request.POST)
        if not key and not is_edit:
            return None
        try:
            request.META[HELD].enter_context(named_lock(request.path if is_edit else _row_key(request)))
        except Refusal as refusal:
            return errors.refused(request, refusal, _("Un peu de patience"), show_typed=True)
        if not key:
            return None
        content = content_digest(request)
        if earlier := Submission.objects.filter(key=_row_key(request)).first():
            return repeat(request, earlier) if earlier.content == content else ask_again(request, earlier)
        request.META[FIRST_SENDING] = content
        return None


def is_creating(request: HttpRequest, view: Any) -> bool:
    route = request.resolver_match
    if (
        route
        and route.namespace == "admin"
        and ((route.url_name or "").endswith("_add") or "_saveasnew" in request.POST)
    ):
        return True
    return declaration_of(view).creates


def content_digest(request: HttpRequest) -> str:
    fields = sorted((name, values) for name, values in request.POST.lists() if name not in NOT_CONTENT)
    files = []
    for name, uploads in sorted(request.FILES.lists(), key=lambda pair: pair[0]):
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append((name, digest.hexdigest()))
    # The key is not stored, so nobody can try passwords against this.
    return _keyed(json.dumps([request.POST[KEY_FIELD], fields, files])).hex()


def result_of(request: HttpRequest, response: HttpResponse) -> str:
    """Where the thing that was made can be seen, if one was."""
    url = response.get("Location") or response.get("HX-Redirect") or response.get(MADE_HEADER) or ""
    said = getattr(messages.get_messages(request), "_queued_messages", ())
    is_refused = response.status_code >= 400 or any(message.level >= messages.ERROR for message in said)
    asks_to_sign_in = url.startswith((resolve_url(settings.LOGIN_URL), resolve_url("admin:login")))
    return "" if is_refused or asks_to_sign_in else url


def remember(request: HttpRequest, response: HttpResponse, url: str) -> None:
    answer = {"url": url, "cookies": [cookie.OutputString() for cookie in response.cookies.values()]}
    sealed = _seal(request).encrypt(json.dumps(answer).encode()).decode()
    Submission.objects.create(key=_row_key(request), content=request.META[FIRST_SENDING], answer=sealed, at=time.time())


def repeat(request: HttpRequest, earlier: Submission) -> HttpResponse:
    answer = _answer(request, earlier)
    response = HttpResponse(headers={"HX-Redirect": answer["url"]}) if request.htmx else redirect(answer["url"])  # type: ignore[attr-defined]
    if time.time() - earlier.at < COOKIES_REPEATED_SECONDS:
        for cookie in answer["cookies"]:
            response.cookies.load(cookie)
    else:
        messages.info(request, _("C’était déjà enregistré : rien n’a changé."))
    return response


def ask_again(request: HttpRequest, earlier: Submission) -> HttpResponse:
    """Only its author knows whether changed content corrects the first thing or is another."""
    fields = [(name, value) for name, values in request.POST.lists() for value in values if name not in NOT_CONTENT]
    context = {
        "first_url": _answer(request, earlier)["url"],
        "fields": [(name, value) for name, value in fields if "password" not in name],
        "files": [(name, ", ".join(str(upload.name) for upload in files)) for name, files in request.FILES.lists()],
        "typed": [text for text in errors.typed_in(request) if _reads_as_typed(text, request)],
    }
    response = render(request, "site/sent_again.html", context, status=409)
    response["HX-Retarget"], response["HX-Reselect"], response["HX-Reswap"] = "#main", "#main", "outerHTML"
    return response


def _reads_as_typed(text: str, request: HttpRequest) -> bool:
    """Ticks, ids and choices' codes would mean nothing to a person. The form above holds them all."""
    return text != request.POST[KEY_FIELD] and not text.startswith("{") and not re.fullmatch("[a-z0-9_-]+", text)


def _keyed(text: str) -> bytes:
    return salted_hmac("submission", text.encode(errors="replace"), algorithm="sha256").digest()


def _row_key(request: HttpRequest) -> str:
    return _keyed(f"row {request.path} {request.POST[KEY_FIELD]}").hex()


def _answer(request: HttpRequest, earlier: Submission) -> Any:
    return json.loads(_seal(request).decrypt(earlier.answer))


def _seal(request: HttpRequest) -> Any:
    """An answer holds cookies and secret links: only the form's own key opens it."""
    from cryptography.fernet import Fernet

    return Fernet(base64.urlsafe_b64encode(_keyed(f"seal {request.path} {request.POST[KEY_FIELD]}")))
