import re
from datetime import timedelta
from html import unescape

import pytest
import time_machine
from django.contrib import messages
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect
from django.test import Client
from django.urls import path
from django.utils import timezone

from cards.toolkit.endpoints import endpoint
from config import urls
from config.models import Submission

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


@endpoint(creates=True)
def new_group(request):
    if not (name := request.POST["name"]):
        return HttpResponse(status=400)
    if name == "taken":
        messages.error(request, "Non.")
        return redirect("/")
    group = Group.objects.create(name=f"made {name} {Group.objects.count()}")
    response = redirect(f"/secret-{group.pk}/")
    response.set_cookie("seat", "s3cr3t", httponly=True)
    return response


urlpatterns = [path("new/", new_group), *urls.urlpatterns]


def made():
    return [
        name.split()[1]
        for name in Group.objects.filter(name__startswith="made").order_by("pk").values_list("name", flat=True)
    ]


def send(name, key="one", **more):
    return Client().post("/new/", {"name": name, **more} | ({"submission": key} if key else {}))


def test_a_second_sending_gets_the_first_answer_and_its_cookies():
    first, second = send("a"), send("a")
    assert made() == ["a"]
    assert second.url == first.url
    assert (second.cookies["seat"].value, second.cookies["seat"]["httponly"]) == ("s3cr3t", True)


def test_a_late_repeat_gives_no_cookie_and_says_that_nothing_changed():
    send("a")
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        late = send("a")
    assert "seat" not in late.cookies
    assert "déjà enregistré" in str(*messages.get_messages(late.wsgi_request))
    assert made() == ["a"]


@pytest.mark.parametrize("keys", [("one", "two"), (None, None)])
def test_a_fresh_form_or_a_post_with_no_key_makes_another(keys):
    for key in keys:
        send("a", key)
    assert made() == ["a", "a"]


def test_changed_content_is_shown_and_saved_only_on_request():
    first, second = send("a"), send("b<i>")
    page = second.content.decode()
    assert (second.status_code, made()) == (409, ["a"])
    assert f'href="{first.url}"' in page
    form = page[page.index('action="/new/"') : page.index("Enregistrer en plus")]
    Client().post("/new/", {name: unescape(value) for name, value in re.findall('name="(.*?)" value="(.*?)"', form)})
    assert made() == ["a", "b<i>"]


def test_another_file_is_changed_content():
    statuses = [send("a", photo=SimpleUploadedFile("p.jpg", content)).status_code for content in (b"1", b"1", b"2")]
    assert (statuses, made()) == ([302, 302, 409], ["a"])


@pytest.mark.parametrize("refused", ["", "taken"])
def test_a_refused_form_can_be_corrected_and_sent_again(refused):
    send(refused)
    assert (send("a").status_code, made()) == (302, ["a"])


def test_the_database_holds_neither_the_cookie_nor_the_link():
    send("a")
    assert not re.search("s3cr3t|secret-", str(Submission.objects.values_list().get()))
