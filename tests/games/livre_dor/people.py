"""People at a real game, acting through their pages."""

import io
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from pypdf import PdfReader

from games.demots.models import Text
from games.livre_dor.models import Audience, Entry, Recueil
from games.models import Game
from tests.cast import PASSWORD, account
from tests.games.players import ApiTable

SECRET = "Le hérisson préférait les virgules"
TEXTS = ["La lune a perdu sa clé", SECRET, "Trois pommes et un soupir"]


def url(name, *arguments):
    return reverse(f"livre_dor:{name}", args=arguments)


def signed_in(username, client=None, **fields):
    """Through the form, which gives the browser's games to the account."""
    client = client or Client()
    account(username, **fields)
    client.post(reverse("accounts:sign_in"), {"username": username, "password": PASSWORD})
    return client


def upload(content):
    return SimpleUploadedFile("feuille.jpg", content, "image/jpeg")


def pdf_text(content):
    pages = PdfReader(io.BytesIO(content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).replace("\u200b", "").split())


def answers(**changes):
    return {"body": SECRET, "signing": "name", "name": "Noé", "audience": Audience.TABLE} | changes


class Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.textarea = [{}], None

    def handle_starttag(self, tag, attributes):
        known = dict(attributes)
        if tag == "form":
            self.forms.append({})
        elif tag == "textarea":
            self.textarea = known["name"]
        elif tag == "input" and "name" in known and known.get("type") != "file":
            is_box = known.get("type") in {"radio", "checkbox"}
            if not is_box or "checked" in known:
                self.forms[-1][known["name"]] = known.get("value", "on" if is_box else "")

    def handle_data(self, data):
        if self.textarea:
            self.forms[-1][self.textarea], self.textarea = data.removeprefix("\n"), None


def form_fields(response, name):
    """What a browser would send from the page's first form that has this field."""
    parser = Forms()
    parser.feed(response.text)
    return next(form for form in parser.forms if name in form)


def make_recueil(client, readers="tables", **filters):
    """A recueil of all that this client may put in it."""
    client.post(url("recueils"), {"title": "Florilège", "readers": readers})
    recueil = Recueil.objects.latest("pk")
    client.post(url("pick", recueil.key), {"all": "yes"}, query_params=filters)
    return recueil


def play_to_vote(api, texts=TEXTS):
    api.play_until("write")
    for seat, text in enumerate(texts):
        api.move(seat, {"type": "write", "text": text})


def vote_for(api, favourite, seat):
    """The favourite's author, who cannot, votes for the first text offered."""
    key = Text.objects.get(seat__game__code=api.code, body=favourite).key
    moves = api.state(seat)["moves"]
    api.move(seat, next((move for move in moves if key in move.values()), moves[0]))


class Sitting:
    """Zoé hosts; Noé has just won the first round with SECRET."""

    def __init__(self):
        self.api = ApiTable(pace="async")
        play_to_vote(self.api)
        for seat in range(3):
            vote_for(self.api, SECRET, seat)
        self.game = Game.objects.get(code=self.api.code)
        self.host, self.author, self.tablemate = (self.api.browser(seat) for seat in range(3))
        self.text = Text.objects.get(seat__game=self.game, body=SECRET)

    def nominate(self):
        self.tablemate.post(url("nominate", self.text.pk))
        return Entry.objects.get(source=self.text)

    def consent(self, **changes):
        entry = self.nominate()
        assert self.author.post(url("choices", entry.key), answers(**changes)).status_code == 302
        entry.refresh_from_db()
        return entry

    def page(self, client):
        return client.get(self.game.get_absolute_url()).text


SHEET = answers(prompt_kind="defi", prompt="Un éloge de la ponctuation", written_on="2024-03-12", statement="agreed")
