from pathlib import Path

from playwright.sync_api import expect

from games.livre_dor.models import Audience, Entry
from games.models import Seat
from tests.browser.accessibility import assert_accessible
from tests.cards.decks.sample_pictures import phone_photo
from tests.games.livre_dor.people import PASSWORD, Sitting, pdf_text, play_to_vote, signed_in, url, vote_for
from tests.games.livre_dor.samples import AWKWARD, POEM, PROSE, cards, write_entry
from tests.games.players import ApiTable

TYPED = "L'Écrivain a perdu sa lune: quel domage!"
CORRECTED = "L'Écrivain a perdu sa lune: quel dommage!"


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def downloaded_text(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Télécharger le PDF").click()
    return pdf_text(Path(download.value.path()).read_bytes())


def search(page, site, words):
    page.goto(site + url("home"))
    page.get_by_role("searchbox").fill(words)
    button(page, "Chercher").click()


def test_from_a_vote_to_a_printed_book_and_a_withdrawal(live_server, new_page):
    site, api = live_server.url, ApiTable(pace="live")
    play_to_vote(api, ["Trois pommes et un soupir", TYPED, "Il pleut des virgules"])
    api.play_until("vote")
    write_entry(POEM, signature="Léa")
    zoe, noe = new_page(desktop=True), new_page()
    zoe.goto(site + api.links[0])
    noe.goto(site + api.links[1])

    zoe.locator("label", has_text="perdu sa lune").click()
    button(zoe, "Voter pour ce texte").click()
    for seat in (1, 2):
        vote_for(api, TYPED, seat)
    result = zoe.locator("article", has_text="perdu sa lune")
    button(result, "Proposer au livre d’or").click()
    expect(result).to_contain_text("son auteur décide")

    noe.get_by_text("Corriger l’orthographe").click()
    noe.get_by_label("Le texte", exact=True).fill(CORRECTED)
    noe.get_by_label("Un nom de plume").check()
    noe.get_by_label("Nom de plume", exact=True).fill("Plume grise")
    # A second question arrives while the first is half answered.
    Seat.objects.filter(name="Léa").get().holders.set(Seat.objects.get(name="Noé").holders.all())
    button(zoe.locator("article", has_text="des virgules"), "Proposer au livre d’or").click()
    expect(noe.locator("details.question")).to_have_count(2)
    assert_accessible(noe)
    button(noe.locator("details.question").first, "Oui, au livre d’or").click()
    expect(result.get_by_role("link", name="Au livre d’or")).to_be_visible()

    search(zoe, site, "ecrivain")
    expect(zoe.locator("mark")).to_have_text("Écrivain")
    expect(zoe.locator(".leaf")).to_contain_text("quel dommage")
    expect(zoe.locator(".byline")).to_have_text("Plume grise")
    stranger = new_page()
    search(stranger, site, "ecrivain")
    expect(stranger.locator(".empty")).to_contain_text("Aucun texte")

    zoe.goto(site + url("home"))
    zoe.get_by_role("link", name="Faire un recueil").click()
    zoe.get_by_label("Titre", exact=True).fill("Nos plus belles pages")
    button(zoe, "Choisir les textes").click()
    button(zoe, "Ajouter ces 2 textes").click()
    button(zoe, "Descendre").first.click()
    expect(zoe.locator(".line-name").first).to_contain_text("Écrivain")
    assert_accessible(zoe)
    assert "L’Écrivain a perdu sa lune : quel dommage !" in downloaded_text(zoe)

    noe.goto(site + url("notebook"))
    noe.get_by_role("link", name="Corriger ou retirer").click()
    noe.once("dialog", lambda dialog: dialog.accept())
    button(noe, "Retirer du livre d’or").click()
    expect(noe.locator(".messages")).to_contain_text("retiré du livre d’or")
    after = downloaded_text(zoe)
    assert ("Écrivain" in after, "Plume grise" in after, "La lune a perdu" in after) == (False, False, True)
    search(zoe, site, "ecrivain")
    expect(zoe.locator(".empty")).to_contain_text("Aucun texte")


def test_an_author_sees_the_question_and_an_answer_given_offline_arrives(live_server, new_page):
    sitting, noe = Sitting(), new_page()
    noe.goto(live_server.url + sitting.api.links[1])
    sitting.nominate()
    noe.reload()
    question, result = noe.locator("details.question"), noe.locator(".recap")
    assert question.bounding_box()["y"] < result.bounding_box()["y"]
    noe.context.set_offline(True)
    button(question, "Oui, au livre d’or").click()
    expect(noe.locator("#offline")).to_be_visible()
    noe.context.set_offline(False)
    expect(noe.get_by_role("link", name="Au livre d’or").first).to_be_visible()
    assert Entry.objects.get().is_given


def test_a_sheet_is_typed_in_and_withdrawn_without_javascript(live_server, new_page):
    signed_in("jo")
    page = new_page(java_script_enabled=False)
    page.goto(live_server.url + url("paper"))
    page.locator("[name=username]").fill("jo")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    page.get_by_label("Le texte", exact=True).fill(POEM)
    page.get_by_label("Photo de la feuille").set_input_files(
        {"name": "feuille.jpg", "mimeType": "image/jpeg", "buffer": phone_photo()}
    )
    page.get_by_label("La consigne").fill("Une berceuse")
    page.get_by_label("Nom de l’auteur").fill("Léa")
    page.get_by_label("qui est d’accord").check()
    button(page, "Enregistrer").click()
    expect(page.locator(".leaf .verse .line")).to_have_count(8)
    expect(page.locator(".facsimile")).to_be_visible()
    page.get_by_role("link", name="Corriger ou retirer").click()
    button(page, "Retirer du livre d’or").click()
    expect(page.get_by_text("Effacer ce texte et sa photo")).to_be_visible()
    button(page, "Retirer du livre d’or").click()
    expect(page.locator(".messages")).to_contain_text("retiré")
    assert not Entry.objects.exists()


def test_the_book_fits_a_phone_and_is_accessible_in_the_dark(live_server, new_page):
    for body in (PROSE, POEM, *AWKWARD.values()):
        entry = write_entry(body, signature="W" * 60, street="W" * 60, title="W" * 80, audience=Audience.EVERYONE)
    write_entry(POEM, prompt=cards("defi").first())
    page = new_page(color_scheme="dark")
    indexes = [url("facet", name) for name in ("auteurs", "cartes")]
    for path in (url("home"), url("card", entry.prompt_id), *indexes, entry.get_absolute_url()):
        page.goto(live_server.url + path)
        assert_accessible(page)
    button(page, "Favori").click()
    expect(button(page, "Favori")).to_have_attribute("aria-pressed", "true")
