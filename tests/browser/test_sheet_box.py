"""A family scores a game for four on a phone, with and without « Ma boîte ». `-s` prints the gestures."""

from playwright.sync_api import expect

from scoring.sheets import services
from tests.browser.accessibility import assert_accessible
from tests.scoring.boxes import FIVE

NAMES = ["Zoé", "Noé", "Lou", "Max"]
# Segments, sources, relics and inhabitants, line by line; the « next » key follows each number.
LAND = "4\n3\n2\n3\n1\n\n2\n1\n9\n7\n5\n6\n4\n5\n3\n6"
TOTALS = ["42", "38", "45", "42"]


class Hand:
    """Counts each tap, each key, and a swipe for each screenful to the next thing to tap."""

    def __init__(self, page):
        self.page, self.gestures = page, 0

    def tap(self, target, times=1):
        height, keypad = self.page.viewport_size["height"], self.page.locator("#keypad")
        if keypad.is_visible():
            height = keypad.bounding_box()["y"]
        while (box := target.bounding_box())["y"] + box["height"] > height:
            self.page.evaluate("by => scrollBy(0, by)", 0.7 * height)
            self.gestures += 1
        for _ in range(times):
            target.tap()
            self.gestures += 1

    def type(self, target, keys):
        self.tap(target)
        self.page.keyboard.type(keys)
        self.gestures += len(keys)

    def keys(self, *names):
        for name in names:
            self.page.locator("#keypad").get_by_role("button", name=name, exact=True).tap()
            self.gestures += 1

    def add(self, line, **times):
        for name, count in times.items():
            box = self.page.get_by_label(f"{line} · {name}", exact=True).first
            self.tap(box.locator("..").get_by_role("button", name="Un de plus"), count)

    def press(self, name):
        with self.page.expect_navigation():
            self.tap(self.page.get_by_role("button", name=name))

    def start(self, url):
        self.page.goto(f"{url}/score/")
        for seat, name in enumerate(NAMES, start=1):
            self.type(self.page.get_by_label(f"Joueur {seat}"), name)
        self.press("Bloc rapide")

    def finish(self):
        expect(self.page.locator("[data-total]")).to_have_text(TOTALS)
        self.press("Voir le résultat")
        expect(self.page.locator(".outcome")).to_contain_text("Lou gagne avec 45 points")
        return self.gestures


def count_by_points(hand):
    """Someone has first worked out, in their head, what each of the twelve buildings is worth."""
    hand.type(hand.page.get_by_label("Segments · Zoé"), LAND)
    for name, buildings in zip(NAMES, ["524", "755", "493", "544"], strict=True):
        for points in buildings:
            hand.type(hand.page.get_by_label(f"Bâtiments · {name}").last, points)
    hand.type(hand.page.get_by_label("Bric-à-brac · Zoé"), "2\n\n1")


def enter_cards(hand, named=True):
    page = hand.page
    with page.expect_navigation():
        hand.tap(page.get_by_role("link", name="Entrez les cinq cartes en jeu"))
    conditions = ["on_edge", None, "per_neighbour:water", "most_copies", "largest_segment"]
    for place, (card, condition) in enumerate(zip(FIVE, conditions, strict=True), start=1):
        form = page.get_by_role("group", name=f"Carte {place}")
        if card.colour == "orange":
            hand.tap(form.get_by_label("orange", exact=True))
        if named:
            hand.type(form.get_by_label("Nom", exact=True), f"{card.name}\n{card.rule.points}")
        else:
            hand.type(form.get_by_role("spinbutton", name="Points", exact=True), str(card.rule.points))
        if condition:
            hand.type(form.get_by_role("spinbutton", name="Bonus", exact=True), str(card.rule.bonus))
            form.get_by_label("Condition du bonus").select_option(condition)
            hand.gestures += 2
    assert_accessible(page)
    hand.press("Compter avec ces cartes")


