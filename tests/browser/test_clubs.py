"""A club's first season, from its founding to its standings."""

import io
import re
from urllib.parse import urlsplit

from django.utils import timezone
from playwright.sync_api import expect
from pypdf import PdfReader

from games.clubs.services.clubs import found_club
from games.models import Game
from tests.browser.accessibility import assert_accessible
from tests.cast import account, signed_in
from tests.games.clubs.cast import import_text, long_history, member_of, record
from tests.games.clubs.online import finish

HISTORY = "Date;Jeu;Partie;Joueur;Score\n03/04/2024;Belote;1;Zaza;162\n03/04/2024;Belote;1;Noé;90\n"


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def sign_up(page, username):
    tap(page, "Créer un compte")
    page.get_by_label("Identifiant").fill(username)
    for field in page.locator("[type=password]").all():
        field.fill("un long mot de passe")
    tap(page, "Créer mon compte")


def signed_in_page(new_page, live_server, user, **options):
    page = new_page(**options)
    page.context.add_cookies(
        [{"name": "sessionid", "value": signed_in(user).cookies["sessionid"].value, "url": live_server.url}]
    )
    return page


def standings_on(page):
    """Each player's points, plays and wins."""
    rows = page.locator(".standings tbody tr").all()
    cells = ((row.locator(".who").inner_text(), row.locator("td").all_inner_texts()[1:4]) for row in rows)
    return {name: tuple(float(cell.replace(",", ".")) for cell in figures) for name, figures in cells}


def test_a_club_from_its_founding_to_its_standings(new_page, live_server):
    zoe, noe = new_page(), new_page(color_scheme="dark")
    for page in (zoe, noe):
        page.on("dialog", lambda dialog: dialog.accept())
    zoe.goto(f"{live_server.url}/clubs/")
    sign_up(zoe, "zoe")
    zoe.get_by_label("Nom du club").fill("Les Dés Fêlés")
    zoe.get_by_label("Votre nom de joueur").fill("Zoé")
    tap(zoe, "Fonder le club")
    tap(zoe, "Inscrivez les noms des joueurs")
    home = f"{live_server.url}/clubs/les-des-feles/"
    zoe.get_by_label("Leurs noms").fill("Noé, Léa")
    tap(zoe, "Ajouter")

    tap(zoe, "Gérer")
    zoe.get_by_role("link", name="Membres et invitation").click()
    invitation = urlsplit(zoe.get_by_role("textbox", name="Lien d’invitation").input_value()).path
    noe.goto(live_server.url + invitation)
    sign_up(noe, "noe")
    tap(noe, "Rejoindre le club")
    tap(noe, "Noé")
    expect(noe.get_by_text("Un organisateur doit confirmer")).to_be_visible()
    zoe.goto(home)
    tap(zoe, "Confirmer")

    zoe.get_by_role("link", name=re.compile("Reterra Jouer en ligne")).click()
    zoe.get_by_label("Noé", exact=True).check()
    tap(zoe, "Ouvrir la table")
    expect(zoe.get_by_text("Cette partie comptera pour le club")).to_be_visible()
    noe.reload()
    noe.get_by_role("link", name="En attente de joueurs").click()
    noe.get_by_role("button", name="Noé").click()
    noe.wait_for_selector(".lobby")
    tap(zoe, "Commencer la partie")
    expect(zoe.locator(".lobby")).to_have_count(0)
    table = zoe.url
    for page in (zoe, noe):
        page.goto(home)
    ranks = dict(finish(Game.objects.get().code).seats.values_list("name", "rank"))
    zoe.goto(table)
    expect(zoe.get_by_text("Le résultat est inscrit au classement")).to_be_visible()

    noe.get_by_role("link", name="Compter Reterra").click()
    noe.get_by_label("Léa").check()
    tap(noe, "Ouvrir la feuille")
    tap(noe, "Bloc rapide")
    noe.get_by_label("Reliques · Léa").fill("12")
    noe.get_by_label("Reliques · Noé").fill("7")
    tap(noe, "Voir le résultat")
    expect(noe.get_by_text("Le résultat est inscrit au classement")).to_be_visible()

    zoe.goto(f"{home}gerer/import/")
    zoe.get_by_label("Fichier").set_input_files(
        {"name": "club.csv", "mimeType": "text/csv", "buffer": HISTORY.encode("cp1252")}
    )
    tap(zoe, "Voir l’aperçu")
    expect(zoe.get_by_text("jour d’abord")).to_be_visible()
    tap(zoe, "Importer ces parties")
    tap(zoe, "Zaza")
    tap(zoe, "Renommer ou fusionner")
    zoe.get_by_label("Fusionner avec").select_option(label="Zoé")
    tap(zoe, "Fusionner")
    expect(zoe.get_by_text("Tout est recalculé")).to_be_visible()

    noe.goto(f"{home}classement/?saison=toutes")
    won = {name: int(rank == 1) for name, rank in ranks.items()}
    online = {name: 1.5 if all(won.values()) else 1 + won[name] for name in won}
    assert standings_on(noe) == {
        "Zoé": (online["Zoé"] + 2, 2, won["Zoé"] + 1),
        "Noé": (online["Noé"] + 1 + 1, 3, won["Noé"]),
        "Léa": (2, 1, 1),
    }
    assert_accessible(noe)


