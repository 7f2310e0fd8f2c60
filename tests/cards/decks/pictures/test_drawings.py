import pytest

from cards.decks.pictures.uploads import safe_picture
from cards.toolkit.refusals import Refusal

OPENING = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">'
NESTED_COPIES = "".join(f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 10 + "</g>" for n in range(1, 9))


def test_plain_shapes_are_kept_as_they_are():
    shapes = '<linearGradient id="curl"/><path id="a" d="M0 0h9" fill="url(#curl)"/><use xlink:href="#a"/>'
    content = f'<?xml version="1.0" encoding="UTF-8"?>\n{OPENING}{shapes}</svg>'.encode()
    assert safe_picture(content) == (content, "svg")


@pytest.mark.parametrize(
    ("before", "inside"),
    [
        ("", "<script>alert(1)</script>"),
        ("", '<g onclick="alert(1)"/>'),
        ("", '<a href="javascript:alert(1)"/>'),
        ("", "<foreignObject/>"),
        ("", '<g xmlns="http://www.w3.org/1999/xhtml"/>'),
        ("", '<set attributeName="href" to="x"/>'),
        ("", "<style>*{fill:red}</style>"),
        ("", '<g style="fill:red"/>'),
        ("", '<use xlink:href="other.svg#a"/>'),
        ("", '<g fill="URL(other.svg#a)"/>'),
        ("", r'<g fill="\75rl(other.svg)"/>'),
        ("", '<g id="a"><use href="#a"/></g>'),
        ("", NESTED_COPIES),
        ("", "<g>" * 5000 + "</g>" * 5000),
        ("", "<g>"),
        ('<?xml-stylesheet href="#a" type="text/xsl"?>', ""),
        ('<!DOCTYPE svg [<!ENTITY a "b">]>', ""),
    ],
    ids=lambda value: value[:24],
)
def test_anything_but_plain_shapes_is_refused(before, inside):
    with pytest.raises(Refusal) as refusal:
        safe_picture(f"{before}{OPENING}{inside}</svg>".encode())
    assert refusal.value.code == "unsafe_drawing"


@pytest.mark.parametrize("inside", ["<g/>" * 50_000, NESTED_COPIES], ids=["written out", "copied"])
def test_too_many_shapes_are_refused_as_too_many(inside):
    with pytest.raises(Refusal, match="limite de 50000 formes"):
        safe_picture(f"{OPENING}{inside}</svg>".encode())