def count_by_cards(hand):
    hand.tap(hand.page.get_by_label("Segments · Zoé"))
    expect(hand.page.locator("#keypad [value='10']")).to_be_disabled()
    hand.keys(*(number or "Passer" for number in LAND.split("\n")))
    hand.add("Tour", Zoé=2, Max=1)
    hand.add("Tour, dont au bord", Zoé=1, Max=1)
    hand.add("Stade", Zoé=1, Lou=1, Max=2)
    hand.add("Puits", Noé=1)
    hand.add("Puits, cases d’eau autour de chacun", Noé=3)
    hand.add("Marché", Noé=2, Lou=1)
    hand.add("Moulin", Lou=1)
    hand.tap(hand.page.get_by_label("cases du plus grand segment · Zoé"))
    hand.keys("9", "8", "12", "9", "2", "0", "1", "0")


def test_four_players_score_from_their_box_without_typing_a_building_s_points(new_page, live_server):
    page = new_page()
    plain, once, again = Hand(page), Hand(page), Hand(page)
    plain.start(live_server.url)
    count_by_points(plain)
    before = plain.finish()

    page.goto(f"{live_server.url}/score/")
    page.get_by_role("button", name="Rejouer").tap()
    enter_cards(once)

    page.goto(f"{live_server.url}/score/")
    again.press("Rejouer")
    count_by_cards(again)
    expect(page.get_by_label("Bâtiments · Zoé").first).to_be_hidden()
    assert_accessible(page)
    after = again.finish()
    print(f"{before} gestures by points; {once.gestures} to enter the cards, once; then {after} a game")
    assert after < before


def test_steppers_follow_the_copies_and_survive_a_reload(new_page, live_server):
    sheet, page = services.start_sheet(names=NAMES[:2], in_play=FIVE), new_page()
    page.goto(live_server.url + sheet.edit_url())
    page.get_by_role("link", name="Bloc rapide").first.tap()
    hand, around = Hand(page), page.get_by_label("Puits, cases d’eau autour de chacun · Zoé")
    expect(around.first).to_be_hidden()
    expect(page.get_by_label("cases du plus grand segment · Zoé")).to_be_hidden()
    hand.add("Tour", Zoé=2)
    hand.add("Tour, dont au bord", Zoé=3)
    hand.add("Puits", Zoé=2)
    around.last.fill("4")
    page.reload()
    expect(around).to_have_count(2)
    expect(page.locator("[data-total]")).to_have_text(["20", "–"])

    page.get_by_label("Tour · Zoé").locator("..").get_by_role("button", name="Un de moins").tap()
    expect(page.get_by_label("Tour, dont au bord · Zoé")).to_have_value("1")
    expect(page.locator("[data-total]")).to_have_text(["15", "–"])

    relics = page.get_by_label("Reliques · Zoé")
    hand.tap(relics)
    assert_accessible(page)
    hand.keys("Autre")
    expect(relics).to_have_attribute("inputmode", "numeric")
    expect(page.locator("#keypad")).to_be_hidden()
    page.keyboard.type("17\n")
    hand.keys("3")
    expect(page.locator("[data-total]")).to_have_text(["32", "3"])
    page.get_by_label("Reliques · Noé").tap()
    hand.keys("Vider", "Fermer")
    expect(page.locator("[data-total]")).to_have_text(["32", "–"])

    page.get_by_role("button", name="Grille · Noé").tap()
    page.get_by_role("gridcell").first.focus()
    for key in ("h", "h", "h", "ArrowLeft", "b", "ArrowLeft", "b"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Tour", exact=True).tap()
    expect(page.locator("#total")).to_have_text("5")

    page.goto(f"{live_server.url}{sheet.get_absolute_url()}cartes/")
    second = page.get_by_role("group", name="Carte 2")
    second.get_by_label("Reprendre une carte connue").select_option(label="Pigeonnier (face orange)")
    expect(second.get_by_label("Nombre de bonus au plus")).to_have_value("2")
    hand.press("Compter avec ces cartes")
    sheet.refresh_from_db()
    assert (sheet.in_play[1].key, sheet.in_play[1].colour) == ("pigeonnier", "orange")
