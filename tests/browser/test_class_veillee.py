"""A class of 28 and six tablets, from the teacher's first tap to the anthology."""

import json

from django.urls import reverse
from playwright.sync_api import expect

from games.clubs.services import parents, roster
from games.clubs.services.badges import badge_of
from games.clubs.services.clubs import found_club
from games.livre_dor.models import Audience, Entry, Recueil
from games.livre_dor.services.compiling import add_entries
from games.livre_dor.services.moderating import declare_children
from games.models import Game
from games.tables.table import Table
from tests.browser.accessibility import assert_accessible
from tests.browser.test_clubs import signed_in_page
from tests.cast import account

ROLL = "Adam Alba Anouk Basile Célia Côme Dina Éli Ella Félix Gaby Hugo Inès Ismaël"
NAMES = f"{ROLL} Jade Jules Léa Lino Maya Milo Nina Noé Oscar Rose Sacha Tom Yanis Zoé".split()


def text_of(name):
    return f"La lune, vue par {name}."


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hand_in(tablet, name, *, offer):
    tablet.locator("textarea").fill(text_of(name))
    tablet.get_by_label("Offrir mon texte").set_checked(offer)
    button(tablet, "Rendre mon texte").click()
    expect(tablet.get_by_text(f"Merci, {name}")).to_be_visible()


def vote(tablet, name):
    button(tablet, name).click()
    tablet.locator(".ballot [type=radio]").first.check()
    button(tablet, "Voter pour ce texte").click()
    expect(tablet.get_by_text(f"Merci, {name}")).to_be_visible()


def test_a_class_writes_votes_and_gets_its_anthology(new_page, live_server):
    club = found_club(name="CM2 B", founder=(user := account("odile")))
    declare_children(shelf=club.shelf, for_children=True)
    pupils = dict(zip(NAMES, roster.players_named(club=club, names=NAMES), strict=True))
    for name in ("Adam", "Alba", "Basile", "Léa"):
        parents.record_slip(player=pupils[name], agreed=True, by=user)

    teacher = signed_in_page(new_page, live_server, user, reduced_motion="reduce")
    teacher.on("dialog", lambda dialog: dialog.accept())
    teacher.add_init_script(
        "addEventListener('pointerdown', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1)"
    )
    teacher.goto(live_server.url)
    for link in ("Mes parties", "CM2 B", "La veillée"):
        teacher.get_by_role("link", name=link).first.click()
    button(teacher, "Lancer la veillée").click()
    expect(teacher.locator(".roll-call .is-awaited")).to_have_count(28)
    assert 0 < int(teacher.evaluate("sessionStorage.taps")) <= 5
    game = Game.objects.get()

    # Basile keeps his text to himself, and only four parents have answered.
    tablets = [new_page(reduced_motion="reduce") for _tablet in range(6)]
    table_url = live_server.url + game.get_absolute_url()
    for tablet, name in zip(tablets, NAMES, strict=False):
        tablet.goto(table_url)
        button(tablet, name).click()
        hand_in(tablet, name, offer=name != "Basile")
        tablet.goto("about:blank")  # six pages that poll would slow the test down
    first, second = tablets[:2]
    first.go_back()
    expect(button(first, "Côme")).to_be_disabled()
    assert_accessible(first)
    first.go_back()
    expect(button(first, "Adam")).to_be_disabled()
    assert text_of("Adam") not in first.content() + first.evaluate("JSON.stringify(localStorage)")

    # A draft that the server never got waits on the tablet, and is not shown to whoever picks the name next.
    button(first, "Dina").click()
    first.route("**/brouillon/auto/", lambda route: route.abort())
    first.locator("textarea").fill("Un brouillon secret")
    button(first, "Changer de nom").click()
    button(first, "Dina").click()
    expect(first.locator("textarea")).to_have_value("")
    first.unroute("**/brouillon/auto/")
    hand_in(first, "Dina", offer=False)

    second.goto(table_url)
    second.get_by_role("link", name="J’ai un badge").click()
    second.get_by_label("Le code de votre badge").fill(badge_of(pupils["Léa"]).spaced_code.lower())
    button(second, "Ouvrir").click()
    button(second, "Il sert à plusieurs").click()
    second.get_by_role("link", name="La veillée").click()
    hand_in(second, "Léa", offer=True)
    expect(second.locator(".worn-badge")).to_have_count(0)

    teacher.get_by_role("link", name="Ajouter des feuilles").click()
    teacher.get_by_label("Ou le texte, recopié").fill(text_of("Zoé"))
    teacher.get_by_label("Zoé").check()
    button(teacher, "Enregistrer, puis la suivante").click()
    teacher.get_by_role("link", name="Retour à la table").click()
    expect(teacher.locator(".roll-call .is-done")).to_have_count(9)
    button(teacher, "Ramasser les textes").click()

    expect(teacher.get_by_text("Qui a voté")).to_be_visible()
    for tablet, name in ((first, "Célia"), (second, "Adam")):
        vote(tablet, name)
    button(teacher, "Clore le vote").click()
    expect(teacher.locator("[data-phase=read]")).to_be_visible()
    read = []
    while Table.read(game.code).state.phase == "read":
        read.append(teacher.locator(".reading .written").inner_text())
        button(teacher, "Texte suivant").press("Enter")  # taps this close would be taken for a double tap
        expect(teacher.locator(".reading .written", has_text=read[-1])).to_have_count(0)
    assert 3 <= len(set(read)) <= 5
    for name in ("Alba", "Léa"):
        vote(first, name)
    button(teacher, "Clore le vote").click()
    expect(teacher.locator(".last-page")).to_be_visible()
    assert {text_of(seat.name) for seat in game.seats.filter(rank=1)} & set(read)
    assert not club.plays.exists()

    recueil = Recueil.objects.create(shelf=club.shelf, audience=Audience.CLUB, title="Anthologie")
    add_entries(recueil=recueil, chosen=Entry.objects.filter(shelf=club.shelf))
    teacher.goto(live_server.url + recueil.get_absolute_url())
    expect(teacher.locator("#without-parent li")).to_have_count(3)
    printed = teacher.request.get(live_server.url + reverse("livre_dor:download", args=[recueil.key, "json"]))
    assert {entry["text"] for entry in json.loads(printed.text())["entries"]} == set(
        map(text_of, ("Adam", "Alba", "Léa"))
    )
