"""Two people on one sheet, posting its pages as a browser without JavaScript would."""

import html
import re
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import notation
from scoring.models import Sheet
from scoring.rules.pad import Pad
from scoring.sheets import merging, services
from tests.scoring.grids import FORTY_ONE, grid_of, text_of
from tests.scoring.test_sheets import counts, enter, holder, totals, url

pytestmark = pytest.mark.django_db
small = st.integers(0, 2)
pads = st.builds(Pad, small, small, small, small, st.lists(small, max_size=1).map(tuple), small)


@pytest.fixture
def sheet():
    return services.start_sheet(names=["Zoé", "Noé", "Lou"])


@pytest.fixture
def maker(sheet):
    return holder(sheet.edit_url())


def fields_of(page):
    fields = {}
    for tag in re.findall(r"<input[^>]*>", page.text):
        attributes = {name: html.unescape(value) for name, value in re.findall(r'([\w-]+)="([^"]*)"', tag)}
        if "name" in attributes and (attributes.get("type") not in ("radio", "checkbox", "file") or " checked" in tag):
            fields.setdefault(attributes["name"], []).append(attributes.get("value", ""))
    for name, options in re.findall(r'<select name="(.*?)"(.*?)</select>', page.text, re.DOTALL):
        fields[name] = re.findall(r'value="([^"]*)" selected', options)
    for name, text in re.findall(r'<textarea[^>]* name="(.*?)"[^>]*>(.*?)</textarea>', page.text, re.DOTALL):
        fields[name] = html.unescape(text)
    return fields


def choosing(page, *answers):
    asked = [question.clash.name for question in page.context["questions"]]
    return fields_of(page) | dict(zip(asked, answers, strict=False))


def shown(page):
    figures = [int(total) for total in re.findall(r"Total\s: (\d+)", page.text)]
    return [figures[at : at + 2] for at in range(0, len(figures), 2)]


def stored(sheet):
    return [entry.community for entry in sheet.entries.all()]


@given(pads, pads, pads)
def test_a_count_that_one_person_changed_is_kept_whoever_prevails(base, mine, theirs):
    ours, others = map(asdict, merging.outcomes(base, mine, theirs))
    for name, start in asdict(base).items():
        my, their = getattr(mine, name), getattr(theirs, name)
        assert ours[name] == (their if my == start else my)
        assert others[name] == (my if their == start else their)


def test_grids_that_would_merge_into_an_illegal_one_are_offered_whole():
    base, mine, theirs = grid_of("H H"), grid_of("H1 H1", 3), grid_of("Hx H")
    assert merging.outcomes(base, mine, theirs) == (mine, theirs)


def test_two_new_buildings_never_become_one():
    base, mine, theirs = grid_of("H H H H"), grid_of("H1 H1 H H", 3), grid_of("H H H1 H1", 3)
    assert merging.outcomes(base, mine, theirs) == (mine, theirs)


def test_the_pad_asks_about_every_column_that_changed_until_each_is_chosen(sheet, maker):
    address = url("pad", sheet)
    typed = counts(sheet, 0, relics=1) | counts(sheet, 1, relics=2) | counts(sheet, 2, relics=3)
    stale = fields_of(maker.get(address)) | typed
    enter(sheet, Pad(inhabitants=7), notation.parse(FORTY_ONE))

    page = maker.post(address, stale)
    for answers in ((), ("mine",)):
        page = maker.post(address, choosing(page, *answers))
        assert shown(page) == [[1, 7], [2, 41]]
        assert totals(sheet) == [7, 41, None]
    maker.post(address, choosing(page, "mine", "theirs"))
    assert stored(sheet) == [Pad(relics=1), notation.parse(FORTY_ONE), Pad(relics=3)]


def test_a_choice_does_not_cover_a_later_change(sheet, maker):
    address = url("pad", sheet)
    stale = fields_of(maker.get(address)) | counts(sheet, 0, relics=1)
    enter(sheet, Pad(relics=7))
    chosen = choosing(maker.post(address, stale), "mine")
    enter(sheet, Pad(relics=8))
    assert shown(maker.post(address, chosen)) == [[1, 8]]


def test_two_corrections_of_one_pad_column_both_count(sheet, maker):
    enter(sheet, Pad(relics=5, buildings=(2, -1)))
    stale = fields_of(maker.get(url("pad", sheet))) | counts(sheet, 0, junk=2)
    enter(sheet, Pad(relics=6, buildings=(2, -1)), Pad(relics=9))
    for _tap in range(2):
        assert maker.post(url("pad", sheet), stale).status_code == 302
    assert stored(sheet) == [Pad(relics=6, buildings=(2, -1), junk=2), Pad(relics=9), None]


def test_a_save_that_lands_while_another_is_handled_is_not_overwritten(sheet, maker, monkeypatch):
    fields, write = fields_of(maker.get(url("pad", sheet))) | counts(sheet, 0, relics=1), services.enter_columns

    def overtaken(**arguments):
        monkeypatch.undo()
        enter(sheet, Pad(relics=7))
        write(**arguments)

    monkeypatch.setattr(services, "enter_columns", overtaken)
    assert shown(maker.post(url("pad", sheet), fields)) == [[1, 7]]


