import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from cards.models import Proposal
from tests.api_players import ApiTable, accepted
from tests.browser.accessibility import assert_accessible
from tests.cards.decks.deck_helpers import starter_deck
from tests.cards.decks.sample_pictures import phone_photo
from tests.cast import account, signed_in

DEFIS = ["Écrivez l’éloge d’un bœuf, très gêné.", "Où est passé le goûter de Noël…"]
PHOTOS = {"red": ("jpg", "JPEG"), "green": ("heic", "HEIF"), "gold": ("webp", "WEBP")}


@pytest.fixture
def editor_page(new_page, live_server):
    cookie = signed_in(account("edith", role="editor")).cookies[settings.SESSION_COOKIE_NAME]

    def open_page(**options):
        page = new_page(base_url=live_server.url, **options)
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": live_server.url}])
        return page

    return open_page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def import_into_new_deck(page, kind, name, files):
    page.goto("/admin/")
    page.get_by_role("link", name=f"Cartes {kind}").click()
    page.get_by_role("link", name="Nouveau paquet").click()
    page.get_by_label("Nom").fill(name)
    press(page, "Enregistrer")
    page.get_by_role("link", name="Importer", exact=True).click()
    page.locator("[type=file]").set_input_files([{"name": n, "mimeType": "", "buffer": b} for n, b in files.items()])
    press(page, "Voir l’aperçu")
    expect(page.get_by_role("heading", name="Aperçu de l’import")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name=re.compile(r"Importer \d cartes")).click()


def open_table(page, site, decks):
    page.goto("/nouvelle-table/demots/")
    page.locator("[name=name]").fill("Édith")
    page.locator("[name=only_hosts]").check()
    page.get_by_text("Réglages de la partie").click()
    for kind, name in decks.items():
        page.get_by_label(starter_deck(kind).name).uncheck()
        page.get_by_label(name).check()
    press(page, "Ouvrir la table")
    page.wait_for_url("**/t/*/")
    table = ApiTable(site, page.url.split("/")[-2], [])
    table.tokens += [accepted(f"{table.url}seats/", {"name": name})["token"] for name in ("Zoé", "Noé", "Léa")]
    page.reload()
    page.get_by_role("button", name=re.compile("Commencer|Lancer")).click()
    expect(page.get_by_role("button", name=re.compile("(Commencer|Lancer) la partie"))).to_have_count(0)
    return table


def test_an_editor_imports_a_french_spreadsheet_and_three_photos_then_sees_them_dealt(editor_page, live_server):
    page = editor_page()
    spreadsheet = "\r\n".join(["Texte;Famille", *(f"{text};Classe" for text in DEFIS)]).encode("cp1252")
    import_into_new_deck(page, "DÉFI", "Défis du CM2", {"défis.csv": spreadsheet})
    expect(page.locator(".card-text")).to_have_text(DEFIS[::-1])

    photos = {f"{colour}.{ending}": phone_photo(format, colour=colour) for colour, (ending, format) in PHOTOS.items()}
    import_into_new_deck(page, "IMAGE", "Photos du CM2", photos)
    for number in range(3):
        page.get_by_label("Ce que montre l’image").nth(number).fill(f"Notre photo {number}")
        page.get_by_label("Crédit").nth(number).fill("La classe")
    press(page, "Enregistrer")
    expect(page.locator(".card-grid img")).to_have_count(3)

    table = open_table(page, live_server.url, {"defi": "Défis du CM2", "image": "Photos du CM2"})
    dealt = set()
    while dealt != {"defi", "image"}:
        _, state = table.play_until(lambda state: state["phase"] == "write" or state["status"] == "finished")
        assert state["phase"] == "write"
        page.reload()
        card = page.locator(".prompt .card").first
        if "card-image" in card.get_attribute("class"):
            expect(card.locator("img")).to_have_attribute("alt", re.compile("Notre photo"))
            expect(card.locator("img")).to_have_js_property("naturalHeight", 300)
            dealt.add("image")
        else:
            assert card.locator(".card-text").inner_text() in DEFIS
            dealt.add("defi")
        # Blank texts give no winner a head start, so that the game lasts.
        for seat in range(3):
            table.post(seat, table.state(seat)["decision"], {"type": "write", "text": ""})


