import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.config.backups import back_up, tables_in
from tests.server import RealServer

STORED = sorted((Path(__file__).parent.parent / "stored_site").glob("*.zip"))[-1]
ADD_USER = "from games.accounts.models import User; User.objects.create(username='nouvelle')"
LATER_MIGRATION = """
from django.db import migrations, models

def add_a_row(apps, schema_editor):
    apps.get_model("sessions", "Session").objects.create(session_key="later", expire_date="2100-01-01T00:00Z")

class Migration(migrations.Migration):
    dependencies = [("sessions", "0001_initial")]
    operations = [
        migrations.RunPython(add_a_row),
        migrations.AddField("session", "new", models.IntegerField(null=True)),
    ]
"""


def succeed(site, *words):
    result = site.run(*map(str, words))
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(site, *words):
    result = site.run(*map(str, words))
    assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
    return result.stderr


def files_in(path):
    with ZipFile(path) as backup:
        return {name: backup.read(name) for name in backup.namelist() if name.startswith(("uploads/", "secret"))}


def users_in(path):
    return {user["username"] for user in tables_in(path)["accounts_user"]}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The stored site, brought up to this version on SQLite."""
    site = RealServer(tmp_path_factory.mktemp("original"), DATABASE_URL="")
    succeed(site, "restore", STORED)
    return site, back_up(site)


@pytest.fixture
def sqlite_site(original, new_site, tmp_path):
    shutil.copytree(original[0].data, tmp_path / "site")
    return new_site(DATABASE_URL="")


def test_a_site_moves_whole_and_its_data_is_replaced_only_when_asked(original, new_site):
    """In a run on PostgreSQL, this is the move from SQLite."""
    site, backup = new_site(), original[1]
    back_up(site, "only-starter-content.zip")
    succeed(site, "restore", backup)
    assert tables_in(back_up(site)) == tables_in(backup)
    assert files_in(site.data / "copy.zip") == files_in(backup)

    succeed(site, "shell", "-c", ADD_USER)
    assert "--force" in refusal(site, "restore", backup)
    assert "before-restore" in succeed(site, "restore", "--force", backup)
    (replaced,) = site.data.glob("backups/before-restore-*.zip")
    assert (users_in(replaced), users_in(back_up(site))) == ({"exemple", "nouvelle"}, {"exemple"})


@pytest.mark.sqlite
def test_a_damaged_file_changes_nothing(original, sqlite_site, tmp_path):
    (cut := tmp_path / "cut.zip").write_bytes(original[1].read_bytes()[:-100])
    before = (sqlite_site.data / "tablee.sqlite3").read_bytes()
    assert "est abîmé" in refusal(sqlite_site, "restore", "--force", cut)
    assert (sqlite_site.data / "tablee.sqlite3").read_bytes() == before


@pytest.mark.sqlite
def test_a_corrupt_database_is_named_and_can_be_restored_over(original, sqlite_site):
    (sqlite_site.data / "tablee.sqlite3").write_bytes(b"ratures" * 1000)
    assert "tablee restore --force" in refusal(sqlite_site, "backup", sqlite_site.data / "new.zip")
    (sqlite_site.data / "uploads" / "newer.jpg").write_bytes(b"photo")
    said = succeed(sqlite_site, "restore", "--force", original[1])
    assert tables_in(back_up(sqlite_site)) == tables_in(original[1])
    assert files_in(sqlite_site.data / "copy.zip") == files_in(original[1])
    (photo,) = sqlite_site.data.glob("backups/*.uploads/newer.jpg")
    assert photo.read_bytes() == b"photo" and str(photo.parent) in said
    assert [path.read_bytes()[:7] for path in sqlite_site.data.glob("backups/*.sqlite3")] == [b"ratures"]


def test_a_running_site_is_not_restored_over(real_server):
    assert "Le site est en marche" in refusal(real_server, "restore", "--force", STORED)


@pytest.mark.sqlite
def test_a_backup_never_overwrites_the_site_itself(sqlite_site):
    assert "fait partie du site" in refusal(sqlite_site, "backup", sqlite_site.data / "tablee.sqlite3")


@pytest.mark.sqlite
def test_a_dash_is_not_taken_for_a_files_name(sqlite_site):
    assert "pas un fichier" in refusal(sqlite_site, "backup", "-")


@pytest.fixture
def later_version(tmp_path):
    """The environment of a release that has one more migration."""
    (package := tmp_path / "later" / "later_sessions").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "0001_initial.py").write_text(
        "from importlib import import_module\n"
        "Migration = import_module('django.contrib.sessions.migrations.0001_initial').Migration"
    )
    (package / "0002_later.py").write_text(LATER_MIGRATION)
    settings = "from config.settings import *\nMIGRATION_MODULES = {'sessions': 'later_sessions'}"
    (package.parent / "later_settings.py").write_text(settings)
    return {"PYTHONPATH": str(package.parent), "DJANGO_SETTINGS_MODULE": "later_settings"}


@pytest.mark.sqlite
def test_an_upgrade_backs_up_first_and_cannot_be_opened_by_the_older_version(original, sqlite_site, later_version):
    upgraded = RealServer(sqlite_site.data, DATABASE_URL="", **later_version)
    assert tables_in(back_up(upgraded))["django_session"][0]["new"] is None
    (before,) = sqlite_site.data.glob("backups/before-upgrade-*.zip")
    assert tables_in(before) == tables_in(original[1])
    assert "version plus récente" in refusal(sqlite_site, "shell", "-c", "pass")
    succeed(sqlite_site, "restore", "--force", before)


def test_an_older_backup_restores_in_a_later_version(original, new_site, later_version):
    site = new_site(**later_version)
    succeed(site, "restore", original[1])
    restored = tables_in(back_up(site))
    assert [(row["session_key"], row["new"]) for row in restored["django_session"]] == [("later", None)]
    assert restored["demots_text"] == tables_in(original[1])["demots_text"]