def test_a_digit_typed_over_a_painted_grid_asks_first(sheet, maker):
    enter(sheet, notation.parse(FORTY_ONE))
    address = url("pad", sheet) + f"?compter={sheet.entries.first().pk}"
    page = maker.post(address, fields_of(maker.get(address)) | counts(sheet, 0, junk=0))
    assert "effacera la grille peinte" in page.text
    assert shown(page) == [[43, 41]]
    maker.post(address, choosing(page, "theirs"))
    assert stored(sheet)[0] == notation.parse(FORTY_ONE)
    maker.post(address, choosing(page, "mine"))
    assert totals(sheet)[0] == 43


def test_the_editor_shows_a_column_s_counts_and_asks_before_replacing_them(sheet, maker):
    enter(sheet, Pad(relics=7))
    address = url("entry", sheet, 0)
    page = maker.get(address)
    assert "Déjà comptée au bloc rapide, pour un total de 7" in page.text
    page = maker.post(address, fields_of(page) | {"grid": FORTY_ONE})
    assert (shown(page), totals(sheet)[0]) == ([[41, 7]], 7)
    maker.post(address, choosing(page, "mine"))
    assert totals(sheet)[0] == 41


def test_a_faulty_grid_does_not_hide_a_change_made_meanwhile(sheet, maker):
    address = url("entry", sheet, 0)
    stale = fields_of(maker.get(address))
    enter(sheet, grid_of("F@"))
    refused = maker.post(address, stale | {"grid": "Z"})
    page = maker.post(address, fields_of(refused) | {"grid": FORTY_ONE})
    assert shown(maker.post(address, fields_of(page))) == [[41, 1]]


def test_two_corrections_of_one_grid_both_count(sheet, maker):
    enter(sheet, grid_of("H H H"))
    stale = fields_of(maker.get(url("entry", sheet, 0)))
    enter(sheet, grid_of("H1 H1 H", 4))
    maker.post(url("entry", sheet, 0), stale | {"grid": text_of("H H H@")})
    assert stored(sheet)[0] == grid_of("H1 H1 H@", 4)


def test_work_on_a_column_removed_meanwhile_is_given_back(sheet, maker):
    editor, pad = url("entry", sheet, 2), url("pad", sheet)
    painted = fields_of(maker.get(editor)) | {"grid": FORTY_ONE}
    typed = fields_of(maker.get(pad)) | counts(sheet, 0, junk=1) | counts(sheet, 2, relics=17)
    staying = list(sheet.entries.values_list("pk", "name"))[:2]
    services.rearrange(sheet=sheet, title="", played_on=sheet.played_on, players=staying)

    page = maker.post(editor, painted)
    assert (page.status_code, page.context["text"]) == (404, FORTY_ONE)
    assert re.search(r"pas enregistré\s: Reliques\s: 17", maker.post(pad, typed, follow=True).text)
    assert totals(sheet) == [-1, None]


def names(sheet):
    return [entry.name for entry in sheet.entries.all()]


def test_stale_settings_write_only_what_was_changed(sheet, maker):
    address, (zoe, noe, _lou) = url("settings", sheet), sheet.entries.all()
    first, second, third, fourth = (fields_of(maker.get(address)) for _phone in range(4))
    maker.post(address, first | {"title": "Finale", f"name_{zoe.pk}": "Zoë", "name_0": "Léa"})
    maker.post(address, second | {f"name_{noe.pk}": "Noah"})
    assert (Sheet.objects.get().title, names(sheet)) == ("Finale", ["Zoë", "Noah", "Lou", "Léa"])

    page = maker.post(address, third | {"title": "Revanche"})
    assert [(clash.mine, clash.theirs) for clash in page.context["form"].clashes] == [("Revanche", "Finale")]
    page = maker.post(address, fourth | {"name_0": "Tom"})
    assert "de 2 à 4 joueurs" in page.text
    assert fields_of(page)["name_0"] == ["Tom"]


def test_removing_a_filled_column_says_what_will_go_and_asks(sheet, maker):
    address, zoe = url("settings", sheet), sheet.entries.first()
    removal = fields_of(maker.get(address)) | {f"seat_{zoe.pk}": 0}
    enter(sheet, notation.parse(FORTY_ONE))
    page = maker.post(address, fields_of(maker.post(address, removal)))
    assert re.search(r"Effacer la grille peinte de Zoé \(total\s: 41\)", page.text)
    assert totals(sheet) == [41, None, None]
    maker.post(address, fields_of(page) | {re.search(r'name="(remove-.*?)"', page.text)[1]: "on"})
    assert names(sheet) == ["Noé", "Lou"]


def test_a_double_tap_starts_one_sheet_and_adds_one_column(client):
    start = fields_of(client.get("/score/")) | {"count": 2, "name_1": "Zoé", "name_2": "Noé", "way": "pad"}
    assert client.post("/score/", start).url == client.post("/score/", start).url
    sheet = Sheet.objects.get()
    addition = fields_of(client.get(url("settings", sheet))) | {"name_0": "Lou"}
    for _tap in range(2):
        assert client.post(url("settings", sheet), addition).status_code == 302
    assert names(sheet) == ["Zoé", "Noé", "Lou"]
