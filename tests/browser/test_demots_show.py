"""The reveal of a vote, the shared screen and the sound."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.demots_pages import Companions
from tests.games.players import NAMES

COUNT_NOTES = """
window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (...when) { window.notes++; start.apply(this, when); };
"""
LONG_NAMES = [f"{name}-Marie de La Fontaine" for name in NAMES]
CUT_OFF = """() =>
  [...document.querySelectorAll(".sheet, .card, .clock, .race li, .opening li, .offer, .board, h2")]
  .filter((part) => part.offsetWidth)
  .filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  })
  .map((part) => part.className)"""


def screen_of(table, phone):
    return table.url + phone.locator("a[href*='/ecran/']").get_attribute("href")


def elect_the_second_text(table):
    for seat in range(len(table.tokens)):
        state = table.state(seat)
        texts = {text["text"]: text["id"] for text in state["view"]["round"]["texts"]}
        move = {"type": "vote", "text": texts["Le texte 0" if seat == 1 else "Le texte 1"]}
        table.call(f"{table.game}moves/", {"decision": state["decision"], "move": move}, seat)


def test_the_reveal_tells_its_facts_in_order_goes_on_after_a_reload_and_can_be_skipped(new_page, real_server):
    table = Companions(real_server.url, anonymous=True)
    table.play_until("vote")
    calm, hurried = new_page(reveals=True, reduced_motion="reduce"), new_page(reveals=True)
    screen = new_page(desktop=True, reveals=True, reduced_motion="reduce")
    calm.goto(table.links[0])
    hurried.goto(table.links[2])
    screen.goto(screen_of(table, calm))
    calm.evaluate("""() => {
        window.told = [];
        const hear = (changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach((n) => told.push(n.data)));
        new MutationObserver(hear).observe(document.getElementById("announcer"), { childList: true });
    }""")
    elect_the_second_text(table)

    hurried.get_by_role("button", name="Passer").click()
    expect(hurried.locator(".result h2")).to_be_visible()
    expect(screen.locator(".reveal-votes .on")).to_have_count(3)
    screen.reload()
    assert screen.locator(".reveal-votes .on").count() == screen.locator(".reveal-votes i").count()
    hurried.reload()
    assert hurried.locator(".reveal").count() == 0

    expect(calm.locator(".result h2")).to_be_visible()
    told = [" ".join(line.split()) for line in calm.evaluate("told")]
    start = told.index("Le texte 2 — Léa.")
    assert told[start - 1] == "Manche 1 : le verdict"
    assert told[start + 1 : start + 4] == ["Le texte 0 — Zoé, 1 voix.", "Le texte 1 — Noé, 2 voix.", "Noé l’emporte"]
    assert not [line for line in told[:start] if "Noé" in line]


def test_over_days_the_reveal_plays_once_on_return(new_page, real_server):
    table = Companions(real_server.url, pace="async")
    table.play_until("vote")
    elect_the_second_text(table)
    page = new_page(reveals=True, reduced_motion="reduce")
    page.goto(table.link)
    expect(page.locator(".reveal")).to_be_visible()
    expect(page.locator(".result h2")).to_be_hidden()
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("[data-stage]")).to_be_focused()
    page.reload()
    assert page.locator(".reveal").count() == 0


def test_a_phone_is_silent_until_asked_and_remembers(new_page, real_server):
    table, page = Companions(real_server.url), new_page(reduced_motion="reduce")
    table.play_until("read")
    page.add_init_script(COUNT_NOTES)
    page.goto(table.link)
    switch = page.get_by_role("button", name="Son", exact=True)
    expect(switch).to_have_attribute("aria-pressed", "false")
    switch.click()
    page.reload()
    expect(switch).to_have_attribute("aria-pressed", "true")
    page.locator(".race").click()
    expect(page.locator(".sound .locked")).to_have_count(0)

    def notes_for_each_sound():
        return page.evaluate("""async () => {
            const { SOUNDS } = await import("/static/writing/synth.js");
            const before = notes, detail = { at: 1, left: 2, steps: 3, seconds: 1 };
            for (const name in SOUNDS)
                document.dispatchEvent(new CustomEvent("sound:cue", { detail: { name, ...detail } }));
            return notes - before;
        }""")

    assert notes_for_each_sound() > 0
    switch.click()
    assert notes_for_each_sound() == 0


@pytest.mark.parametrize(("height", "names"), [(720, LONG_NAMES), (1080, NAMES)])
def test_nothing_leaves_the_shared_screen_at_a_full_table(new_page, real_server, height, names):
    table, phone = Companions(real_server.url, players=8, names=names), new_page()
    screen = new_page(desktop=True, reduced_motion="reduce", viewport={"width": height * 16 // 9, "height": height})
    phone.goto(table.link)
    screen.goto(screen_of(table, phone))
    phone.close()
    for phase in ("opening", "roll", "write", "read", "vote", "roll"):
        revision = table.play_until(phase)["view"]["revision"]
        expect(screen.locator("#poller")).to_have_attribute("data-revision", str(revision))
        screen.wait_for_function("() => document.body.offsetHeight <= innerHeight")
        assert screen.evaluate(CUT_OFF) == [], phase
        if phase == "roll":
            expect(screen.locator(".board-pawn.actor")).to_be_in_viewport(ratio=0.9)


def test_long_texts_get_smaller_type_then_turn_their_pages_on_the_shared_screen(new_page, real_server):
    table, phone = Companions(real_server.url, players=4), new_page()
    screen = new_page(desktop=True, reveals=True, viewport={"width": 1280, "height": 720})
    decision = table.play_until("write")["decision"]
    for seat, text in enumerate(["Bref", "Moyen " * 14, "Vers\n" * 14 + "Fin", "Long " * 790]):
        table.call(f"{table.game}moves/", {"decision": decision, "move": {"type": "write", "text": text}}, seat)
    table.play_until("vote")
    phone.goto(table.link)
    screen.goto(screen_of(table, phone))
    medium, verses = (screen.locator(".jury .sheet", has_text=word) for word in ("Moyen", "Vers"))
    expect(screen.locator(".jury [data-page]")).to_have_count(2)
    assert medium.locator(".written").evaluate("text => text.scrollHeight - text.clientHeight") < 6
    verses.evaluate("""card => new Promise((done) => setInterval(() => {
        const text = card.querySelector(".written"), words = new Range();
        words.selectNodeContents(text);
        if (words.getBoundingClientRect().bottom <= text.getBoundingClientRect().bottom + 2) done();
    }, 50) && setTimeout(done, 20000))""")
    page, pages = verses.get_attribute("data-page").split("/")
    assert page == pages != "1"
    assert screen.evaluate(CUT_OFF) == []

    for seat in range(4):
        state = table.state(seat)
        longest = max(state["view"]["round"]["texts"], key=lambda text: len(text["text"]))
        move = state["moves"][0] if seat == 3 else {"type": "vote", "text": longest["id"]}
        table.call(f"{table.game}moves/", {"decision": state["decision"], "move": move}, seat)
    # 0.75 if chance puts the two long texts in one row, else 0.65.
    assert float(screen.locator(".reveal-texts").evaluate("cards => cards.style.getPropertyValue('--shrink')")) > 0.6
    longest = screen.locator(".reveal-text", has_text="Long")
    expect(longest.locator(".reveal-votes .on")).to_have_count(3)
    expect(longest).to_have_attribute("data-page", "•••")
    assert longest.locator(".written").evaluate("text => text.scrollTop") == 0
    screen.keyboard.press("Escape")
    screen.wait_for_function("() => !document.querySelector('.reveal, .advancing')")
    screen.locator(".board-map").evaluate("map => Promise.all(map.getAnimations().map((move) => move.finished))")
    expect(screen.locator(".board-pawn.actor")).to_be_in_viewport(ratio=0.9)


def test_a_phone_shows_the_winner_walk_before_the_surprise(new_page, real_server):
    table, phone = Companions(real_server.url), new_page()
    table.play_until("vote")
    phone.goto(table.link)
    phone.evaluate("""() => new MutationObserver(() => {
        if (document.querySelector(".advancing"))
            window.aboveBoard ??= ["surprise", "recap"].filter((id) => document.getElementById(id).offsetHeight);
    }).observe(document, { subtree: true, attributeFilter: ["class"] })""")
    elect_the_second_text(table)
    expect(phone.locator(".result h2")).to_be_attached()
    if table.state()["phase"] == "advance":
        table.play(1)
    phone.wait_for_function("() => window.aboveBoard")
    assert phone.evaluate("aboveBoard") == []


def test_the_shared_screen_shows_a_surprise_though_the_table_has_played_on(new_page, real_server):
    table, phone = Companions(real_server.url), new_page()
    screen = new_page(desktop=True, reveals=True, viewport={"width": 1280, "height": 720})
    table.play_until("vote")
    phone.goto(table.link)
    screen.goto(screen_of(table, phone))
    elect_the_second_text(table)
    if table.state()["phase"] == "advance":
        table.play(1)
    words = screen.locator("#surprise .card").text_content()
    table.play_until("write")
    expect(screen.locator("[data-phase=write]")).to_be_attached()
    screen.keyboard.press("Escape")
    card = screen.locator(".lingering .card", has_text=" ".join(words.split()))
    expect(card).to_be_in_viewport(ratio=1)
    card.wait_for(state="detached")


def test_the_shared_screen_follows_the_rematch_and_the_downloads_stay_open(new_page, real_server):
    table, phone, other, screen = Companions(real_server.url), new_page(), new_page(), new_page(desktop=True)
    table.play_until("vote")
    phone.goto(table.link)
    screen.goto(screen_of(table, phone))
    elect_the_second_text(table)
    table.call(f"{table.game}host/", {"act": "end"}, 0)
    other.goto(table.links[1])
    phone.get_by_text("Télécharger les textes").click()
    offered = phone.locator("#last-page-slot").get_attribute("data-key")
    other.locator(".laureate button").first.click()
    expect(phone.locator("#last-page-slot")).not_to_have_attribute("data-key", offered)
    expect(phone.get_by_text("Le livret de la partie (PDF)")).to_be_visible()

    phone.get_by_role("button", name="Proposer la revanche").click()
    expect(screen.locator(".last-page")).to_be_visible()
    phone.get_by_role("button", name="Commencer la partie").click()
    expect(screen.locator(".race li")).to_have_count(3)


def test_a_game_page_first_loads_under_150_kb_without_its_fonts(new_page, real_server):
    table, page = Companions(real_server.url, players=8), new_page()
    table.play_until("write")
    page.goto(table.link)
    loaded = page.evaluate("""() => performance.getEntries()
        .filter(({ name, encodedBodySize }) => encodedBodySize && !name.includes("/fonts/"))
        .map(({ name, encodedBodySize }) => [name, encodedBodySize])""")
    assert any("reveal" in name for name, _size in loaded)
    assert sum(size for _name, size in loaded) < 150_000
