"""The code's paths for Windows and macOS, run on this system."""

import ast
import os
import re
import resource
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from cards.toolkit import files
from config.backups.views import restore_command
from config.site import environment
from tests.api_players import ApiTable, accepted
from tests.deploy.proxies import LONGEST_WAIT, wait_for_news
from tests.installed_site import fetch

ROOT = Path(__file__).parents[2]
AS_ON_WINDOWS = {
    "PYTHONPATH": str(Path(__file__).with_name("as_on_windows")),
    "PYTHONWARNDEFAULTENCODING": "1",
    "PYTHONIOENCODING": "cp850",
    # Django cannot set the process's time zone there.
    "TZ": "Pacific/Auckland",
}


@pytest.mark.sqlite
def test_a_site_works_with_no_fork_flock_or_uvloop(new_site, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    site = new_site("Dossier de Zoé", workers=1, DATABASE_URL="", BROWSER=str(browser), **AS_ON_WINDOWS)
    site.serve_options = ["--open"]
    with site, ThreadPoolExecutor() as pool:
        lobby = ApiTable.open(site.url, start=False)
        news = pool.submit(wait_for_news, lobby)
        assert fetch(f"{site.url}/atelier/imprimer/plateau-1.pdf").startswith(b"%PDF")
        assert not news.done()
        accepted(f"{lobby.url}seats/", {"name": "Mamie"})
        assert news.result()[0] == 200 and news.result()[1] < LONGEST_WAIT
        tables = [ApiTable.open(site.url) for _table in range(3)]
        list(pool.map(lambda table: table.play_until(lambda state: state["phase"] == "vote"), tables))
        saved = site.run("backup", str(tmp_path / "copie d’été.zip"))
        assert "copie d’été.zip" in saved.stdout, saved.stderr
        workers = psutil.Process(site.process.pid).children()
        assert any("multiprocessing.spawn" in " ".join(worker.cmdline()) for worker in workers)
        assert not any("uvloop" in part.path for worker in workers for part in worker.memory_maps())
        os.killpg(site.process.pid, signal.SIGINT)
        assert site.process.wait(30) == 0
    assert not (site.data / "tablee.sqlite3-queue").exists()
    assert "Traceback" not in site.log.read_text()
    assert opened.read_text().startswith(f"{site.url}/compte/premier-administrateur/")


def habits_of_posix(source):
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name, given = getattr(call.func, "attr", ""), len(call.args) + len(call.keywords)
        text = ast.unparse(call)
        lacks_an_argument = (name, given) in {("read_text", 0), ("write_text", 1), ("fromtimestamp", 1)}
        takes_the_systems_zone = re.fullmatch(r"(date\.today|datetime\.now|.*\.astimezone)\(\)", text)
        fails_on_windows = name == "NamedTemporaryFile" or (name == "strftime" and "%-" in text)
        if lacks_an_argument or takes_the_systems_zone or fails_on_windows:
            yield text


def test_no_code_counts_on_the_systems_encoding_or_time_zone():
    sources = [path for package in ("config", "cards", "scoring", "games") for path in (ROOT / package).rglob("*.py")]
    words = re.compile(r"_text\(|today\(|datetime\.now|astimezone|fromtimestamp|NamedTemporaryFile|strftime")
    suspects = {path: source for path in sources if words.search(source := path.read_text("utf-8"))}
    assert [f"{path}: {call}" for path, source in suspects.items() for call in habits_of_posix(source)] == []
    assert len([*habits_of_posix("p.read_text(); p.read_text('utf-8'); date.today(); d.strftime('%-d')")]) == 3


def test_every_file_name_is_one_that_windows_and_macos_can_hold():
    folders = ("config", "cards", "scoring", "games", "templates", "deploy")
    paths = [path.relative_to(ROOT).as_posix().lower() for folder in folders for path in (ROOT / folder).rglob("*")]
    assert len(set(paths)) == len(paths)
    assert [path for path in paths if re.search(r'[<>:"|?*\\]|/(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)', path)] == []


def test_on_windows_a_file_is_replaced_once_its_reader_has_closed_it(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def replace_unless_open(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", replace_unless_open)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    files.write_whole(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_on_windows_the_restore_command_is_powershells(settings, monkeypatch):
    settings.DATA_DIR = r"C:\Users\Jeanne d'Arc\tablee"
    monkeypatch.setattr(sys, "platform", "win32")
    assert restore_command().startswith(r"$env:TABLEE_DATA='C:\Users\Jeanne d''Arc\tablee'; & '")


def test_macos_gives_as_many_open_files_as_it_will(monkeypatch):
    granted = []

    def set_limit(kind, limits):
        if limits[0] > 10_240:
            raise ValueError
        granted.append(limits[0])

    monkeypatch.setattr(resource, "getrlimit", lambda kind: (256, sys.maxsize))
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    environment.allow_open_files(16_384)
    assert granted == [10_240]
