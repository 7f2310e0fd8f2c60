"""Playing through the API, in process."""

import html
import json
import re

from django.test import Client

NAMES = ["Zoé", "Noé", "Léa", "Tom", "Inès", "Malo", "Anouk", "Sacha"]


def poll_address(page):
    """What a page asks for its news."""
    return html.unescape(re.search(r'id="poller"[^>]* data-url="([^"]+)"', page.text)[1])


class ApiTable:
    def __init__(self, players=3, *, game="demots", pace="live", start=True, **options):
        self.client = Client()
        created = self.post("games/", {"game": game, "name": NAMES[0], "pace": pace, "options": options}).json()
        self.code, self.tokens, self.links = created["code"], [created["token"]], [created["link"]]
        for name in NAMES[1:players]:
            self.join(name)
        if start:
            started = self.post(f"games/{self.code}/start/", seat=0)
            assert started.status_code == 200, started.json()

    def headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def post(self, path, body=None, seat=None):
        return self.client.post(f"/api/v1/{path}", body or {}, "application/json", headers=self.headers(seat))

    def join(self, name, **fields):
        answer = self.post(f"games/{self.code}/seats/", {"name": name, **fields})
        if answer.status_code == 201:
            self.tokens.append(answer.json()["token"])
            self.links.append(answer.json()["link"])
        return answer

    def get(self, seat, **headers):
        return self.client.get(f"/api/v1/games/{self.code}/", headers=self.headers(seat) | headers)

    def state(self, seat=0):
        return self.get(seat).json()

    def seat_id(self, seat):
        return self.state()["view"]["seats"][seat]["id"]

    def move(self, seat, move, decision=None):
        body = {"decision": decision or self.state(seat)["decision"], "move": move}
        return self.post(f"games/{self.code}/moves/", body, seat)

    def host(self, act, by=0, **data):
        return self.post(f"games/{self.code}/host/", {"act": act, **data}, by)

    def browser(self, seat):
        """A client that holds this seat, for its pages."""
        client = Client()
        client.get(self.links[seat])
        return client

    def play_until(self, phase, *, seats=None):
        """Post each seat's first move, with a text where one is due, until the table reaches this phase."""
        for _ in range(3000):
            for seat in seats or range(len(self.tokens)):
                state = self.state(seat)
                if phase in (state["phase"], state["status"]):
                    return state
                assert state["status"] != "finished", f"The game ended before {phase}"
                if state["moves"]:
                    move = state["moves"][0]
                    move = move | {"text": f"Texte n° {seat}, {state['decision']}"} if move["type"] == "write" else move
                    answer = self.move(seat, move, state["decision"])
                    assert answer.status_code == 200, answer.json()
        raise AssertionError(f"The table never reached {phase}")

    def send(self, browser, seat, move, *, page="jouer", htmx=True, **fields):
        """Post a seat's form as its page would, naming the decision now awaited unless `fields` names another."""
        form = {"seat": self.seat_id(seat), "decision": self.state(seat)["decision"] or "", "move": json.dumps(move)}
        return browser.post(f"/t/{self.code}/{page}/", form | fields, headers={"HX-Request": "true"} if htmx else {})

    def page(self, browser):
        return html.unescape(browser.get(f"/t/{self.code}/").text)

    def draft(self, browser, seat, text, *, version=1, decision=None, **fields):
        form = {"seat": self.seat_id(seat), "decision": decision or self.state(seat)["decision"], "text": text}
        return browser.post(f"/de-mots/{self.code}/brouillon/auto/", form | {"version": version} | fields)
