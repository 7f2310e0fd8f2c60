"""Accepts an SVG only if it is made of plain shapes, as the starter pictures are. It is never rewritten."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.limits import MEGABYTE, too_heavy

MOST_DRAWING_BYTES = MEGABYTE
# Counted with every reference followed: a few nested ones can describe billions of shapes.
MOST_SHAPES = 50_000
SVG = "{http://www.w3.org/2000/svg}"
XLINK = "{http://www.w3.org/1999/xlink}"
ELEMENTS = re.compile(
    "svg|g|defs|use|symbol|title|desc|path|rect|circle|ellipse|line|polyline|polygon"
    "|linearGradient|radialGradient|stop|clipPath|mask|pattern"
)
ATTRIBUTES = re.compile(
    "id|version|viewBox|preserveAspectRatio|width|height|[cfrd]?[xy][12]?|r|d|points|pathLength|transform|href|offset"
    "|color|opacity|display|overflow|paint-order|vector-effect|mask|spreadMethod|clip-(path|rule)|fill(-rule|-opacity)?"
    "|stroke(-(width|opacity|linecap|linejoin|miterlimit|dasharray|dashoffset))?|stop-(color|opacity)"
    "|(gradient|pattern)Transform|(gradient|pattern|patternContent|clipPath|mask|maskContent)Units"
)
LOCAL_URL = re.compile(r"url\(#([\w.-]+)\)")
# No colon, slash, quote or backslash: nothing that could spell an address.
PLAIN_VALUE = re.compile(r"[\w\s#.,%()+-]*")
DECLARATION = re.compile(
    r"""\A<\?xml version=["']1\.0["']( encoding=["']utf-8["'])?( standalone=\S{4,5})? ?\?>""", re.I
)


def is_drawing(content: bytes) -> bool:
    return content[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and b"<svg" in content[:2000]


def check_drawing(content: bytes) -> None:
    if len(content) > MOST_DRAWING_BYTES:
        raise too_heavy(MOST_DRAWING_BYTES)
    try:
        text = DECLARATION.sub("", content.decode("utf-8-sig"))
        # The parser would drop a processing instruction, which a browser obeys.
        if "<?" in text:
            raise _refused("<?…?>")
        root = ElementTree.fromstring(text, forbid_dtd=True)
        if root.tag != f"{SVG}svg":
            raise _refused(root.tag)
        for element in root.iter():
            _check_element(element)
        if _Weigher(root).weight(root) > MOST_SHAPES:
            reason = _("Ce SVG dépasse la limite de %(limit)d formes. Simplifiez-le, ou enregistrez-le en PNG.")
            raise Refusal(reason % {"limit": MOST_SHAPES}, code="unsafe_drawing")
    except RecursionError as error:
        reason = _("Les formes de ce SVG s’emboîtent trop profondément. Enregistrez-le en PNG.")
        raise Refusal(reason, code="unsafe_drawing") from error
    except (UnicodeDecodeError, ParseError, DefusedXmlException) as error:
        raise _refused("XML") from error


def _refused(culprit: str) -> Refusal:
    reason = _("Ce SVG contient autre chose que des formes simples (%(culprit)s). Enregistrez-le en PNG.")
    return Refusal(reason % {"culprit": culprit.rpartition("}")[2][:40]}, code="unsafe_drawing")


def _check_element(element: Element) -> None:
    if not element.tag.startswith(SVG) or not ELEMENTS.fullmatch(element.tag.removeprefix(SVG)):
        raise _refused(element.tag)
    for name, value in _attributes(element):
        points_outside = "url" in LOCAL_URL.sub("", value).lower() and name != "id" and name != "href"
        if name == "href":
            points_outside = not value.startswith("#")
        if points_outside or not ATTRIBUTES.fullmatch(name) or not PLAIN_VALUE.fullmatch(value):
            raise _refused(name)


def _attributes(element: Element) -> list[tuple[str, str]]:
    return [(name.removeprefix(XLINK), value) for name, value in element.attrib.items()]


class _Weigher:
    """A circular reference ends in RecursionError."""

    def __init__(self, root: Element) -> None:
        self.named = {element.get("id"): element for element in reversed(list(root.iter()))}
        self.weights: dict[Element, int] = {}

    def weight(self, element: Element) -> int:
        if element not in self.weights:
            names = [value[1:] for name, value in _attributes(element) if name == "href"]
            names += LOCAL_URL.findall(" ".join(element.attrib.values()))
            parts = [*element, *(self.named[name] for name in names if name in self.named)]
            self.weights[element] = 1 + sum([self.weight(part) for part in parts])
        return self.weights[element]
