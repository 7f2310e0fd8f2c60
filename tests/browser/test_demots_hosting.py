"""A host's phone, with the other players' beside it."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.demots_pages import Companions, HeldAnswer, double_tap, join

HIDDEN = "Ce texte a été retiré."


def phones(new_page, table, count):
    pages = [new_page(reduced_motion="reduce") for _ in range(count)]
    for page, link in zip(pages, table.links, strict=False):
        page.goto(link)
    return pages


def test_the_host_hides_a_text_in_every_phase(new_page, real_server):
    table = Companions(real_server.url, players=6, live_seconds=0)
    table.play_until("read")
    host, phone = phones(new_page, table, 2)
    screen = new_page(desktop=True, reduced_motion="reduce")
    screen.goto(real_server.url + host.locator("a[href*='/ecran/']").get_attribute("href"))
    host.on("dialog", lambda question: question.accept())

    def hide(text, button, *onlookers):
        shown = [page.locator(".sheet", has_text=text) for page in onlookers]
        for sheet in shown:
            expect(sheet).to_have_count(1)
        button.click()
        for sheet in shown:
            expect(sheet).to_have_count(0)

    def button_under(text):
        return host.locator(".sheet", has_text=text).get_by_role("button", name="Masquer")

    def texts():
        return [text["text"] for text in table.state()["view"]["round"]["texts"]]

    hide(texts()[0], host.get_by_role("button", name="Masquer", exact=True), phone, screen)

    table.play_until("vote")
    in_vote, in_result, in_past, at_end, _spared = texts()
    expect(host.locator(".ballot .sheet", has_text=in_vote)).to_contain_text("Texte 2")
    host.get_by_text("Masquer un texte").click()
    host.get_by_text("Commandes de l’hôte").click()
    assert_accessible(host)
    hide(in_vote, host.get_by_role("button", name="Masquer le texte 2"), phone, screen)

    while (state := table.state())["phase"] == "vote":
        table.play(state["view"]["waiting"][0])
    hide(in_result, button_under(in_result), phone, screen)

    host.get_by_role("link", name="Relire les manches passées").click()
    hide(in_past, button_under(in_past), host, phone, screen)
    host.get_by_role("link", name="Retour à la table").click()

    table.call(f"{table.game}host/", {"act": "end"}, 0)
    expect(host.locator(".last-page")).to_be_visible()
    hide(at_end, button_under(at_end), phone)
    expect(phone.get_by_text(HIDDEN)).to_have_count(3)


def test_a_double_tap_on_a_slow_link_opens_one_table_and_seats_each_player_once(new_page, real_server):
    host, guest = new_page(), new_page()
    host.goto(f"{real_server.url}/nouvelle-table/demots/")
    host.get_by_label("Votre prénom ou surnom").fill("Zoé")
    lost = HeldAnswer(host, "**/nouvelle-table/demots/")
    double_tap(host, host.get_by_role("button", name="Ouvrir la table"), slow=lost)
    code = host.locator(".table-code").inner_text()
    join(guest, real_server.url, code, "Noé")

    late = HeldAnswer(host, "**/hote/")
    double_tap(host, host.get_by_role("button", name="+ Automate"), slow=late)
    late.deliver()
    for page in (host, guest):
        expect(page.locator(".seat-list bdi")).to_have_text(["Zoé", "Noé", "Azerty"])
    host.goto(f"{real_server.url}/mes-parties/")
    expect(host.locator("a.panel")).to_have_count(1)


def test_a_double_tap_skips_one_decision_and_whoever_opened_the_table_takes_it_back(new_page, real_server):
    table = Companions(real_server.url, live_seconds=0)
    table.play_until("write")
    host, heir = phones(new_page, table, 2)
    host.get_by_text("Commandes de l’hôte").click()
    row = host.locator(".host-seats li", has_text="Noé")
    row.scroll_into_view_if_needed()
    questions = []
    host.on("dialog", lambda question: (questions.append(question.message), question.accept()))
    double_tap(host, row.get_by_role("button", name="Ne pas l’attendre"))
    expect(row.get_by_role("button", name="Ne pas l’attendre")).to_be_disabled()
    assert (table.state()["view"]["waiting"], questions) == ([0, 2], [])

    row.get_by_role("button", name="Lui confier la table").click()
    expect(heir.get_by_text("Commandes de l’hôte")).to_be_visible()
    assert len(questions) == 1
    host.get_by_role("button", name="Redevenir l’hôte").click()
    expect(heir.get_by_text("Commandes de l’hôte")).to_have_count(0)
    expect(host.get_by_text("Commandes de l’hôte")).to_be_visible()
