import re
from datetime import date
from html import unescape

import pytest
from django import forms
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from cards.toolkit.edits import EditForm, merge

STORED = {"name": "Les Plumes", "notes": "a\nb", "open": True, "day": date(2026, 3, 1), "size": 0, "games": ["a", "b"]}
AS_SENT = {"name": "Les Plumes", "notes": "a\r\nb", "open": "on", "day": "01/03/2026", "size": "0", "games": ["a", "b"]}
THEIRS = {"name": "Les Encres", "notes": "c", "open": False, "day": date(2026, 4, 2), "size": 4, "games": ["c"]}
sides = st.dictionaries(st.sampled_from("abcd"), st.integers(0, 2))


class ClubForm(EditForm, forms.Form):
    name = forms.CharField()
    notes = forms.CharField(widget=forms.Textarea, required=False)
    open = forms.BooleanField(required=False)
    day = forms.DateField()
    size = forms.IntegerField()
    games = forms.MultipleChoiceField(choices=[("a", "Azul"), ("b", "Belote"), ("c", "Catane")])


def sent(shown, stored, **typed):
    """The form `shown`, posted when the database holds `stored`."""
    data = QueryDict(mutable=True)
    data["started_from"] = unescape(re.search('name="started_from" value="(.*?)"', shown.edit_state())[1])
    for name, value in (AS_SENT | typed).items():
        data.setlist(name, value if isinstance(value, list) else [value])
    return ClubForm(data, initial=stored)


def choosing(form, side):
    return {clash.name: side for clash in form.clashes}


@pytest.mark.parametrize("name", THEIRS)
def test_a_field_left_alone_keeps_what_someone_else_saved(name):
    form = sent(ClubForm(initial=STORED), STORED | {name: THEIRS[name]})
    assert form.is_valid()
    assert form.cleaned_data[name] == THEIRS[name]
    assert name not in form.changed_data


def test_two_people_who_change_different_fields_keep_both():
    form = sent(ClubForm(initial=STORED), STORED | {"size": 4}, name="Mien")
    assert form.is_valid()
    assert (form.cleaned_data["name"], form.cleaned_data["size"]) == ("Mien", 4)


@pytest.mark.parametrize(("side", "kept"), [("mine", ["b"]), ("theirs", ["c"])])
def test_a_clash_shows_both_values_until_one_is_chosen(side, kept):
    stored = STORED | {"games": ["c"]}
    first = sent(ClubForm(initial=STORED), stored, games=["b"])
    assert not first.is_valid()
    assert re.findall('clash-value">(.*?)<', str(first)) == ["Belote", "Catane"]
    assert not sent(first, stored, games=["b"]).is_valid()
    settled = sent(first, stored, games=["b"], **choosing(first, side))
    assert settled.is_valid()
    assert settled.cleaned_data["games"] == kept


def test_a_choice_does_not_cover_a_third_edit():
    first = sent(ClubForm(initial=STORED), STORED | {"name": "Deux"}, name="Un")
    assert not sent(first, STORED | {"name": "Trois"}, name="Un", **choosing(first, "mine")).is_valid()


def test_the_same_edit_sent_twice_is_no_clash():
    assert sent(ClubForm(initial=STORED), STORED | {"name": "Mien"}, name="Mien").is_valid()


@pytest.mark.parametrize("state", [None, "", "[1]", "{", '{"nothing": 1}'])
def test_a_post_with_no_usable_state_writes_what_it_holds(state):
    form = ClubForm(AS_SENT | ({} if state is None else {"started_from": state}), initial=THEIRS)
    assert form.is_valid()
    assert form.cleaned_data["name"] == "Les Plumes"


@given(sides, sides, sides)
def test_a_merge_loses_no_change_without_naming_it(base, mine, theirs):
    merged = merge(base, mine, theirs)
    for key in "abcd":
        started, wanted, stored = base.get(key), mine.get(key), theirs.get(key)
        assert (key in merged.clashes) == (len({started, wanted, stored}) == 3)
        assert merged.values.get(key) == (wanted if stored == started else stored)
