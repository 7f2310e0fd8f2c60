"""Games outlast edits, and edits outlast upgrades."""

import pytest
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType

from cards.decks import editions, services
from cards.models import Card, Deck
from cards.starter.defis import DEFIS
from cards.starter.loading import load_starter_content
from tests.cards.decks.deck_helpers import contents, starter_deck
from tests.cast import account

pytestmark = pytest.mark.django_db


def read_afresh(digest):
    editions.edition.cache_clear()
    editions.face.cache_clear()
    frozen = editions.edition(digest)
    return frozen.effects, [
        editions.face(version) for kind in sorted(frozen.versions) for version in frozen.versions[kind]
    ]


def test_editing_and_deleting_cards_changes_no_game(client):
    digest = editions.freeze_edition(decks={})
    before = read_afresh(digest)
    services.change_cards(cards=starter_deck("surprise").cards.all(), text="Changé", effect={"kind": "shield"})
    assert editions.freeze_edition(decks={}) != digest
    Deck.objects.all().delete()
    assert read_afresh(digest) == before
    assert client.get(next(face for face in before[1] if face.picture).picture_url).status_code == 200


def test_a_card_keeps_counting_its_draws_through_edits():
    version = editions.edition(editions.freeze_edition(decks={})).versions["defi"][0]
    card = Card.objects.get(versions=version)
    editions.count_draw(version)
    services.save_card(card=card, values={"text": "Changé"})
    services.change_cards(cards=Card.objects.filter(pk=card.pk), family="Autre")
    editions.count_draw(version)
    assert Card.objects.get(pk=card.pk).times_drawn == 2


def test_an_upgrade_adds_new_cards_to_the_starter_deck_and_keeps_edits_and_deletions(monkeypatch):
    deck, own = starter_deck("defi"), services.create_deck(kind="defi", name="Le nôtre")
    Card.objects.create(deck=own, text="À nous")
    services.make_default(deck=own)
    deck.cards.first().delete()
    services.save_card(card=deck.cards.first(), values={"text": "Changé"})
    starter_deck("surprise").delete()
    before = contents(deck)
    monkeypatch.setitem(DEFIS, "from-the-next-version", {"text": "Nouveau"})
    load_starter_content()
    *kept, added = contents(deck)
    assert (kept, added["text"], own.cards.count()) == (before, "Nouveau", 1)
    assert not Deck.objects.filter(kind="surprise").exists()


def test_an_upgrade_grants_editors_new_permissions_only():
    group = Group.objects.get(name="Éditeurs")
    group.permissions.remove(Permission.objects.get(codename="delete_deck"))
    Group.objects.filter(pk=group.pk).update(name="Bénévoles")
    Permission.objects.create(codename="gild_card", content_type=ContentType.objects.get_for_model(Card))
    load_starter_content()
    granted = set(group.permissions.values_list("codename", flat=True))
    assert granted & {"gild_card", "delete_deck", "change_board", "change_user"} == {"gild_card", "change_board"}
    group.delete()
    load_starter_content()
    assert not Group.objects.filter(name__in=["Éditeurs", "Bénévoles"]).exists()


def test_joining_the_editors_opens_the_admin():
    editor, other = account("edith", role="editor", is_staff=False), account("marius")
    other.groups.add(Group.objects.create(name="Autre"))
    assert list(type(editor).objects.filter(is_staff=True)) == [editor]
