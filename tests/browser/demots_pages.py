"""Playing Dé-mots through its pages."""

from playwright.sync_api import expect

from tests.api_players import accepted
from tests.games.players import NAMES

DECISION = "[data-stage] input[name=decision]"


def open_table(page, url, name, *, pace="live", **settings):
    page.goto(f"{url}/nouvelle-table/demots/")
    page.get_by_label("Votre prénom ou surnom").fill(name)
    page.check(f"[name=pace][value={pace}]")
    if settings:
        page.get_by_text("Réglages de la partie").click()
    for field, value in settings.items():
        page.select_option(f"[name={field}]", str(value))
    page.get_by_role("button", name="Ouvrir la table").click()
    return page.locator(".table-code").inner_text()


def join(page, url, code, name):
    page.goto(url)
    page.get_by_label("On vous a donné un code").fill(code.lower())
    page.get_by_role("button", name="Rejoindre").click()
    page.get_by_label("Votre prénom ou surnom").fill(name)
    page.get_by_role("button", name="Prendre place").click()
    expect(page.locator(".seat-list")).to_contain_text(name)


def awaited(page):
    """The id of the decision that this page offers, if any."""
    return next(iter(page.locator(DECISION).evaluate_all("fields => fields.map(field => field.value)")), None)


def decide(page, text):
    stage = page.locator("[data-stage]")
    if stage.locator("textarea").count():
        stage.locator("textarea").fill(text)
    if stage.locator(".ballot").count():
        stage.locator(".ballot label").first.click()
    stage.locator("button.primary, button.offer").first.click()


def expect_closed(page, decision):
    expect(page.locator(f"{DECISION}[value='{decision}']")).to_have_count(0)


class HeldAnswer:
    """The next post to an address reaches the server, but its answer stays on the way until it is delivered."""

    def __init__(self, page, address):
        self.page, self.held = page, None
        page.route(address, self.intercept)

    def intercept(self, route):
        if self.held is None and route.request.method == "POST":
            self.held = route, route.fetch(max_redirects=0)
        else:
            route.fallback()

    def wait(self):
        for _look in range(400):
            if self.held:
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("Nothing was posted")

    def deliver(self):
        route, answer = self.held
        route.fulfill(response=answer)


def double_tap(page, button, *, slow=None):
    """Two taps on one spot. With a `slow` answer, the second comes once the server has dealt with the first."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    slow.wait() if slow else page.wait_for_timeout(150)
    page.touchscreen.tap(*spot)


class Companions:
    """A table on a real server whose other players use the API. `link` opens the first seat."""

    def __init__(self, url, players=3, pace="live", names=NAMES, **options):
        self.url = url
        created = self.call("games/", {"game": "demots", "name": names[0], "pace": pace, "options": options})
        self.game, self.link = f"games/{created['code']}/", url + created["link"]
        seats = [created, *(self.call(f"{self.game}seats/", {"name": name}) for name in names[1:players])]
        self.tokens, self.links = [seat["token"] for seat in seats], [url + seat["link"] for seat in seats]
        self.call(f"{self.game}start/", {}, 0)

    def call(self, path, body=None, seat=None):
        return accepted(f"{self.url}/api/v1/{path}", body, token="" if seat is None else self.tokens[seat])

    def state(self, seat=0):
        return self.call(self.game, seat=seat)

    def play(self, seat):
        state = self.state(seat)
        if state["moves"]:
            move = state["moves"][0] | ({"text": f"Le texte {seat}"} if state["phase"] == "write" else {})
            self.call(f"{self.game}moves/", {"decision": state["decision"], "move": move}, seat)

    def play_until(self, phase):
        while (state := self.state())["phase"] != phase:
            self.play(state["view"]["waiting"][0])
        return state
