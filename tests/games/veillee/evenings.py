"""Veillées to test: of the pure rules, and through the API."""

import html

import orjson
from django.test import Client

from games.models import Game
from games.tables.chance import Chance
from games.tables.links import screen_path
from games.veillee import rules
from games.veillee.rules import snapshot
from games.veillee.rules.state import Options, Phase
from tests.games.players import NAMES, ApiTable


class Evening:
    """The rules alone."""

    def __init__(self, writers, secret="secret", **options):
        self.chance = Chance(secret)
        self.state, self.events = rules.setup([False] * writers, Options(**options))

    @property
    def waiting(self):
        return list(rules.waiting_for(self.state))

    def moves(self, seat):
        return rules.legal_moves(rules.view(self.state, seat))

    def play(self, seat, move):
        self.state, events = rules.apply(self.state, seat, move, self.chance)
        self.events += events

    def order(self, what, **details):
        self.state, events = rules.intervene(self.state, {"type": what, **details}, self.chance)
        self.events += events

    def key(self, seat):
        return next(entry.key for entry in self.state.round.entries if entry.seat == seat)

    def play_until(self, phase):
        while self.state.phase != phase:
            assert self.state.phase != Phase.FINISHED
            self.play(seat := self.waiting[0], self.moves(seat)[0])
        return self

    def vote(self, *authors):
        """Each seat in turn votes for an author's text."""
        self.play_until(Phase.VOTE)
        for seat, key in enumerate([self.key(author) for author in authors]):
            self.play(seat, {"type": "vote", "text": key})

    def stored_and_loaded(self):
        return snapshot.load(orjson.loads(orjson.dumps(snapshot.dump(self.state))))


class Veillee(ApiTable):
    """With `watching`, seat 0 hosts without playing."""

    def __init__(self, writers=3, *, watching=False, start=True, pace="live", **options):
        self.client = Client()
        wanted = {"game": "veillee", "name": NAMES[0], "pace": pace, "options": options, "plays": not watching}
        created = self.post("games/", wanted).json()
        self.code, self.tokens, self.links = created["code"], [created["token"]], [created["link"]]
        for number in range(1, writers + watching):
            assert self.join(NAMES[number] if number < len(NAMES) else f"Plume {number}").status_code == 201
        if start:
            self.start()

    def start(self):
        started = self.post(f"games/{self.code}/start/", seat=0)
        assert started.status_code == 200, started.json()

    def write(self, seat, text=None):
        answer = self.move(seat, {"type": "write", "text": f"Les mots de {seat}." if text is None else text})
        assert answer.status_code == 200, answer.json()

    def vote(self, seat, words):
        [text] = [text for text in self.state(seat)["view"]["round"]["texts"] if words in text["text"]]
        assert self.move(seat, {"type": "vote", "text": text["id"]}).status_code == 200

    def screen(self):
        return html.unescape(Client().get(screen_path(Game.objects.get(code=self.code))).text)
