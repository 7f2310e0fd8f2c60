import zlib
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from cards.toolkit.previews import discard
from cards.toolkit.refusals import Refusal
from games.clubs.services import importing

FILE = "date;jeu;joueur;score\n2024-03-12;Azul;Zoé;50\n2024-03-12;Azul;Noé;40\n".encode()


def confirm(club, upload):
    return importing.import_upload(club, upload, club.members.first().user_id)


@pytest.mark.parametrize("end", ["imported", "expired", "club deleted"])
def test_a_file_waits_on_disk_and_goes_with_its_upload(club, end, django_capture_on_commit_callbacks):
    upload, _summary = importing.preview_file(club, FILE, "parties.csv")
    folder = importing.STORE.folder(club.pk, upload)
    importing.delete_old_uploads()
    assert ([file.read_bytes() for file in folder.iterdir()], bytes(club.uploads.get().content)) == ([FILE], b"")
    with django_capture_on_commit_callbacks(execute=True):
        if end == "imported":
            assert confirm(club, upload).created == 1
        elif end == "expired":
            with time_machine.travel(timezone.now() + timedelta(hours=13)):
                importing.delete_old_uploads()
        else:
            club.delete()
    assert not folder.exists()


def test_an_upload_whose_file_is_gone_has_expired(club):
    upload, _summary = importing.preview_file(club, FILE, "parties.csv")
    discard(importing.STORE.folder(club.pk, upload))
    with pytest.raises(Refusal, match="expiré"):
        confirm(club, upload)


def test_an_upload_that_holds_its_own_bytes_is_imported(club):
    assert confirm(club, club.uploads.create(name="parties.csv", content=zlib.compress(FILE)).pk).created == 1
