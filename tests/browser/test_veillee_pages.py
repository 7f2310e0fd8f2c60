"""A full veillée on a projector, and on its host's phone."""

from playwright.sync_api import expect

from tests.api_players import accepted
from tests.browser.accessibility import assert_accessible

WRITERS = 120
OUT_OF_FRAME = """() => [...document.querySelectorAll(".seat-list li, .garland i, .card, .clock, .sheet, .finale")]
  .map((part) => [part.className, part.getBoundingClientRect()])
  .filter(([, box]) => box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
  .map(([name]) => name)"""


def test_120_writers_fit_on_the_shared_screen_and_on_the_hosts_phone(new_page, real_server):
    def call(path, body, token=""):
        return accepted(f"{real_server.url}/api/v1/games/{path}", body, token=token)

    def expect_whole_on_screen(selector, count):
        expect(screen.locator(selector)).to_have_count(count)
        screen.wait_for_function(f"() => !({OUT_OF_FRAME})().length")

    options = {"prompt": "Écrivez la lettre qu’un réverbère envoie à la lune.", "no_vote": True}
    opened = call("", {"game": "veillee", "name": "Zoé", "plays": False, "options": options})
    seats = [call(f"{opened['code']}/seats/", {"name": f"Plume {number}"}) for number in range(WRITERS)]
    host, screen = new_page(), new_page(desktop=True, reduced_motion="reduce")
    screen.set_viewport_size({"width": 1280, "height": 720})
    host.goto(real_server.url + opened["link"])
    screen.goto(real_server.url + host.get_by_role("link", name="Écran partagé").get_attribute("href"))
    expect_whole_on_screen(".seat-list li", WRITERS + 1)
    assert screen.locator(".seat-list bdi").last.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") >= 16

    host.get_by_role("button", name="Commencer la partie").click()
    expect(host.locator(".roll-call li")).to_have_count(WRITERS)
    for seat in seats[:20]:
        move = {"type": "write", "text": "Chère lune, je t’éclaire de mon mieux, mais tu ne baisses jamais les yeux."}
        call(f"{opened['code']}/moves/", {"decision": "write-1", "move": move}, seat["token"])
    expect_whole_on_screen(".garland .lit", 20)
    expect(host.locator(".roll-call .is-done")).to_have_count(20)
    assert_accessible(host)

    host.once("dialog", lambda question: question.accept())
    host.get_by_role("button", name="Ramasser les textes").click()
    expect_whole_on_screen(".curtain-call .sheet", 12)
    expect(host.locator(".wall .sheet")).to_have_count(20)
