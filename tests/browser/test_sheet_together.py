"""One sheet on two and three phones at once."""

import pytest
from playwright.sync_api import expect

from scoring import notation
from scoring.rules.pad import Pad
from scoring.sheets import services
from tests.browser.accessibility import assert_accessible
from tests.scoring.grids import FORTY_ONE
from tests.scoring.test_sheets import enter, totals, url


@pytest.fixture
def sheet(live_server):
    return services.start_sheet(names=["Zoé", "Noé"])


@pytest.fixture
def phone(new_page, live_server, sheet):
    def holding(link=None, at=None):
        page = new_page()
        page.goto(live_server.url + (link or sheet.edit_url()))
        if at:
            page.goto(live_server.url + at)
        return page

    return holding


def tap(page, name):
    page.get_by_role("button", name=name).tap()


def expect_totals(page, *figures):
    expect(page.locator(".results [data-line=total] td")).to_have_text(list(figures))


def test_two_people_fill_in_the_same_columns_and_choose(phone, sheet):
    host = phone(at=url("pad", sheet))
    host.get_by_label("Reliques · Zoé").fill("5")
    host.get_by_label("Reliques · Noé").fill("6")
    host.get_by_label("Bâtiments · Noé").fill("0")
    expect(host.locator("[data-buildings]").last).to_contain_text("0 bâtiment")
    guest = phone(at=url("entry", sheet, 1))
    guest.get_by_text("Coller la grille").tap()
    guest.locator("#id_grid").fill(FORTY_ONE)
    tap(guest, "Valider cette grille")
    expect(guest.get_by_text("Il reste à compter")).to_be_visible()
    guest.get_by_role("link", name="Bloc rapide").tap()
    guest.get_by_label("Reliques · Zoé").fill("7")
    tap(guest, "Voir le résultat")
    expect_totals(guest, "7", "41")

    tap(host, "Voir le résultat")
    zoe, noe = host.get_by_role("group", name="Zoé"), host.get_by_role("group", name="Noé")
    expect(zoe.locator("label")).to_contain_text(["Total : 5", "Total : 7"])
    expect(noe.get_by_role("img")).to_be_visible()
    assert_accessible(host)
    zoe.get_by_role("radio").first.tap()
    noe.get_by_role("radio").last.tap()
    tap(host, "Valider ce choix")
    for page in (host, guest):
        expect_totals(page, "5", "41")
    host.get_by_role("link", name="Corriger", exact=True).tap()
    expect(host.locator("[data-total]")).to_have_text(["5", "41"])
    expect(host.get_by_text("enregistrée").filter(visible=True)).to_have_count(0)


def test_a_correction_reaches_the_three_phones_that_show_the_result(phone, sheet):
    enter(sheet, Pad(relics=9), Pad(relics=4))
    readers = [phone(sheet.get_absolute_url()), phone(sheet.entries.last().invitation_url())]
    host = phone()
    for page in readers:
        expect(page.locator(".outcome")).to_contain_text("Zoé gagne")
    host.get_by_role("link", name="Corriger").tap()
    host.get_by_label("Reliques · Noé").fill("14")
    tap(host, "Voir le résultat")
    for page in (host, *readers):
        expect(page.locator(".outcome")).to_contain_text("Noé gagne avec 14 points")


def test_abandoned_work_comes_back_marked(phone, sheet):
    enter(sheet, Pad(relics=9), notation.parse(FORTY_ONE))
    page = phone(at=url("pad", sheet))
    page.get_by_label("Reliques · Zoé").fill("2")
    page.get_by_role("link", name="Revenir à la feuille").tap()
    page.get_by_role("link", name="Corriger", exact=True).tap()
    expect(page.get_by_text("Saisie non enregistrée pour Zoé")).to_be_visible()
    expect(page.locator("input.unsaved")).to_have_value("2")
    tap(page, "Revenir à ce qui est enregistré")
    expect(page.get_by_label("Reliques · Zoé")).to_have_value("9")

    tap(page, "Grille · Noé")
    expect(page.locator("#total")).to_have_text("41")
    expect(page.locator("#unsaved")).to_be_hidden()
    tap(page, "Tout effacer")
    page.reload()
    expect(page.locator("#unsaved")).to_be_visible()
    expect(page.locator("#total")).to_have_text("0")
    tap(page, "Revenir à ce qui est enregistré")
    expect(page.locator("#total")).to_have_text("41")


def test_unsaved_work_outlives_a_column_saved_the_other_way(phone, sheet):
    painter, typist = phone(at=url("entry", sheet, 0)), phone(at=url("pad", sheet))
    painter.get_by_text("Coller la grille").tap()
    painter.context.set_offline(True)
    painter.locator("#id_grid").fill(FORTY_ONE)
    typist.get_by_label("Reliques · Noé").fill("6")
    enter(sheet, Pad(relics=7), notation.parse(FORTY_ONE))

    painter.context.set_offline(False)
    painter.reload()
    expect(painter.locator("#total")).to_have_text("41")
    expect(painter.locator("#caption")).to_contain_text("enregistrée ailleurs (7 points)")
    tap(painter, "Valider cette grille")
    expect(painter.locator(".version")).to_contain_text(["Total : 41", "Total : 7"])

    typist.reload()
    expect(typist.get_by_role("status").filter(has_text="La colonne de Noé a changé")).to_contain_text("Reliques 6")
    typist.get_by_role("link", name="Reprendre ma saisie").tap()
    expect(typist.locator("[data-total]")).to_have_text(["7", "6"])
    assert totals(sheet) == [7, 41]