def test_a_night_is_drawn_and_scored_without_javascript(new_page, live_server):
    club = found_club(name="La Ludo", founder=(founder := account("odile")))
    page = signed_in_page(new_page, live_server, founder, java_script_enabled=False)
    page.goto(live_server.url + club.url("plan_night"))
    page.get_by_label("Quelqu’un de nouveau").fill("Zoé, Noé, Léa, Tom, Inès")
    page.get_by_label("À quoi joue-t-on").select_option(label="Le Monde de Reterra")
    tap(page, "Former les tables")
    expect(page.locator(".night-table li")).to_have_count(5)
    tap(page, "Noter le résultat")
    page.get_by_label("Victoire :").first.check()
    tap(page, "Enregistrer")
    expect(page.get_by_role("link", name="Voir le résultat")).to_have_count(1)
    tap(page, "Classement")
    page.get_by_label("Saison").select_option("toutes")
    tap(page, "Afficher")
    expect(page.get_by_role("heading", level=1)).to_have_text("Depuis le début")
    assert list(standings_on(page).values()) == [(3, 1, 1), (1.5, 1, 0), (1.5, 1, 0)]


def test_a_busy_clubs_pages_are_accessible_and_its_standings_print(new_page, live_server):
    club = found_club(name="L’Amicale des joueuses et joueurs du jeudi soir", founder=(founder := account("odile")))
    import_text(club, long_history(60, last_day=timezone.localdate(), days=60))
    page = signed_in_page(new_page, live_server, founder)
    player, play = club.players.get(name="Jean-Baptiste"), club.plays.first()
    for path in (club.url("club"), club.url("player", player.pk), club.url("correct", play.pk), club.url("plan_night")):
        page.goto(live_server.url + path)
        assert_accessible(page)

    page.goto(live_server.url + club.url("standings"))
    page.get_by_label("Jeu", exact=True).select_option(label="Tarot")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Tarot")
    assert_accessible(page)
    (printed,) = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    assert all(player.name in printed.extract_text() for player in club.players.all())
    assert "Imprimer" not in printed.extract_text()


def test_two_phones_correct_one_result_then_a_merge_is_undone(new_page, live_server):
    club = found_club(name="La Ludo", founder=(founder := account("odile")))
    play = record(club, "Zoé > Noé = Léa")
    record(club, "Zaza > Noé")
    one, other = (signed_in_page(new_page, live_server, founder, java_script_enabled=js) for js in (True, False))
    for page, winner in ((one, "Noé"), (other, "Léa")):
        page.goto(live_server.url + club.url("correct", play.pk))
        page.get_by_label("Victoire : Zoé").uncheck()
        page.get_by_label(f"Victoire : {winner}").check()
    for page in (one, other):
        tap(page, "Enregistrer")
    expect(other.locator(".clash")).to_contain_text("Noé ★")
    other.get_by_label("La vôtre").check()
    tap(other, "Enregistrer")
    expect(other.locator(".standings tr:has(.star)")).to_contain_text("Léa")

    other.goto(live_server.url + club.url("edit_player", club.players.get(name="Zaza").pk))
    other.get_by_label("Fusionner avec").select_option(label="Zoé")
    tap(other, "Fusionner")
    expect(other.get_by_text("sa partie passe sous l’autre nom")).to_be_visible()
    tap(other, "Fusionner")
    one.goto(live_server.url + club.url("merges"))
    assert_accessible(one)
    one.get_by_role("button", name="Séparer").click()
    expect(one.get_by_text("a retrouvé ses parties")).to_be_visible()

    member_of(club, "tom")
    one.goto(live_server.url + club.url("members"))
    one.get_by_role("listitem").filter(has_text="tom").get_by_role("button", name="Retirer").click()
    one.get_by_label("Révoquer aussi").check()
    assert_accessible(one)
    tap(one, "Retirer")
    expect(one.get_by_text("sont révoqués")).to_be_visible()

    one.goto(live_server.url + club.url("correct", play.pk))
    for name, score in (("Zoé", "30"), ("Léa", "10")):
        one.get_by_label(f"Score, {name}").fill(score)
    for _try in range(2):
        with one.expect_navigation():
            one.get_by_label("Score, Léa").press("Enter")
        expect(one.get_by_role("alert")).to_contain_text("meilleur score")
    tap(one, "C’est bien cela, enregistrer")
    expect(one.get_by_text("Le résultat est corrigé")).to_be_visible()
