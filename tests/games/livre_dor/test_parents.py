"""A parent has the last word on a child's public text."""

import pytest
from django.test import Client

from games.livre_dor.access import signed_path
from games.livre_dor.models import Audience, Entry, Review
from games.livre_dor.services.moderating import site_queue
from tests.games.livre_dor.people import SECRET, SHEET, form_fields, signed_in, url
from tests.games.livre_dor.samples import approve

CHILD = {"audience": Audience.EVERYONE, "age": "child"}
ADULT = {"audience": Audience.EVERYONE, "age": "adult"}
AGREEMENT = {"name": "Camille Durand", "agreed": "on"}
DETOURS = {
    "nothing": lambda sitting, entry: None,
    "turning 18": lambda sitting, entry: sitting.consent(**ADULT),
    "narrowing": lambda sitting, entry: sitting.consent(audience=Audience.TABLE, age="adult"),
    "rewriting": lambda sitting, entry: sitting.consent(**ADULT, body="Autre chose"),
    "withdrawing": lambda sitting, entry: sitting.author.post(url("choices", entry.key), {"refuse": "yes"}),
}


def agree(link):
    return Client().post(link, form_fields(Client().get(link), "seen") | AGREEMENT)


@pytest.mark.parametrize("detour", DETOURS)
def test_a_withdrawal_works_and_stands_whatever_the_child_does(sitting, detour):
    entry, parent = sitting.consent(**CHILD), Client()
    link = signed_path(entry, "parent")
    agree(link)
    approve(entry)
    DETOURS[detour](sitting, entry)
    assert 'name="revoke"' in parent.get(link).text
    assert "Le refus est enregistré" in parent.post(link, {"revoke": "yes"}, follow=True).text
    DETOURS[detour](sitting, entry)
    entry = sitting.consent(**ADULT)
    assert list(site_queue()) == []
    entry.review = Review.APPROVED
    entry.save()
    assert entry.reach == Audience.TABLE
    page = sitting.author.get(url("choices", entry.key)).text
    assert ("Un parent a refusé" in page, link in page, "18 ans ou plus" in page) == (True, False, False)


def test_a_parent_stops_a_text_published_under_a_false_age(sitting):
    link = signed_path(sitting.consent(**CHILD), "parent")
    approve(entry := sitting.consent(**ADULT))
    assert entry.is_public and "a déclaré avoir 18 ans" in Client().get(link).text
    Client().post(link, {"revoke": "yes"})
    assert Client().get(entry.get_absolute_url()).status_code == 404


def test_only_a_parent_who_has_seen_the_refusal_lifts_it(sitting):
    link = signed_path(entry := sitting.consent(**CHILD), "parent")
    stale = form_fields(Client().get(link), "seen") | AGREEMENT
    Client().post(link, {"revoke": "yes"})
    assert "vient de refuser" in Client().post(link, stale).text
    assert Entry.objects.get().parent_refused
    agree(link)
    approve(entry)
    assert entry.is_public


def test_the_link_does_not_show_what_the_child_rewrote_for_the_table(sitting):
    link = signed_path(sitting.consent(**CHILD), "parent")
    sitting.consent(body="Rien que pour nous")
    page = Client().get(link)
    assert (page.status_code, "Rien que pour nous" in page.text, SECRET in page.text) == (200, False, False)


def test_the_link_to_an_erased_sheet_says_that_it_is_gone():
    typist = signed_in("zoe")
    typist.post(url("paper"), SHEET | CHILD)
    entry = Entry.objects.get()
    typist.post(url("choices", entry.key), {"refuse": "yes"})
    assert "a été retiré du livre d’or" in Client().post(signed_path(entry, "parent"), {"revoke": "yes"}).text
