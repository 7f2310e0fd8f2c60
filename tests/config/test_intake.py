import errno
import io
import logging

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import JsonResponse
from django.test import Client
from django.urls import path

from cards.toolkit.refusals import Conflict
from config import urls
from config.guards import logs
from config.guards.logs import FewOfAKind
from games.accounts.models import User

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
FAILURES = {"full": OSError(errno.ENOSPC, "No space"), "bug": KeyError("bug"), "refusal": Conflict("Déjà fait.")}


def echo(request, **parameters):
    return JsonResponse({**request.GET.dict(), **request.POST.dict(), "files": len(request.FILES)})


def fail(request, how, key):
    raise FAILURES[how].with_traceback(None)


def careless(request):
    return JsonResponse({"pk": User.objects.create(username=request.POST["name"] + "\ud83d").pk})


urlpatterns = [
    path("echo/", echo),
    path("echo/<str:key>/", echo),
    path("fail/<str:how>/<str:key>/", fail),
    path("careless/", careless),
    *urls.urlpatterns,
]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500


def post_form(client, body):
    return client.post("/echo/", body, content_type="application/x-www-form-urlencoded")


def test_a_text_of_4000_emoji_passes(client):
    assert post_form(client, "text=" + "%F0%9F%8E%B2" * 4000).json()["text"] == "🎲" * 4000


def test_a_form_past_the_limit_is_refused_with_the_limit(client):
    answer = post_form(client, "text=" + "a" * 3_000_000)
    assert answer.status_code == 413
    assert "2,5\xa0Mio au plus" in answer.text


def test_the_api_refuses_in_its_own_shape(client):
    answer = client.post("/api/v1/score/", {"grid": "a" * 1_100_000}, content_type="application/json")
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (413, "too_big")


def test_an_upload_may_be_larger_than_a_form(client):
    assert client.post("/echo/", {"photo": SimpleUploadedFile("a.jpg", bytes(4_000_000))}).json() == {"files": 1}


def test_nul_reaches_no_view(client):
    assert client.get("/echo/a%00b/").status_code == 404
    assert client.get("/echo/?q=%C3%A9t%00%C3%A9").json()["q"] == "été"


@pytest.mark.parametrize(("query", "charset"), [("%ED%A0%BD", "utf-8"), ("%2B2D0-", "utf-7")])
def test_a_query_cannot_spell_half_a_surrogate_pair(client, query, charset):
    answer = client.get(f"/echo/?q={query}", CONTENT_TYPE=f"text/plain; charset={charset}")
    assert "\ud83d" not in answer.json()["q"]


def test_what_a_view_let_through_is_refused_and_shown_back(client):
    answer = client.post("/careless/", {"name": "Zoé"})
    assert (answer.status_code, "Zoé" in answer.text) == (400, True)


@pytest.mark.parametrize(
    ("how", "status", "reason"),
    [("full", 507, "disque du serveur est plein"), ("bug", 500, "n’a pas pu répondre"), ("refusal", 409, "Déjà fait.")],
)
def test_a_failure_says_why_and_shows_the_text_back(how, status, reason):
    form = {"text": "Mon <b>poème</b>", "password": "encrier bleu", "submission": "encrier bleu"}
    answer = Client(raise_request_exception=False).post(f"/fail/{how}/k/", form)
    assert (answer.status_code, reason in answer.text) == (status, True)
    assert "Mon &lt;b&gt;poème" in answer.text
    assert "encrier bleu" not in answer.text


def test_a_key_stays_out_of_the_log(monkeypatch, tmp_path):
    console = next(handler for handler in logging.getLogger().handlers if handler.name == "console")
    with (tmp_path / "log").open("w") as log:
        monkeypatch.setattr(console, "stream", log)
        Client(raise_request_exception=False).get("/fail/bug/très-SECRET/")
    written = (tmp_path / "log").read_text()
    assert "Internal Server Error: /fail/<str:how>/<str:key>/" in written
    assert "SECRET" not in written


@pytest.fixture
def log(monkeypatch):
    console = next(handler for handler in logging.getLogger().handlers if handler.name == "console")
    monkeypatch.setattr(console, "stream", io.StringIO())
    for sparing in (one for one in console.filters if isinstance(one, FewOfAKind)):
        monkeypatch.setattr(sparing, "runs", {})
    return console.stream


def test_too_many_fields_are_refused_with_the_limit_and_leave_no_trace(client, log):
    answer = post_form(client, "a=1&" * 6000)
    assert (answer.status_code, "5000 au plus" in answer.text) == (400, True)
    assert client.get("/echo/?" + "a=1&" * 6000).status_code == 400
    assert client.get("/echo/?" + "a=%00&" * 6000).status_code == 400
    assert log.getvalue() == ""


def test_a_failure_repeated_by_a_visitor_is_logged_a_few_times_an_hour(log, monkeypatch):
    visitor = Client(raise_request_exception=False)
    for attempt in range(20):
        visitor.get(f"/fail/bug/{attempt}/")
    assert log.getvalue().count("Internal Server Error") == 5
    visitor.get("/fail/full/k/")
    assert "The disk is full" in log.getvalue()
    monkeypatch.setattr(logs, "HOUR", 0)
    visitor.get("/fail/bug/k/")
    assert "[15 more like this were left out]" in log.getvalue()


def test_a_key_stays_out_of_referrers(client):
    assert client.get("/echo/SECRET/")["Referrer-Policy"] == "strict-origin"
    assert client.get("/echo/")["Referrer-Policy"] == "same-origin"


def test_pages_forbid_inline_and_foreign_scripts(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
