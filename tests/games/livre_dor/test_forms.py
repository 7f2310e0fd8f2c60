"""Forms that are sent twice, and forms that two people have open."""

import pytest
from django.test import Client
from django.urls import reverse

from games.accounts.models import User
from games.livre_dor.models import Audience, Entry, Recueil, Report, Shelf
from tests.cards.decks.sample_pictures import phone_photo
from tests.games.livre_dor.people import PASSWORD, SHEET, form_fields, make_recueil, signed_in, upload, url
from tests.games.livre_dor.samples import write_entry


@pytest.mark.parametrize(
    ("name", "typed", "model"), [("paper", SHEET, Entry), ("recueils", {"title": "Florilège"}, Recueil)]
)
def test_one_submission_makes_one_thing_and_a_fresh_form_another(name, typed, model):
    typist = signed_in("zoe")
    fields = form_fields(typist.get(url(name)), "submission") | typed
    assert typist.post(url(name), fields).url == typist.post(url(name), fields).url
    changed = typist.post(url(name), fields | {"title": "Un autre titre"})
    assert (changed.status_code, "Un autre titre" in changed.text, model.objects.count()) == (409, True, 1)
    typist.post(url(name), form_fields(typist.get(url(name)), "submission") | typed)
    assert model.objects.count() == 2


def test_a_sign_up_sent_again_under_another_name_makes_no_second_account(client):
    address = reverse("accounts:sign_up")
    fields = form_fields(client.get(address), "submission") | {"password1": PASSWORD, "password2": PASSWORD}
    statuses = [Client().post(address, fields | {"username": name}).status_code for name in ("zoe", "zoe", "noe")]
    assert (statuses, User.objects.count()) == ([302, 302, 409], 1)


def test_a_report_sent_twice_before_any_cookie_counts_once_and_is_found_again(client):
    address = url("report", write_entry().key)
    fields = form_fields(client.get(address), "submission") | {"reason": "Copié"}
    for browser in (Client(), client):
        browser.post(address, fields)
    assert (Report.objects.count(), form_fields(client.get(address), "reason")["reason"]) == (1, "Copié")


def edit_twice(client, address, first, second):
    fields = form_fields(client.get(address), "started_from")
    assert client.post(address, fields | first).status_code == 302
    return client.post(address, fields | second)


def test_a_stale_page_of_choices_never_widens_the_readers_again(sitting):
    address = url("choices", sitting.consent(audience=Audience.EVERYONE, age="adult").key)
    edit_twice(sitting.author, address, {"audience": Audience.TABLE, "signing": "none"}, {"title": "Virgules"})
    assert Entry.objects.values_list("audience", "signature", "title").get() == (Audience.TABLE, "", "Virgules")


def test_two_corrections_of_one_text_are_both_shown_until_one_is_chosen(sitting):
    address = url("choices", sitting.consent().key)
    asked = edit_twice(sitting.author, address, {"body": "La première"}, {"body": "La seconde"})
    assert ("La première" in asked.text, "La seconde" in asked.text) == (True, True)
    assert Entry.objects.get().body == "La première"
    sitting.author.post(address, form_fields(asked, "body") | {asked.context["form"].clashes[0].name: "mine"})
    assert Entry.objects.get().body == "La seconde"


def test_a_photo_is_not_erased_by_someone_who_has_not_seen_it():
    typist = signed_in("zoe")
    typist.post(url("paper"), SHEET | {"statement": "own", "photo": upload(phone_photo())})
    address = url("choices", Entry.objects.get().key)
    asked = edit_twice(typist, address, {"photo": upload(phone_photo())}, {"drop_photo": "on"})
    assert "Une autre photo" in asked.text
    assert Entry.objects.get().photo


def test_two_edits_of_a_recueil_are_both_kept(client):
    address = url("edit_recueil", make_recueil(client).key)
    edit_twice(client, address, {"foreword": "Chers lecteurs", "readers": "public"}, {"title": "Œuvres"})
    stored = Recueil.objects.values_list("title", "foreword", "audience").get()
    assert stored == ("Œuvres", "Chers lecteurs", Audience.EVERYONE)


def test_a_stale_page_keeps_a_club_marked_as_children(club):
    edit_twice(club.organiser, url("moderation", club.shelf.key), {"for_children": "on"}, {})
    assert Shelf.objects.get().for_children


def test_a_stale_profile_keeps_a_new_address_and_asks_no_password_for_it():
    first = {"email": "zoe@example.org", "current_password": PASSWORD}
    edit_twice(signed_in("zoe"), reverse("accounts:profile"), first, {"display_name": "Zoé"})
    assert User.objects.values_list("display_name", "email").get() == ("Zoé", "zoe@example.org")


def test_a_stale_admin_page_does_not_reopen_a_closed_account(admin_client):
    zoe = User.objects.create_user("zoe")
    address = reverse("admin:accounts_user_change", args=[zoe.pk])
    fields = form_fields(admin_client.get(address), "started_from")
    User.objects.filter(pk=zoe.pk).update(is_active=False)
    admin_client.post(address, fields | {"display_name": "Zoé"})
    assert User.objects.values_list("display_name", "is_active").get(pk=zoe.pk) == ("Zoé", False)
