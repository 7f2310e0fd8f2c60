import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse
from PIL import Image

pytestmark = pytest.mark.django_db


def test_the_manifest_names_pages_and_icons_that_exist(client, settings):
    assert reverse("notices:manifest") in client.get("/").text
    manifest = client.get(reverse("notices:manifest")).json()
    assert manifest["display"] == "standalone"
    for page in [manifest["start_url"], *(shortcut["url"] for shortcut in manifest["shortcuts"])]:
        assert client.get(page).status_code == 200
    for icon in manifest["icons"]:
        with Image.open(finders.find(icon["src"].removeprefix(settings.STATIC_URL))) as picture:
            assert "{}x{}".format(*picture.size) == icon["sizes"]


def test_the_privacy_page_gives_this_sites_own_figures(client, settings):
    assert reverse("privacy") in client.get("/").text
    settings.LOBBY_DAYS, settings.DAILY_BACKUPS, settings.EMAIL_HOST = 12, 5, "localhost"
    statements = ("après 12 jours", "5 copies quotidiennes", "Pour l’e-mail")
    assert all(statement in client.get(reverse("privacy")).text for statement in statements)
    settings.LOBBY_DAYS, settings.DAILY_BACKUPS, settings.EMAIL_HOST = 0, 0, ""
    page = client.get(reverse("privacy")).text
    assert not any(words in page for words in ("jamais lancée", "quotidienne", "Pour l’e-mail"))


def test_looking_around_sets_no_guest_cookie(client):
    for page in ("/", reverse("privacy"), reverse("notices:choices")):
        client.get(page)
    assert set(client.cookies) == {"csrftoken"}
