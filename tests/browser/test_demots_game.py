from itertools import cycle, islice

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.demots_pages import Companions, awaited, decide, expect_closed, join, open_table

NAMES = ["Zoé", "Noé 🦊", "Mamie <Jo>"]
MOST_LOOKS = 5000


def seat_everyone(pages, url, **settings):
    code = open_table(pages[0], url, NAMES[0], **settings)
    for page, name in zip(pages[1:], NAMES[1:], strict=True):
        join(page, url, code, name)


def test_three_browsers_play_a_whole_game_without_a_reload(new_page, real_server):
    calm = {"reduced_motion": "reduce"}
    pages = [new_page(), new_page(color_scheme="dark", **calm), new_page(desktop=True, **calm)]
    seat_everyone(pages, real_server.url, live_seconds=0)
    screen = new_page(desktop=True)
    screen.goto(real_server.url + pages[0].get_by_role("link", name="Écran partagé").get_attribute("href"))
    loads, checked = [], set()
    for page in (*pages, screen):
        page.on("load", loads.append)
    assert_accessible(pages[0])
    pages[0].get_by_role("button", name="Commencer la partie").click()

    for page, name in islice(cycle(zip(pages, NAMES, strict=True)), MOST_LOOKS):
        if page.locator(".podium").count():
            break
        if decision := awaited(page):
            phase = decision.partition("-")[0]
            if (phase, page == pages[1]) not in checked:
                checked.add((phase, page == pages[1]))
                assert_accessible(page)
            if phase == "read":
                expect(screen.locator(".reading")).to_contain_text(f"Un texte de {name}")
            decide(page, f"Un texte de {name}\nsur deux lignes")
            expect_closed(page, decision)

    for page in (*pages, screen):
        expect(page.get_by_role("heading", level=1)).to_contain_text("la partie")
        assert_accessible(page)
    assert f"Un texte de {NAMES[2]}\nsur deux lignes" in pages[0].locator(".past-round").first.inner_text()
    assert loads == []
    pages[1].get_by_role("button", name="Proposer la revanche").click()
    pages[0].get_by_role("button", name="La revanche vous attend").click()
    expect(pages[0].locator(".seat-list li")).to_have_count(3)


def test_a_whole_game_is_played_without_javascript(new_page, real_server):
    pages = [new_page(java_script_enabled=False, reduced_motion="reduce") for _ in NAMES]
    seat_everyone(pages, real_server.url, pace="async")
    pages[0].get_by_role("link", name="Actualiser").click()
    pages[0].get_by_role("button", name="Commencer la partie").click()
    expect(pages[0].locator("#poller")).to_have_attribute("data-status", "playing")
    pages[0].wait_for_load_state()
    tapped_board = False
    for page, name in islice(cycle(zip(pages, NAMES, strict=True)), MOST_LOOKS):
        page.reload()
        if page.locator(".podium").count():
            break
        if page.locator(".offer").count():
            decision, tapped_board = awaited(page), True
            page.locator(".board-overlay button").last.click()
            expect_closed(page, decision)
        elif decision := awaited(page):
            decide(page, f"Un texte de {name}")
            expect_closed(page, decision)
    expect(page.locator(".past-round").first).to_contain_text("Un texte de Zoé")
    assert tapped_board


def test_a_game_is_played_by_keyboard_alone(new_page, real_server):
    table, page = Companions(real_server.url, live_seconds=0), new_page(desktop=True, reduced_motion="reduce")
    page.goto(table.link)

    def tab_to(selector):
        for _ in range(12):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab does not lead to {selector}")

    while (state := table.state())["status"] != "finished":
        if not state["decision"]:
            table.play(state["view"]["waiting"][0])
            continue
        page.wait_for_selector(f"[name=decision][value='{state['decision']}']", state="attached")
        if state["phase"] == "write":
            tab_to("textarea")
            page.keyboard.type("Au clavier")
        if state["phase"] == "vote":
            tab_to(".ballot input")
            page.keyboard.press("Space")
        tab_to("[data-stage] button.primary, button.offer")
        page.keyboard.press("Enter")
        expect_closed(page, state["decision"])
    expect(page.locator(".past-round").first).to_contain_text("Au clavier")


def test_the_pages_around_a_game_are_accessible(new_page, real_server):
    table = Companions(real_server.url)
    table.play_until("vote")
    table.play_until("roll")
    code = table.game.split("/")[1]
    around = ["", "de-mots/regle/", "credits/", "nouvelle-table/demots/", "rejoindre/?code=x", "absente/", f"t/{code}/"]
    seated = ["mes-parties/", "mes-tables/", f"t/{code}/lien/", f"t/{code}/partir/", f"de-mots/{code}/manches/"]
    page = new_page()
    for number, path in enumerate([*around, table.link.removeprefix(f"{real_server.url}/"), *seated]):
        page.emulate_media(color_scheme=("light", "dark")[number % 2])
        page.goto(f"{real_server.url}/{path}")
        page.evaluate("document.querySelectorAll('details').forEach((drawer) => drawer.open = true)")
        assert_accessible(page)