@pytest.mark.parametrize("scripts", [True, False])
def test_a_surprise_form_shows_only_its_effects_parameters_and_previews_the_card(editor_page, scripts):
    page = editor_page(java_script_enabled=scripts)
    page.goto("/admin/cards/surprisecard/add/")
    page.get_by_label("Texte de la carte").fill("Le chat dort sur le manuscrit.")
    shown = {
        "Passer son tour": [],
        "Aller à une rue": ["Rue"],
        "Faire un gage": ["Gage"],
        "Déplacer un adversaire": ["Nombre de cases", "Quel adversaire"],
    }
    for effect, labels in shown.items():
        page.get_by_label("Effet").select_option(label=effect)
        expect(page.locator("[data-parameter] label:visible")).to_have_text(labels)
    page.get_by_label("Nombre de cases").fill("-2")
    if not scripts:
        press(page, "Voir l’aperçu")
    expect(page.locator("#preview")).to_contain_text("Faites reculer de 2 cases")
    assert starter_deck("surprise").cards.count() == 110
    press(page, "Enregistrer")
    expect(page.locator("#result_list tbody tr").first).to_contain_text("Le chat dort")


def test_a_selection_is_counted_then_set_aside(editor_page):
    page = editor_page()
    page.goto(starter_deck("defi").get_absolute_url())
    expect(page.locator(".selection-bar")).to_be_hidden()
    page.get_by_label("Tout sélectionner").check()
    expect(page.locator("output")).to_have_text("110")
    page.locator("[name=cards]").first.uncheck()
    expect(page.locator("output")).to_have_text("109")
    page.get_by_label("Pour la sélection").select_option(label="Mettre de côté")
    press(page, "Appliquer")
    expect(page.get_by_role("alert")).to_contain_text("plus de carte facile")
    press(page, "Continuer quand même")
    expect(page.get_by_text("109 cartes modifiées.")).to_be_visible()


@pytest.mark.parametrize("options", [{}, {"desktop": True, "color_scheme": "dark"}], ids=["phone", "dark desktop"])
def test_the_pages_are_accessible(editor_page, options):
    page = editor_page(**options)
    proposal = Proposal.objects.create(author=account("marius"), kind="defi", text="Une idée")
    for path in (
        "/admin/",
        "/admin/cards/deck/",
        "/admin/buildings/building/",
        "/admin/buildings/category/",
        f"{starter_deck('image').get_absolute_url()}?q=chat&etat=en-jeu",
        f"/cartes/paquets/{starter_deck('surprise').pk}/importer/",
        f"/cartes/propositions/{proposal.pk}/",
    ):
        page.goto(path)
        assert_accessible(page)


def test_the_building_lists_fit_a_phone(editor_page):
    page = editor_page()
    for model in ("building", "category"):
        page.goto(f"/admin/buildings/{model}/")
        assert page.locator(".results").evaluate("list => list.scrollWidth - list.clientWidth") == 0


def test_enter_in_the_word_for_the_author_answers_nothing(editor_page):
    page = editor_page()
    proposal = Proposal.objects.create(author=account("marius"), kind="defi", text="Une idée")
    page.goto(f"/cartes/propositions/{proposal.pk}/")
    page.get_by_label("Un mot pour l’auteur").fill("Trop dur")
    page.keyboard.press("Enter")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Décliner")
    expect(page.get_by_text("Proposition déclinée.")).to_be_visible()
    assert list(Proposal.objects.values_list("status", "reply")) == [("declined", "Trop dur")]
