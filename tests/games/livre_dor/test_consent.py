"""From a round's result to the book, and back out."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cards.decks.selectors import livre_dor_counts
from cards.models import Card
from games.demots.models import Text
from games.livre_dor.access import signed_path
from games.livre_dor.models import Audience, Consent, Entry, Review
from games.livre_dor.services.consenting import changing
from games.models import Game, Presence, Seat
from tests.games.livre_dor.people import SECRET, answers, form_fields, signed_in, url
from tests.games.livre_dor.samples import approve

QUESTION = "proposé au livre d’or"
HTMX = {"HX-Request": "true"}


def test_a_nomination_is_one_tap_and_asks_the_author_alone(sitting):
    assert url("nominate", sitting.text.pk) in sitting.page(sitting.tablemate)
    revision = Game.objects.get(pk=sitting.game.pk).revision
    for player in (sitting.tablemate, sitting.host):
        assert "son auteur décide" in player.post(url("nominate", sitting.text.pk), headers=HTMX).text
    assert Entry.objects.get().consent == Consent.ASKED
    assert Game.objects.get(pk=sitting.game.pk).revision == revision + 1
    assert [QUESTION in sitting.page(p) for p in (sitting.author, sitting.host, sitting.tablemate)] == [
        True,
        False,
        False,
    ]


def test_the_question_follows_an_author_who_leaves(sitting):
    entry = sitting.nominate()
    for page in (reverse("games:leaving", args=[sitting.game.code]), reverse("games:mine"), url("notebook")):
        assert url("choices", entry.key) in sitting.author.get(page).text
        assert url("choices", entry.key) not in sitting.tablemate.get(page).text


def test_a_lent_device_is_not_asked(sitting):
    lent = signed_in("mamie")
    lent.post(sitting.api.links[1], {"whose": "other"})
    entry = sitting.nominate()
    page = sitting.page(lent)
    assert ("son auteur décide" in page, url("choices", entry.key) in page) == (True, False)


def test_the_last_page_suggests_the_winners(sitting):
    sitting.api.play_until("finished")
    suggestions = sitting.page(sitting.host).partition("Garder ces textes")[2].partition("</section>")[0]
    for text in Text.objects.filter(round__game=sitting.game):
        assert (url("nominate", text.pk) in suggestions) == text.won
    assert url("keepsake", sitting.game.code, "pdf") in suggestions


@pytest.mark.parametrize(
    ("model", "change", "status"),
    [(Game, {"has_automata": True}, 409), (Text, {"hidden": True}, 409), (Text, {"round": None}, 404)],
)
def test_some_texts_cannot_be_nominated(sitting, model, change, status):
    model.objects.update(**change)
    assert sitting.tablemate.post(url("nominate", sitting.text.pk)).status_code == status
    assert url("nominate", sitting.text.pk) not in sitting.page(sitting.tablemate)
    assert not Entry.objects.exists()


def test_an_entry_outlives_its_card_and_its_game(sitting):
    played = sitting.text.round
    face, entry = played.face, sitting.consent()
    assert livre_dor_counts([entry.card_id]) == {played.card.card_id: 1}
    Card.objects.all().delete()
    sitting.game.delete()
    entry.refresh_from_db()
    assert (entry.body, entry.street, entry.votes, entry.won) == (SECRET, played.street, 2, True)
    assert (entry.prompt.face.picture, entry.prompt.text) == (face.picture, face.text)
    assert sitting.tablemate.post(url("choices", entry.key), {"refuse": "yes"}).status_code == 404
    sitting.author.post(url("choices", entry.key), {"refuse": "yes"})
    assert not Entry.objects.exists()


@pytest.mark.parametrize(("signing", "signature"), [("name", "Noé"), ("pen_name", "Plume"), ("none", "")])
def test_the_author_chooses_a_signature(sitting, signing, signature):
    assert sitting.consent(signing=signing, pen_name="Plume").signature == signature


def test_nothing_goes_beyond_the_table_by_default(club, sitting):
    form = sitting.author.get(url("choices", sitting.nominate().key)).context["form"]
    assert (form["audience"].value(), form["age"].value()) == (Audience.TABLE, None)


def test_a_correction_changes_the_book_and_not_the_game(sitting):
    entry = sitting.consent(body="  Le hérisson\r\npréférait\x00 les virgules.\r\n")
    assert entry.body == "  Le hérisson\npréférait les virgules."
    assert Text.objects.get(pk=sitting.text.pk).body == SECRET


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"audience": Audience.EVERYONE}, "age"),
        ({"audience": Audience.CLUB}, "audience"),
        ({"signing": "pen_name", "pen_name": "\u200b"}, "pen_name"),
        ({"body": " \n"}, "body"),
        ({"body": "a" * 4001}, "body"),
    ],
)
def test_a_wrong_answer_is_explained_and_keeps_what_was_typed(sitting, changes, field):
    entry = sitting.nominate()
    response = sitting.author.post(url("choices", entry.key), answers(title="Mon titre", **changes), headers=HTMX)
    assert (response.status_code, list(response.context["form"].errors)) == (422, [field])
    assert "Mon titre" in response.text
    assert Entry.objects.get().consent == Consent.ASKED


def test_a_refusal_is_final_for_the_table_but_not_for_the_author(sitting):
    entry = sitting.nominate()
    sitting.author.post(url("choices", entry.key), {"refuse": "yes"})
    assert (sitting.nominate().consent, sitting.nominate().body) == (Consent.DECLINED, "")
    assert QUESTION not in sitting.page(sitting.author)
    assert SECRET in sitting.author.get(url("choices", entry.key)).text
    assert sitting.consent().reach == Audience.TABLE


def test_a_withdrawal_leaves_the_booklet_but_not_the_authors_notebook(sitting):
    booklet = url("keepsake", sitting.game.code, "json")
    entry = sitting.consent()
    assert SECRET in sitting.host.get(booklet).text
    sitting.author.post(url("choices", entry.key), {"refuse": "yes"})
    assert SECRET not in sitting.host.get(booklet).text
    assert SECRET in sitting.author.get(url("notebook")).text


def test_a_stale_copy_cannot_undo_a_withdrawal(sitting):
    stale = sitting.consent()
    sitting.author.post(url("choices", stale.key), {"refuse": "yes"})
    with changing(stale) as current:
        current.hidden = ""
    assert Entry.objects.get().reach == Audience.NOBODY


def test_an_author_whom_the_host_removed_still_withdraws(sitting):
    entry = sitting.consent()
    Seat.objects.filter(pk=sitting.text.seat_id).update(presence=Presence.REMOVED)
    sitting.author.post(url("choices", entry.key), {"refuse": "yes"})
    assert Entry.objects.get().consent == Consent.WITHDRAWN


def test_the_host_hiding_a_text_hides_its_entry(sitting):
    sitting.consent()
    assert sitting.api.host("hide", text=sitting.text.key).status_code == 200
    assert Entry.objects.get().reach == Audience.NOBODY


def test_on_a_shared_device_the_host_types_the_text_and_records_the_consent(sitting):
    Seat.objects.filter(pk=sitting.text.seat_id).update(shared_device=True, paper=True)
    Text.objects.filter(pk=sitting.text.pk).update(paper=True, body="")
    entry = sitting.nominate()
    assert f"Noé, votre texte est {QUESTION}" in sitting.page(sitting.host)
    assert list(sitting.host.post(url("choices", entry.key), answers()).context["form"].errors) == ["agreed"]
    sitting.host.post(url("choices", entry.key), answers(agreed="on"))
    entry.refresh_from_db()
    assert (entry.body, entry.reach, entry.recorded_by) == (SECRET, Audience.TABLE, "Zoé")
    assert SECRET in sitting.host.get(url("entrusted")).text
    assert SECRET not in sitting.host.get(url("notebook")).text


def test_the_authors_link_works_on_any_device_and_a_parents_link_is_no_authors_link(sitting):
    entry = sitting.consent(audience=Audience.EVERYONE, age="child")
    parent_token = signed_path(entry, "parent").split("/")[-2]
    assert Client().get(url("author_link", parent_token)).status_code == 404
    Client().post(signed_path(entry, "author"), {"refuse": "yes"})
    assert Entry.objects.get().consent == Consent.WITHDRAWN
    assert Client().get(signed_path(entry, "parent")).status_code == 404


def test_a_parent_reads_agrees_and_may_change_their_mind(sitting):
    entry, parent = sitting.consent(audience=Audience.EVERYONE, age="child"), Client()
    link = signed_path(entry, "parent")
    assert link in sitting.author.get(url("choices", entry.key)).text
    assert SECRET in parent.get(link).text
    agreement = {"name": "Camille Durand", "agreed": "on"}
    assert "vient d’être modifié" in parent.post(link, agreement | {"seen": "older"}).text
    parent.post(link, agreement | {"seen": entry.fingerprint})
    approve(entry)
    assert entry.is_public
    assert "Camille" not in Client().get(entry.get_absolute_url()).text
    parent.post(link, {"revoke": "yes"})
    assert Entry.objects.get().reach == Audience.TABLE


@pytest.mark.parametrize("change", [{"body": "Autre chose"}, {"name": "Noé Durand"}, {"title": "Un titre"}])
def test_changing_a_public_text_asks_the_parent_and_the_moderator_again(sitting, change):
    wishes = {"audience": Audience.EVERYONE, "age": "child"}
    entry = sitting.consent(**wishes)
    Client().post(signed_path(entry, "parent"), {"name": "Camille", "agreed": "on", "seen": entry.fingerprint})
    approve(entry)
    assert sitting.consent(**wishes).is_public
    entry = sitting.consent(**wishes, **change)
    assert (entry.reach, entry.review, entry.awaits_parent) == (Audience.TABLE, Review.WAITING, True)


@pytest.mark.parametrize("headers", [HTMX, {}])
def test_a_stale_no_leaves_an_accepted_text_in_the_book(sitting, headers):
    entry = sitting.consent(title="Virgules")
    answer = sitting.author.post(url("choices", entry.key), answers(refuse="yes"), headers=headers, follow=True)
    assert "déjà été accepté" in answer.text
    assert Entry.objects.values_list("consent", "title").get() == (Consent.GIVEN, "Virgules")


def test_a_stale_yes_asks_before_undoing_a_withdrawal(sitting):
    address = url("choices", sitting.consent(body="Corrigé").key)
    stale = form_fields(sitting.author.get(address), "body")
    sitting.author.post(address, {"refuse": "yes"})
    asked = sitting.author.post(address, stale | {"title": "Virgules"})
    assert "retiré entre-temps" in asked.text
    assert Entry.objects.get().consent == Consent.WITHDRAWN
    sitting.author.post(address, form_fields(asked, "body"))
    assert Entry.objects.values_list("consent", "title", "body").get() == (Consent.GIVEN, "Virgules", "Corrigé")


def test_the_question_is_open_and_its_answer_is_safe_to_send_again(sitting):
    address = url("choices", sitting.nominate().key)
    table = sitting.author.get(sitting.game.get_absolute_url())
    assert re.search('<details class="panel question"[^>]* open>', table.text)
    for _attempt in range(2):
        answer = sitting.author.post(address, form_fields(table, "signing") | {"title": "Virgules"}, headers=HTMX)
        assert "est au livre d’or" in answer.text


def test_a_hidden_text_saved_again_is_said_to_stay_hidden(sitting):
    entry = sitting.consent()
    sitting.api.host("hide", text=sitting.text.key)
    answer = sitting.author.post(url("choices", entry.key), answers(), headers=HTMX).text
    assert ("reste masqué" in answer, "au livre d’or" in answer) == (True, False)


def test_an_endless_text_is_refused_and_kept_without_being_cleaned_or_set(sitting, monkeypatch):
    entry, endless = sitting.nominate(), "a" + "\u0301\u0316" * 10_000
    monkeypatch.setattr("games.livre_dor.forms.fields.clean_text", None)
    monkeypatch.setattr("games.livre_dor.templatetags.livre_dor.lay_out", None)
    answer = sitting.author.post(url("choices", entry.key), answers(body=endless), headers=HTMX)
    assert (list(answer.context["form"].errors), endless in answer.text) == (["body"], True)


def test_a_table_page_costs_the_book_one_query(sitting):
    sitting.nominate()
    with CaptureQueriesContext(connection) as queries:
        sitting.page(sitting.tablemate)
    assert sum("livre_dor_" in query["sql"] for query in queries) == 1
