"""The page on which a browser waits for a download. Its `Refresh` header brings it back, with or without JavaScript."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import NEVER, READ, endpoint
from cards.toolkit.jobs.files import is_fresh
from cards.toolkit.jobs.limits import interrupted
from cards.toolkit.jobs.waiting import Download
from cards.toolkit.refusals import Unknown

REFRESH_SECONDS = 2


@endpoint(READ, cache=NEVER)
def page(request: HttpRequest, token: str) -> HttpResponseBase:
    download, asked = _asked_by(request, token)
    answer = download.read("answer")
    if answer is None and is_fresh(download.folder):
        download.seen.touch()
        response = render(request, "jobs/waiting.html", asked | {"ahead": download.read("ahead")})
        response["Refresh"] = str(REFRESH_SECONDS)
        return response
    answer = answer or {"status": 503, "reason": str(interrupted(None))}
    if "reason" in answer:
        return render(request, "jobs/failed.html", asked | answer, status=answer["status"])
    address = reverse("waiting:file", args=[token])
    if not answer["headers"].get("Content-Disposition", "").startswith("attachment"):
        return redirect(address)
    # A download leaves the page where it is, so the page must first say that the wait is over.
    response = render(request, "jobs/ready.html", asked | {"file": address})
    response["Refresh"] = f"0; url={address}"
    return response


@endpoint(READ, cache=NEVER)
def file(request: HttpRequest, token: str) -> HttpResponseBase:
    download, _asked = _asked_by(request, token)
    answer = download.read("answer")
    if answer is None or "reason" in answer:
        return redirect("waiting:page", token)
    for level, message in answer["messages"]:
        messages.add_message(request, level, message)
    return download.response(answer)


def _asked_by(request: HttpRequest, token: str) -> tuple[Download, dict[str, Any]]:
    download = Download(token)
    asked = download.read("asked")
    if asked is None or asked.pop("user") != request.user.pk:
        raise Unknown(_("Ce fichier n’est gardé que quelques minutes. Redemandez-le depuis sa page."))
    return download, asked
