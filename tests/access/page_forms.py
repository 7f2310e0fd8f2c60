"""The post forms of a page, as a browser would send them untouched."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit


@dataclass
class PageForm:
    path: str
    values: dict = field(default_factory=dict)  # lists, by name
    names: set = field(default_factory=set)  # buttons and empty boxes included
    buttons: set = field(default_factory=set)  # names with their values
    prefilled: set = field(default_factory=set)  # the visible fields that come with a value


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.form, self.select, self.textarea = address, [], None, None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and ((given.get("method") or "").lower() == "post" or "hx-post" in given):
            self.form = PageForm(urlsplit(urljoin(self.address, given.get("action") or given.get("hx-post"))).path)
            self.forms.append(self.form)
        elif self.form and tag == "option" and self.select:
            self._option(given)
        elif self.form and given.get("name") and "disabled" not in given:
            self._field(tag, given["name"], given)

    def _field(self, tag, name, given):
        self.form.names.add(name)
        kind, value = given.get("type", "text"), given.get("value")
        if tag == "button":
            self.form.buttons.add((name, value))
        elif tag == "select":
            self.select = given
        elif tag == "textarea":
            self.textarea = name
            self.form.values[name] = [""]
        elif tag == "input" and kind in {"checkbox", "radio"}:
            if "checked" in given:
                self._keep(name, "on" if value is None else value)
        elif tag == "input" and kind not in {"submit", "button", "file"}:
            self._keep(name, value or "", visible=kind != "hidden")

    def _option(self, given):
        name, value = self.select["name"], given.get("value") or ""
        if "selected" in given:
            if "multiple" not in self.select:
                self.form.values.pop(name, None)
            self._keep(name, value)
        elif "multiple" not in self.select:
            self.form.values.setdefault(name, [value])

    def _keep(self, name, value, *, visible=True):
        self.form.values.setdefault(name, []).append(value)
        if value and visible:
            self.form.prefilled.add(name)

    def handle_data(self, text):
        if self.textarea and text.strip():
            self.form.values.pop(self.textarea)
            self._keep(self.textarea, text.removeprefix("\n"))

    def handle_endtag(self, tag):
        if tag in {"form", "select", "textarea"}:
            setattr(self, tag, None)


def forms_in(page, address):
    reader = _Reader(address)
    reader.feed(page)
    return reader.forms
