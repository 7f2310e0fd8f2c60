import pytest
from django.conf import settings
from playwright.sync_api import expect

from cards.buildings.models import Building, Category
from cards.decks.services import save_card
from cards.models import Board, Proposal
from tests.browser.accessibility import assert_accessible
from tests.cards.decks.deck_helpers import starter_deck
from tests.cast import account, signed_in


@pytest.fixture
def page_for(new_page, live_server):
    def open_page(user, **options):
        cookie = signed_in(user).cookies[settings.SESSION_COOKIE_NAME]
        page = new_page(base_url=live_server.url, **options)
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": live_server.url}])
        return page

    return open_page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_an_editor_finds_edits_changes_and_restores_cards_without_leaving_the_admin(page_for, live_server):
    deck = starter_deck("defi")
    zebu = deck.cards.create(text="Écrivez l’éloge d’un zébu.")
    yack = deck.cards.create(text="Décrivez un yack qui rêve d’un zébu.")
    page, visited = page_for(account("edith", role="editor")), []
    page.on("framenavigated", lambda frame: visited.append(frame.url))
    page.goto("/admin/")
    page.get_by_role("link", name="Cartes DÉFI").click()
    page.locator("#searchbar").fill("ZEBU")
    press(page, "Rechercher")
    expect(page.locator("#result_list tbody tr")).to_have_count(2)

    page.get_by_role("link", name=zebu.text).click()
    page.get_by_label("Texte de la carte").fill("Consolez un zébu.")
    expect(page.locator("#preview")).to_contain_text("Consolez un zébu.")
    press(page, "Enregistrer")
    expect(page.locator("#result_list tbody tr")).to_have_count(2)

    page.get_by_label(f"Famille de « {yack.text} »").fill("Tibet")
    page.keyboard.press("Enter")
    expect(page.locator(".messagelist")).to_contain_text("1 carte modifiée.")

    page.locator("#action-toggle").check()
    page.locator("[name=action]").select_option(label="Niveau : Corsé")
    press(page, "Appliquer")
    expect(page.get_by_text("2 cartes modifiées.")).to_be_visible()

    page.get_by_role("link", name="Consolez un zébu.").click()
    page.get_by_role("link", name="Historique").click()
    expect(page.locator(".history > li")).to_contain_text(["Facile → Corsé", "edith"])
    page.get_by_role("button", name="Rétablir la version d’avant").last.click()
    expect(page.locator("#preview")).to_contain_text(zebu.text)
    cards = deck.cards.filter(pk__in=[zebu.pk, yack.pk]).order_by("pk")
    assert list(cards.values_list("text", "family", "level")) == [(zebu.text, "", 1), (yack.text, "Tibet", 3)]
    assert [url for url in visited if not url.startswith(f"{live_server.url}/admin/")] == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_admin_fits_a_phone(page_for, scheme):
    user = account("ada", role="admin")
    page, proposal = page_for(user, color_scheme=scheme), Proposal.objects.create(author=user, kind="defi", text="Idée")
    image, other = starter_deck("image").cards.all()[:2]
    image.deck.cards.filter(pk=other.pk).update(picture=None)
    save_card(card=image, values={"picture": other.picture, "description": ""})
    defi = starter_deck("defi").cards.exclude(constraints={}).first()
    own_pages = [
        "",
        "cards/imagecard/?q=chat&etat=en-jeu",
        "cards/deficard/?q=lettre",
        f"cards/deficard/{defi.pk}/change/",
        f"cards/deficard/{defi.pk}/delete/",
        f"cards/imagecard/{image.pk}/change/",
        f"cards/imagecard/{image.pk}/history/",
        "cards/proposal/",
        f"cards/proposal/{proposal.pk}/change/",
        "cards/change/",
    ]
    for path in own_pages:
        page.goto(f"/admin/{path}")
        assert_accessible(page)
    others = [
        *("cards/surprisecard/", "cards/deck/add/", "cards/board/", f"cards/board/{Board.objects.get().pk}/change/"),
        f"buildings/building/{Building.objects.first().pk}/change/",
        f"buildings/category/{Category.objects.first().pk}/change/",
        *("tiles/landtile/", "tiles/landtile/add/", "accounts/user/", f"accounts/user/{user.pk}/change/"),
        *("auth/group/add/", "clubs/club/add/", "clubs/policy/", "games/game/", "scoring/sheet/", "livre_dor/entry/"),
    ]
    for path in others if scheme == "light" else ():
        page.goto(f"/admin/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], path
