import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHEETS = [path for package in ("config", "cards", "scoring", "games") for path in (ROOT / package).rglob("*.css")]
CLASS = re.compile(r"\.([a-zA-Z][\w-]*)")


def owned_classes(css):
    """A rule owns a class when it starts from it and names no other: `.board svg`, but not `.screen .board`."""
    css = re.sub(r'/\*.*?\*/|"[^"]*"', "", css, flags=re.DOTALL)
    for selectors in re.findall(r"(?:^|(?<=[{};]))\s*([^{};@]+)\{", css):
        for selector in re.split(r",(?![^()]*\))", selectors):
            first = re.match(rf"\s*\w*{CLASS.pattern}", selector)
            if first and set(CLASS.findall(selector)) == {first[1]}:
                yield first[1]


def medium(sheet):
    """The admin and the e-book never load the site's sheets, and the printed score sheet restyles them on purpose."""
    name = sheet.relative_to(ROOT).as_posix()
    return next((word for word in ("admin", "epub", "print") if word in name), "site")


def test_what_owning_a_class_means():
    css = '/* .a {} */ .b, a.c:hover > svg { top: .5em } .d .e, #f .g, .h:is(.i, .j) {} @media print { .k[x=".l"] {} }'
    assert list(owned_classes(css)) == ["b", "c", "k"]


def test_each_class_has_one_owner():
    owners = defaultdict(set)
    for sheet in SHEETS:
        for name in owned_classes(sheet.read_text("utf-8")):
            owners[medium(sheet), name].add(sheet.relative_to(ROOT).as_posix())
    assert owners["site", "panel"] == {"config/static/site/components.css"}
    assert {name: sheets for name, sheets in owners.items() if len(sheets) > 1} == {}
