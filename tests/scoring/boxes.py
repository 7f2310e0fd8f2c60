"""Five made-up cards, and pages posted back as a browser without JavaScript does."""

from html.parser import HTMLParser

from cards.buildings import rules
from cards.buildings.card import Card, Colour
from cards.buildings.rules import Target
from scoring.views.card_forms import values_of

TOWER, FIELD, WELL, MARKET, MILL = FIVE = (
    Card.typed_in("Tour", Colour.VIOLET, rules.OnEdge(points=2, bonus=3)),
    Card.typed_in("Stade", Colour.VIOLET, rules.Fixed(points=4)),
    Card.typed_in("Puits", Colour.VIOLET, rules.PerNeighbour(points=1, bonus=2, target=Target.WATER)),
    Card.typed_in("Marché", Colour.ORANGE, rules.MostCopies(points=3, bonus=2)),
    Card.typed_in("Moulin", Colour.VIOLET, rules.LargestSegment(points=5, bonus=4)),
)


def typed(*cards, first=1):
    return {
        f"c{place}-{name}": value
        for place, card in enumerate(cards, start=first)
        for name, value in values_of(card).items()
        if value is not None
    }


class Page(HTMLParser):
    """`fields` is what the page's boxes would post; `named` gives a box's name from its label."""

    def __init__(self, response):
        super().__init__()
        self.fields, self.named, self.select = {}, {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        if tag == "select":
            self.select = attrs.get("name")
        elif tag == "option" and "selected" in attrs:
            self.fields[self.select] = [attrs["value"]]
        elif tag == "input" and "name" in attrs:
            self.named[attrs.get("aria-label")] = attrs["name"]
            is_tick = attrs.get("type") in ("checkbox", "radio")
            if not is_tick or "checked" in attrs:
                self.fields.setdefault(attrs["name"], []).append(attrs.get("value", "on" if is_tick else ""))

    def filled(self, by_label):
        return self.fields | {self.named[label]: value for label, value in by_label.items()}
