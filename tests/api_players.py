"""Players who know only the API's contract, against a real server. Needs nothing but the standard library."""

import json
import random
import urllib.error
import urllib.request
from dataclasses import dataclass

NAMES = ["Zoé", "Noé", "Léa", "Maël", "Inès", "Côme", "Anaïs", "Théo"]


def call(url, body=None, *, token="", headers=None):
    """The status and the JSON of an answer. A body makes it a POST."""
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}", **(headers or {})}
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    try:
        with urllib.request.urlopen(request, timeout=60) as answer:
            return answer.status, json.load(answer)
    except urllib.error.HTTPError as refusal:
        return refusal.code, json.load(refusal)


def accepted(url, body=None, **options):
    status, answer = call(url, body, **options)
    assert status in {200, 201}, (status, answer)
    return answer


def choose(state, chance, text="Il pleuvait des virgules sur la ville."):
    move = chance.choice(state["moves"])
    return move | {"text": text} if move["type"] == "write" else move


@dataclass
class ApiTable:
    site: str
    code: str
    tokens: list[str]

    @classmethod
    def open(cls, site, game="demots", *, players=3, pace="async", start=True, options=None):
        wanted = {"game": game, "name": NAMES[0], "pace": pace, "options": options or {}}
        created = accepted(f"{site}/api/v1/games/", wanted)
        table = cls(site, created["code"], [created["token"]])
        table.tokens += [accepted(f"{table.url}seats/", {"name": name})["token"] for name in NAMES[1:players]]
        if start:
            accepted(f"{table.url}start/", {}, token=table.tokens[0])
        return table

    @property
    def url(self):
        return f"{self.site}/api/v1/games/{self.code}/"

    def state(self, seat=0):
        return accepted(self.url, token=self.tokens[seat])

    def post(self, seat, decision, move):
        return call(f"{self.url}moves/", {"decision": decision, "move": move}, token=self.tokens[seat])

    def play_until(self, reached, seed=0):
        """Answer for every seat until a seat's state passes the test; returns that seat and its state."""
        chance = random.Random(seed)
        for _lap in range(2000):
            for seat in range(len(self.tokens)):
                state = self.state(seat)
                while not reached(state) and state["moves"]:
                    status, state = self.post(seat, state["decision"], choose(state, chance))
                    assert status == 200, state
                if reached(state):
                    return seat, state
        raise AssertionError(f"The game {self.code} is stuck in {state['phase']}")

    def finish(self):
        return self.play_until(lambda state: state["status"] == "finished")[1]
