import re

import pytest
from django.urls import reverse

from config.site.help_urls import PAGES
from config.translations.compiling import LOCALE
from config.translations.extracting import ROOT, translations_in

SHELL = re.compile(r"\btablee (serve|doctor|restore|backup|demo|league|decks)|make run|systemctl|pip install|docker ")


def messages(*paths):
    return {phrase.id: english for path in paths for phrase, english in translations_in(path).items()}


def test_help_names_buttons_and_pages_as_the_site_does_in_both_languages():
    own = LOCALE / "en" / "help.po"
    labels, quoted = messages(*set(LOCALE.glob("en/*.po")) - {own}), 0
    for french, english in messages(own).items():
        for label in re.findall("« (.+?) »", french):
            assert f"“{labels.get(label)}”" in english, label
            quoted += 1
    assert quoted > 30


def test_help_names_files_that_exist():
    page = (ROOT / "templates/help/installing.html").read_text("utf-8")
    names = re.findall(r"Tablee-\w+\.\w+|docs/\w+\.md", page)
    assert len(names) == 4
    assert all((ROOT / name).exists() or (ROOT / "deploy" / name).exists() for name in names)


def test_only_the_admin_and_the_command_speak_of_a_shell():
    speaking = {path.stem for path in LOCALE.glob("en/*.po") if SHELL.search(path.read_text("utf-8"))}
    assert speaking == {"hosting"}
    assert not [path for path in (ROOT / "templates").rglob("*.html") if SHELL.search(path.read_text("utf-8"))]


@pytest.mark.django_db
@pytest.mark.parametrize("name", PAGES)
def test_each_page_leads_to_the_others(client, name):
    page = client.get(reverse(f"help:{name}")).text
    assert all(f'href="{reverse(f"help:{other}")}"' in page for other in PAGES)
    assert page.count('aria-current="page"') == 1


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("route", "arguments", "link"),
    [
        ("games:new", ["demots"], "animer une partie"),
        ("clubs:home", [], "faire vivre un club"),
        ("admin:index", [], "modifier les cartes"),
        ("site_status", [], "installer le site"),
    ],
)
def test_a_page_links_to_the_help_that_it_calls_for(admin_client, route, arguments, link):
    assert link in admin_client.get(reverse(route, args=arguments)).text
