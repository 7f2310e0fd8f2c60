"""An organiser runs a night and a tournament from a phone."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader

from games.clubs.selectors.events import Progress
from games.clubs.services.badges import badge_of
from games.clubs.services.clubs import found_club
from games.clubs.services.roster import players_named
from tests.browser.accessibility import assert_accessible
from tests.browser.test_clubs import signed_in_page, tap
from tests.cast import account
from tests.games.clubs.events.cast import FIELD, finish, points, seating


def tick_all(page):
    expect(page.get_by_role("group", name="Qui est là")).to_be_visible()
    page.wait_for_load_state()
    tap(page, "Tout cocher")


def organiser_of(count, new_page, live_server):
    club = found_club(name="La Ludo", founder=(founder := account("odile")))
    players_named(club=club, names=FIELD[:count])
    page = signed_in_page(new_page, live_server, founder)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(live_server.url + club.get_absolute_url())
    return club, page


def note_scores(page, scores):
    expect(page.get_by_role("button", name="Enregistrer")).to_be_visible()
    page.wait_for_load_state()
    for row in page.locator(".seat-row:has(.present :checked)").all():
        row.get_by_label("Score").fill(str(scores(row.locator(".present").inner_text().strip())))
    tap(page, "Enregistrer")
    expect(page.get_by_role("status")).to_have_text("C’est noté.")


def strength(name):
    return 60 - FIELD.index(name)


def finish_the_others(event):
    for state in Progress(event).current.missing:
        finish(state.table)


def test_a_night_for_thirteen_with_a_latecomer(new_page, live_server):
    club, page = organiser_of(13, new_page, live_server)
    page.get_by_role("link", name="Soirée du club").tap()
    tick_all(page)
    page.get_by_label("À quoi joue-t-on").select_option(label="Le Monde de Reterra")
    tap(page, "Former les tables")
    expect(page.locator(".night-table li")).to_have_count(13)
    event = club.events.get()
    before = seating(event)
    page.locator("#table-2").get_by_role("link", name="Noter le résultat").tap()
    note_scores(page, strength)

    tap(page, "Arrivée, départ, échange")
    page.get_by_label("Ou quelqu’un de nouveau").fill("Capucine")
    tap(page, "Ajouter")
    expect(page.get_by_role("status")).to_have_text("Capucine est à la table 3.")
    assert seating(event) == before | {"Capucine": 3}
    expect(page.locator("#table-2 li b")).to_have_count(3)
    assert_accessible(page)

    tap(page, "Tour suivant")
    tap(page, "Former les tables")
    expect(page.get_by_role("heading", name="Tour 2")).to_be_visible()
    expect(page.locator(".night-table li")).to_have_count(14)
    tap(page, "Tour 1")
    expect(page.locator("#table-2 li b")).to_have_count(3)


def test_a_reterra_tournament_of_fourteen_through_three_rounds_and_a_final(new_page, live_server):
    club, page = organiser_of(14, new_page, live_server)
    page.get_by_role("link", name="Agenda").tap()
    tap(page, "Organiser un tournoi")
    page.get_by_label("Nom", exact=True).fill("Coupe d’hiver")
    page.get_by_label("À quoi joue-t-on").select_option(label="Le Monde de Reterra")
    page.get_by_label("Puis une finale").check()
    tap(page, "Enregistrer")
    tap(page, "Faire l’appel")
    tick_all(page)
    tap(page, "Lancer le tour 1")
    expect(page.get_by_text("Encore 4 résultats à noter.")).to_be_visible()
    event, screen, zoe = club.events.get(), new_page(desktop=True), new_page()
    screen.goto(f"{live_server.url}{event.url('event_screen')}?cle={event.screen_key}")
    page.get_by_text("Écran, chrono").tap()
    page.get_by_label("Minutes restantes").fill("45")
    tap(page, "Lancer le chrono")

    # Zoé reports from her own phone, and gives herself the lowest score by mistake.
    zoe.goto(live_server.url + badge_of(club.players.get(name="Zoé")).path)
    tap(zoe, "Il est à moi")
    zoe.get_by_role("link", name="Coupe d’hiver").tap()
    tap(zoe, "Noter le résultat")
    note_scores(zoe, lambda name: 6 if name == "Zoé" else strength(name))
    her_table = f"#table-{seating(event)['Zoé']}"
    expect(screen.get_by_role("timer")).to_contain_text("44:")
    expect(screen.locator(".room-standings li")).to_have_count(14)
    finish_the_others(event)
    tap(page, "Lancer le tour 2")

    tap(page, "Noter le résultat")
    note_scores(page, strength)
    finish_the_others(event)
    expect(page.get_by_role("button", name="Lancer le tour 3")).to_be_visible()
    tap(page, "Tour 1")
    expect(page.get_by_role("heading", name="Tour 1 sur 3")).to_be_visible()
    page.locator(her_table).get_by_role("link", name="Corriger").tap()
    expect(page.get_by_label("Score, Zoé")).to_have_value("6")
    before = points(event)["Zoé"]
    assert_accessible(page)
    note_scores(page, strength)
    assert (before, points(event)["Zoé"]) == (3, 6)
    tap(page, "Voir le tour en cours")
    tap(page, "Arrivée, départ, échange")
    page.get_by_text("Quelqu’un s’en va").tap()
    page.get_by_label("Qui s’en va").select_option(label="Noé")
    tap(page, "Retirer")
    expect(page.get_by_role("status")).to_contain_text("Noé ne joue plus")
    tap(page, "Lancer le tour 3")
    expect(page.locator(".night-table li")).to_have_count(13)
    assert "Noé" not in seating(event)

    finish_the_others(event)
    best = [row.player.name for row in Progress(event).standings if not row.has_left][:4]
    tap(page, "Lancer la finale")
    expect(page.locator(".night-table li")).to_have_count(4)
    assert set(seating(event)) == set(best)
    tap(page, "Noter le résultat")
    note_scores(page, best.index)
    for each in (page, screen):
        expect(each.locator(".club-podium strong")).to_have_text(best[:0:-1])
        assert_accessible(each)
    expect(page.locator(".event-standings tr", has_text="Abandon")).to_contain_text("Noé")

    page.goto(f"{live_server.url}{event.url('event_prints')}?tour=1")
    seats, *slips = (each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages)
    assert all(name in seats and name in "".join(slips) for name in FIELD)
