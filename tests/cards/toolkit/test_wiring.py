from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.core.management.base import SystemCheckError

from cards.decks.ports import livre_dor
from cards.toolkit import slots
from cards.toolkit.ports import check_ports
from cards.toolkit.slot_checks import check_slots
from games.notices.slots import footer_links


@pytest.fixture
def template(settings, tmp_path):
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]
    return tmp_path / "page.html"


def test_the_site_is_wired():
    assert check_ports() == check_slots() == []


@pytest.mark.parametrize(
    ("providers", "fault"),
    [
        ([], "No app provides it"),
        ([SimpleNamespace(count_by_crad=lambda card_ids: {})], r"has no count_by_card\(card_ids\)"),
        ([SimpleNamespace(count_by_card=lambda ids: {})], r"has no count_by_card\(card_ids\)"),
        ([SimpleNamespace(count_by_card=lambda card_ids: {})] * 2, "takes one provider"),
    ],
)
def test_a_badly_provided_port_fails_the_check(monkeypatch, providers, fault):
    monkeypatch.setattr(livre_dor, "providers", providers)
    with pytest.raises(SystemCheckError, match=f"cards.decks.ports.LivreDor.*{fault}"):
        call_command("check")


@pytest.mark.parametrize(
    ("tag", "fault"),
    [('"site.foter"', "No app declares the slot site.foter"), ('"games.table" tabel=table viewer=viewer', "tabel")],
)
def test_a_slot_misspelt_in_a_template_fails_the_check(template, tag, fault):
    template.write_text(f"{{% slot {tag} %}}")
    with pytest.raises(SystemCheckError, match=f"page.html.*{fault}"):
        call_command("check")


@pytest.mark.parametrize(
    ("name", "fillers", "fault"),
    [
        ("site.foter", [footer_links], "No app declares the slot site.foter"),
        ("games.table", [footer_links], "cannot fill the slot games.table"),
        ("site.footer", [], "No app fills this slot"),
    ],
)
def test_a_badly_filled_slot_fails_the_check(monkeypatch, name, fillers, fault):
    monkeypatch.setitem(slots.FILLERS, name, fillers)
    assert [fault in error.msg for error in check_slots()] == [True]


def test_a_slot_that_no_template_shows_fails_the_check(monkeypatch):
    monkeypatch.setitem(apps.get_app_config("scoring").slots, "scoring.lost", ())
    assert "No template shows this slot." in [error.msg for error in check_slots()]


def test_another_program_need_not_declare_its_own_slots(template, monkeypatch):
    monkeypatch.setitem(slots.FILLERS, "school.news", [])
    slots.fills("school.news")(lambda request: "<p>Kermesse</p>")
    template.write_text('{% slot "school.news" %}')
    assert check_slots() == []
    assert slots.render_slot("school.news", request=None) == "<p>Kermesse</p>"
