"""Sends the table's requests to the furnished site, and undoes each."""

import zipfile
from functools import cache
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urlsplit

from django.test import RequestFactory
from django.test.client import ClientHandler
from django.urls import reverse

from cards.toolkit import site_settings
from cards.toolkit.edits import STATE_FIELD
from cards.toolkit.submissions import KEY_FIELD
from tests.access.changes import Watcher
from tests.access.page_forms import forms_in
from tests.access.posts import POSTS

# What ties a form to one browser, one submission or one version.
ONE_USE = ("csrfmiddlewaretoken", KEY_FIELD, STATE_FIELD)


class Answer(NamedTuple):
    status: int
    headers: object
    content: bytes
    changes: list

    @property
    def cell(self):
        """As the table writes it."""
        sign_in = (reverse("accounts:sign_in"), reverse("admin:login"))
        turned_away = urlsplit(self.headers.get("Location", "")).path in sign_in
        return f"{'in' if turned_away else self.status}{'+' if self.changes else ''}"


def unpacked(response):
    content = response.getvalue()
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return b"".join(archive.read(name) for name in archive.namelist())


class BareClient(RequestFactory):
    """Goes through the middleware as Django's client does, without copying each template's context."""

    def __init__(self):
        super().__init__()
        self.handler = ClientHandler(enforce_csrf_checks=False)

    def request(self, **request):
        return self.handler(self._base_environ(**request))


class Walker:
    def __init__(self, site):
        self.site, self.watcher, self.client = site, Watcher(), BareClient()
        self.files = {path: path.read_bytes() for path in site.files}
        self.get, self.valid_post = cache(self._get), cache(self._valid_post)

    def filled(self, value):
        if isinstance(value, dict):
            return {self.filled(name): self.filled(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self.filled(each) for each in value]
        return value.format(**self.site.things) if isinstance(value, str) else value

    def send(self, role, method, address, data=None, *, as_json=None):
        person, path = self.site.people[role], self.filled(address)
        self.client.cookies.clear()
        self.client.cookies.load(person.cookies)
        token = next((token for code, token in person.tokens.items() if f"/{code}/" in path), None)
        is_api = path.startswith("/api/")
        options = {"headers": {"Authorization": f"Bearer {token}"} if token and is_api else {}}
        if method == "GET":
            return self.client.get(path, **options)
        if as_json or (is_api and not any(map(callable, data.values()))):
            options["content_type"] = "application/json"
        return self.client.post(
            path, {name: each() if callable(each) else each for name, each in data.items()}, **options
        )

    def ask(self, role, method, address, data=None, **options):
        with self.watcher.then_undo():
            response = self.send(role, method, address, data, **options)
            answer = Answer(response.status_code, response.headers, unpacked(response), self.watcher.changes())
        if method == "POST":
            self.restore_files()
        return answer

    def restore_files(self):
        site_settings.path().unlink(missing_ok=True)
        for path, content in self.files.items():
            if not path.exists():
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(content)

    def _get(self, role, address):
        return self.ask(role, "GET", address)

    def forms(self, role, address):
        answer = self.get(role, address)
        is_page = answer.status == 200 and "html" in answer.headers["Content-Type"]
        return forms_in(answer.content.decode(), self.filled(address)) if is_page else []

    def _valid_post(self, address, role):
        """The form that this role is shown at this address, if there is one, with what `POSTS` types into it."""
        if address not in POSTS:
            return {}
        typed, path = self.filled(POSTS[address]), urlsplit(self.filled(address)).path
        shown = [form for form in self.forms(role, address) if form.path == path]
        values = max(shown, key=lambda form: len(form.names & typed.keys())).values if shown else {}
        return {name: value for name, value in values.items() if not name.endswith(ONE_USE)} | typed

    def post_for(self, line):
        """Everyone sends what the last of those who may write would."""
        return self.valid_post(line.address, [*line.writers[-1:], "admin"][0])
