"""What the manual points to exists."""

import re
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PACKAGES = ("config", "cards", "scoring", "games", "tests")
FENCED = re.compile(r"```.*?```", re.DOTALL)
PATH = re.compile(r"[\w.][\w.-]*(/[\w.-]*)+|\w[\w-]*\.(py|html|css|js|jsonc|toml|csv|txt|md)")
MODULE = re.compile(rf"(?<![\w./-])(?:{'|'.join(PACKAGES)})(?:\.\w+)+")
NOT_IN_THE_SOURCE = {
    *("./data", "backups/", "jobs/", "prints/", "test-results/"),  # made at run time
    *("cartes.csv", "images/"),  # in a deck's zip
    *("schema/", "docs/"),  # addresses of the API
    *("03/04/2024", "09/03/2024", "Europe/Paris", "games/matches/"),  # examples
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return FENCED.sub("", text_of(page))


def quoted_in(page):
    return re.findall(r"`([^`]+)`", prose_of(page))


def links_of(page):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose_of(page)) if "://" not in link]


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    file, _hash, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@cache
def path_endings():
    """A page may name a file from its app, its template folder or its static address."""
    files = [file for file in ROOT.iterdir() if file.is_file()]
    for folder in (*PACKAGES, "templates", "docs", "deploy", ".ci"):
        files += [file for file in (ROOT / folder).rglob("*") if file.is_file() and file.suffix != ".pyc"]
    paths = {path.parts for file in files for path in (file.relative_to(ROOT), *file.relative_to(ROOT).parents)}
    return {"/".join(parts[start:]) for parts in paths for start in range(len(parts))}


def is_in_the_source(dotted):
    """By its files, since an old import path would still import."""
    parts = dotted.split(".")
    for length in range(len(parts), 0, -1):
        place, names = ROOT.joinpath(*parts[:length]), parts[length:]
        if place.with_suffix(".py").is_file() or any(place.glob("*.py")):
            if not names:
                return True
            found = reduce(
                lambda owner, name: getattr(owner, name, None), names, import_module(".".join(parts[:length]))
            )
            return found is not None and not isinstance(found, ModuleType)
    return False


@each_page
def test_its_links_lead_to_a_file_and_a_heading(page):
    assert [link for link in links_of(page) if not leads_somewhere(page, link)] == []


@each_page
def test_the_paths_that_it_names_exist(page):
    named = {quote for quote in quoted_in(page) if PATH.fullmatch(quote)}
    in_commands = re.findall(r"(?<= )tests/[\w./-]+", " ".join([*quoted_in(page), *FENCED.findall(text_of(page))]))
    paths = {*named, *in_commands} - NOT_IN_THE_SOURCE
    assert {path for path in paths if path.rstrip("/") not in path_endings()} == set()


@each_page
def test_the_modules_that_it_names_exist(page):
    code = " ".join([*quoted_in(page), *FENCED.findall(text_of(page))])
    assert {name for name in MODULE.findall(code) if not is_in_the_source(name)} == set()


def test_what_has_moved_or_never_was_is_noticed():
    assert is_in_the_source("cards.toolkit.edits.merge")
    assert not is_in_the_source("cards.toolkit.edits.unheard_of")
    import_module("cards.editions")
    assert not is_in_the_source("cards.editions")
    assert "cards/art" not in path_endings()
    assert not leads_somewhere(PAGES[0], "docs/hosting.md#unheard-of")


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - {ROOT / link.partition("#")[0] for link in links_of(PAGES[0])} == set()


def test_the_toolkits_table_lists_each_of_its_modules():
    toolkit = ROOT / "cards" / "toolkit"
    modules = {file.stem for file in toolkit.glob("[!_]*.py")} | {file.parent.name for file in toolkit.glob("*/*.py")}
    table = text_of(ROOT / "docs" / "toolkit.md").partition("## Every module")[2]
    assert set(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)) == modules
