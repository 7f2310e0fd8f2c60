"""Every typed field is given hostile Unicode: nothing crashes, and the work, which is counted, stays small."""

import random
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

import pytest
from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.urls import resolve
from hypothesis import given, settings
from hypothesis import strategies as st

from cards.toolkit.text import PILE_OF_MARKS
from tests.access.table import LINES

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("walker")]
NORMALIZE = unicodedata.normalize
# Longer than any field's limit, and in the order that costs most to sort. U+0F73 only decomposes into marks.
PILE = "a" + "\u0301" * 5200 + "\u0f73" * 200 + "\u0316" * 5200
MOST_SWAPS = 100_000
ODDITIES = [
    *"\0\r\n\x85\x1c\u2028\u202e\u200b\u200d\ufeff\uffff\U0010ffff\u0301\u0f73\uff9e",
    *"\ufdfaİßﬃ²①٣½王👩 <'\"\\%{-,.9",
]
HOSTILE = st.text(st.sampled_from(ODDITIES) | st.characters(codec="utf-8"), min_size=1, max_size=12)
# What Django's admin hides in its forms, and nobody types.
ADMIN_OWN = re.compile(r"^_selected_action$|_FORMS$|-\d+-(id|user)$")
OUR_APPS = ("cards.", "config.", "games.", "scoring.")


def swaps_to_sort(text):
    """What Python's normalization, a sort by insertion, does with the piles of marks in a text."""
    swaps = 0
    for pile in PILE_OF_MARKS.findall(text):
        seen = Counter()
        for rank in map(unicodedata.combining, "".join(NORMALIZE("NFKD", mark) for mark in pile)):
            swaps += sum(count for other, count in seen.items() if other > rank > 0)
            seen[rank] += 1
    return swaps


@pytest.fixture
def swaps(monkeypatch):
    counted, known = [], {}

    def normalize(form, text):
        if len(text) > 100:
            counted.append(known[text] if text in known else known.setdefault(text, swaps_to_sort(text)))
        return NORMALIZE(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)
    return counted


def form_classes(parent=forms.BaseForm):
    for child in parent.__subclasses__():
        yield from [child] * child.__module__.startswith(OUR_APPS)
        yield from form_classes(child)


def test_the_count_sees_a_pile_sorted_by_insertion(swaps):
    unicodedata.normalize("NFC", PILE)
    assert sum(swaps) > 100 * MOST_SWAPS


def test_every_field_of_every_form_class_cleans_any_text_or_refuses_it(swaps):
    fields = {id(field): field for form in form_classes() for field in getattr(form, "base_fields", {}).values()}
    typed = [field for field in fields.values() if isinstance(field.widget, forms.widgets.Input | forms.Textarea)]
    # Django's sign-in form gives this one its limit when it is built. The posts below reach it.
    typed.remove(AuthenticationForm.base_fields["username"])
    assert len(typed) > 60

    def clean(text):
        for field in typed:
            swaps.clear()
            with suppress(forms.ValidationError):
                field.clean(text)
            assert sum(swaps) <= MOST_SWAPS, field.label

    clean(PILE)
    settings(max_examples=40)(given(HOSTILE)(clean))()


def faults_with(send, swaps, chance, *, is_number=False):
    """`str.isdigit` accepts « ² », which `int` does not."""
    for text in (PILE, chance.choice("²①") if is_number else "".join(chance.choices(ODDITIES, k=6))):
        swaps.clear()
        status = send(text).status
        if status >= 500 or sum(swaps) > MOST_SWAPS:
            yield f"answers {status} after {sum(swaps)} swaps to {text[:6]!a}"


def test_every_posted_field_takes_hostile_text(walker, swaps):
    """This reaches the fields that a form adds to itself, those that no form class holds, and what views do next."""
    chance, tried, faults = random.Random(7), set(), []
    for line in (line for line in LINES if line.writers):
        data, route = walker.post_for(line), resolve(urlsplit(walker.filled(line.address)).path).view_name
        for name in (name for name in data if not (route.startswith("admin:") and ADMIN_OWN.search(name))):
            if (kind := (route, re.sub(r"\d+", "", name))) in tried or callable(data[name]):
                continue
            tried.add(kind)

            def send(text, line=line, data=data, name=name):
                return walker.ask(line.writers[-1], "POST", line.address, data | {name: text})

            found = faults_with(send, swaps, chance, is_number=str(data[name]).strip("[']").isdigit())
            faults += [f"{line.address}, {name}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)
    assert len(tried) > 200


def test_every_field_of_a_search_or_a_filter_takes_hostile_text(walker, swaps):
    chance, tried, faults = random.Random(7), set(), []
    for line in LINES:
        for role in line.roles("GET", "200")[-1:]:
            page = walker.get(role, line.address).content.decode(errors="replace")
            for opening, inside in re.findall(r'<form(?![^>]*method="post")([^>]*)>(.*?)</form>', page, re.DOTALL):
                action = [*re.findall(r'action="(/[^"?#]*)', opening), urlsplit(walker.filled(line.address)).path][0]
                for name in re.findall(r'<(?:input|textarea)[^>]* name="([^"]+)"', inside):
                    if (kind := (resolve(action).view_name, re.sub(r"\d+", "", name))) not in tried:
                        tried.add(kind)

                        def send(text, role=role, action=action, name=name):
                            return walker.ask(role, "GET", f"{action}?{urlencode({name: text})}")

                        faults += [f"{action}, {name}: {fault}" for fault in faults_with(send, swaps, chance)]
    assert not faults, "\n".join(faults)
    assert len(tried) > 10
