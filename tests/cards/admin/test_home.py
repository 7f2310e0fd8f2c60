import os

from django.contrib.auth.models import Group

from cards.models import Proposal
from config.backups import copies
from games.livre_dor.apps import MODERATORS
from tests.cards.decks.deck_helpers import starter_deck
from tests.cast import account, signed_in
from tests.games.livre_dor.samples import write_entry

LINES = ["1 carte attend votre avis", "2 images de", "1 texte attend votre relecture", "n’en garde encore aucune"]


def test_each_line_is_shown_only_to_who_may_act_on_it(editor, admin_client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    moderator = account("maud", is_staff=True)
    moderator.groups.add(Group.objects.get(name=MODERATORS))
    assert [line for line in LINES[:3] if line in admin_client.get("/admin/").text] == []
    Proposal.objects.create(author=moderator, kind="defi", text="Une idée")
    pictures = starter_deck("image").cards
    pictures.filter(pk__in=list(pictures.values_list("pk", flat=True)[:2])).update(description="")
    write_entry(approved=False)
    for client, expected in ((editor, LINES[:2]), (signed_in(moderator), LINES[2:3]), (admin_client, LINES)):
        page = client.get("/admin/").text
        assert [line for line in LINES if line in page] == expected


def test_the_last_backup_is_dated_and_an_old_one_stands_out(admin_client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (path := copies.new_path("daily")).touch()
    assert 'class="urgent"' not in admin_client.get("/admin/").text
    os.utime(path, (1_700_000_000, 1_700_000_000))
    page = admin_client.get("/admin/").text
    assert 'class="urgent"' in page and "14 novembre 2023" in page
