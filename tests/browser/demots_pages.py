"""Playing Dé-mots through its pages."""

from playwright.sync_api import expect

from tests.api_players import accepted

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


class Companions:
    """A table on a real server whose other players use the API. `link` opens the first seat."""

    def __init__(self, url, **options):
        self.url = url
        created = self.call("games/", {"game": "demots", "name": "Zoé", "options": options})
        self.game, self.link = f"games/{created['code']}/", url + created["link"]
        self.tokens = [created["token"]]
        self.tokens += [self.call(f"{self.game}seats/", {"name": name})["token"] for name in ("Noé", "Léa")]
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
