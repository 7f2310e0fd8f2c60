import json
import os
from zipfile import ZipFile

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from cards.toolkit.refusals import Refusal
from config.backups import archive, copies
from config.backups.restoring import check_backup
from games.accounts.models import User

MANIFEST = {"format": 1, "created_at": "2026-01-01T00:00:00+00:00", "migrations": [], "tables": {}}


def sealed(path, members=None, **manifest):
    with archive.new_archive(path) as backup:
        for name, content in {
            "manifest.json": json.dumps(MANIFEST | manifest),
            "secret-key": "k",
            **(members or {}),
        }.items():
            backup.writestr(name, content)
    return path


@given(place=st.floats(0, 1, exclude_max=True), bit=st.integers(0, 7), cut=st.booleans())
def test_any_changed_bit_and_any_cut_is_noticed(tmp_path_factory, place, bit, cut):
    path = sealed(tmp_path_factory.getbasetemp() / "damaged.zip")
    assert check_backup(path).format == 1
    content = bytearray(path.read_bytes())
    index = int(place * len(content))
    content[index] ^= 1 << bit
    path.write_bytes(content[:index] if cut else content)
    with pytest.raises(Refusal, match="est abîmé"):
        check_backup(path)


@pytest.mark.parametrize("name", ["uploads/../secret-key", "uploads//elsewhere", "uploads/..\\elsewhere"])
def test_an_upload_cannot_land_outside_its_folder(tmp_path, name):
    with pytest.raises(Refusal, match="est abîmé"):
        check_backup(sealed(tmp_path / "a.zip", {name: "x"}))


@pytest.mark.parametrize("later", [{"format": 2}, {"migrations": [["games", "9999_later"]]}])
def test_a_backup_from_a_later_version_says_so(tmp_path, later):
    with pytest.raises(Refusal, match="version plus récente"):
        check_backup(sealed(tmp_path / "a.zip", **later))


def test_an_unpacked_backup_says_which_file_is_needed(tmp_path):
    with pytest.raises(Refusal, match="sans le décompresser"):
        check_backup(tmp_path)


@pytest.mark.django_db
def test_an_upgrade_that_keeps_failing_keeps_the_copy_from_before_it(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    first_try = sealed(copies.folder() / "before-upgrade-first.zip", migrations=[["games", "0001_initial"]])
    os.utime(first_try, (0, 0))
    for restart in range(4):
        last_try = copies.take_copy("before-upgrade").rename(copies.folder() / f"before-upgrade-{restart}.zip")
    assert copies.kept_copies() == [last_try, first_try]


def test_a_backup_that_fails_leaves_the_previous_one_and_no_draft(tmp_path):
    before = sealed(tmp_path / "a.zip").read_bytes()
    with pytest.raises(OSError, match="full"), archive.new_archive(tmp_path / "a.zip"):
        raise OSError("full")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_an_administrator_downloads_a_backup_and_finds_it_listed(admin_client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert reverse("backups") in admin_client.get(reverse("admin:index")).text
    download = tmp_path / "download.zip"
    download.write_bytes(admin_client.post(reverse("backups")).getvalue())
    assert check_backup(download).tables["accounts_user"]["rows"] == 1
    assert any(name.startswith("uploads/pictures/") for name in ZipFile(download).namelist())
    (listed,) = admin_client.get(reverse("backups")).context["copies"]
    assert admin_client.get(reverse("kept_backup", args=[listed["name"]])).getvalue() == download.read_bytes()


@pytest.mark.django_db
def test_an_editor_gets_no_backup(client):
    client.force_login(User.objects.create_user("editrice", is_staff=True))
    assert client.post(reverse("backups")).status_code == 403
    assert client.get(reverse("kept_backup", args=["daily.zip"])).status_code == 403
