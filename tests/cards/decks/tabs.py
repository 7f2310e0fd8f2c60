"""A page left open in a tab, whose form is sent as a browser would send it."""

from html.parser import HTMLParser


class Tab(HTMLParser):
    """Holds the first form of the page that has a field called `having`."""

    def __init__(self, client, address, having):
        super().__init__()
        self.client, self.address, self.having = client, address, having
        self.show(client.get(address))

    def show(self, response):
        self.response, self.forms, self.choices, self.open = response, [], set(), None
        self.feed(response.text)
        self.fields = next(form for form in self.forms if self.having in form)

    def send(self, **typed):
        response = self.client.post(self.address, self.fields | typed)
        if response.status_code in {200, 400}:
            self.show(response)
        return response

    def keep(self, side, **typed):
        assert self.choices
        return self.send(**dict.fromkeys(self.choices, side), **typed)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "form":
            self.forms.append({})
        elif tag in {"select", "textarea"}:
            self.open = (tag, name)
        elif tag == "option" and self.open and ("selected" in attrs or self.open[1] not in self.forms[-1]):
            self.forms[-1][self.open[1]] = attrs["value"]
        elif tag == "input" and name and kind not in {"file", "submit"}:
            if name.startswith("keep-"):
                self.choices.add(name)
            if kind not in {"checkbox", "radio"} or "checked" in attrs:
                self.forms[-1].setdefault(name, []).append(attrs.get("value", "on" if kind == "checkbox" else ""))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.forms[-1][self.open[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in {"select", "textarea"}:
            self.open = None


def two_tabs(client, address, having):
    return Tab(client, address, having), Tab(client, address, having)
