import re

from django.urls import reverse

from cards.decks import proposals
from cards.models import Card, Proposal
from games.clubs.models import Member
from tests.cards.decks.deck_helpers import starter_deck, upload
from tests.cards.decks.sample_pictures import phone_photo
from tests.cast import account, signed_in


def propose(client, kind="defi", **data):
    return client.post(reverse("cards:propose", args=[kind]), data)


def review(client, **data):
    proposal = Proposal.objects.get()
    return client.post(reverse("cards:review", args=[proposal.pk]), {"deck": starter_deck(proposal.kind).pk, **data})


def test_a_proposal_reaches_a_deck_once_an_editor_accepts_it(member, editor):
    propose(member, text="Une idée")
    assert not Card.objects.filter(text="Une idée").exists()
    assert "Une idée" in editor.get(reverse("admin:cards_proposal_changelist")).text
    assert "1 carte attend votre avis" in editor.get(reverse("admin:index")).text
    assert review(member, text="Une idée").status_code == 403
    review(editor, text="Une idée retouchée", reply="Bravo")
    assert "déjà reçu une réponse" in review(editor, text="Une idée en double").text
    assert [card.text for card in Card.objects.filter(text__startswith="Une idée")] == ["Une idée retouchée"]
    page = member.get(reverse("cards:propose")).text
    assert "Acceptée" in page
    assert "Bravo" in page


def test_a_declined_proposal_makes_no_card(member, editor):
    propose(member, "surprise", text="Une idée", effect="passer")
    review(editor, decline="", reply="Trop dur")
    assert list(Proposal.objects.values_list("status", "reply")) == [("declined", "Trop dur")]
    assert not Card.objects.filter(text="Une idée").exists()


def test_a_proposed_photo_is_seen_by_its_author_and_editors_until_accepted(member, editor, client):
    words = {"description": "Du rouge", "credit": "Marius"}
    propose(member, "image", picture=upload("a.jpg", phone_photo()), **words)
    url = Proposal.objects.get().picture.get_absolute_url()
    viewers = (member, editor, signed_in(account("outsider")), client)
    assert [viewer.get(url).status_code for viewer in viewers] == [200, 200, 404, 404]
    review(editor, **words)
    assert client.get(url).status_code == 200


def test_only_a_member_of_a_club_may_propose(member):
    assert "Proposer une carte" in member.get(reverse("accounts:profile")).text
    Member.objects.all().delete()
    assert propose(member, text="Une idée").status_code == 403
    assert "Proposer une carte" not in member.get(reverse("accounts:profile")).text


def test_twins_and_floods_are_refused(member, monkeypatch):
    monkeypatch.setattr(proposals, "MOST_PENDING", 2)
    texts = ["Un", "un", starter_deck("defi").cards.first().text, "Deux", "Trois"]
    assert [propose(member, text=text).status_code for text in texts] == [302, 400, 400, 302, 400]


def test_only_its_author_withdraws_a_proposal(member, editor):
    propose(member, text="Une idée")
    url = reverse("cards:withdraw", args=[Proposal.objects.get().pk])
    editor.post(url)
    assert Proposal.objects.count() == 1
    member.post(url)
    assert Proposal.objects.count() == 0


def test_outside_clubs_only_editors_may_propose(member, editor):
    Member.objects.all().delete()
    assert [propose(client, text="Une idée").status_code for client in (member, editor)] == [403, 302]


def test_enter_presses_no_button_of_a_review(member, editor):
    propose(member, text="Une idée")
    page = editor.get(reverse("cards:review", args=[Proposal.objects.get().pk])).text
    assert "disabled" in re.search(r"<button[^>]*>", page[page.index('id="card-form"') :])[0]


def test_a_reply_that_is_too_long_comes_back_whole(member, editor):
    propose(member, text="Une idée")
    assert "x" * 301 in review(editor, decline="", reply="x" * 301).text
    assert Proposal.objects.get().status == "pending"


def test_withdrawing_a_card_accepted_meanwhile_says_that_it_stays(member, editor):
    propose(member, text="Une idée")
    review(editor, text="Une idée")
    answer = member.post(reverse("cards:withdraw", args=[Proposal.objects.get().pk]), follow=True)
    assert "elle reste dans son paquet" in answer.text
