import runpy
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    """`launch.py` on a source of one file. `.ci/run launcher` runs the real pip and the real server."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("PYTHONUTF8", "0")
    names = runpy.run_path(str(DEPLOY / "launch.py"))["main"].__globals__
    seen = SimpleNamespace(names=names, source=tmp_path / "pyproject.toml", steps=[], served=[], pip_status=0)
    seen.source.write_text("one")
    names["PROGRAM"].mkdir()

    def call(step, cwd):
        seen.steps.append(step[2])
        return seen.pip_status if step[2] == "pip" else 0

    names.update(SOURCE=tmp_path, subprocess=SimpleNamespace(call=call), serve=lambda words: seen.served.append(words))
    return seen


def test_it_installs_once_and_again_when_the_source_changes(launcher):
    for content in ("one", "one", "two"):
        launcher.source.write_text(content)
        launcher.names["main"]([])
    assert (launcher.steps, len(launcher.served)) == (["venv", "pip"] * 2, 3)


def test_a_failed_installation_is_explained_and_tried_again(launcher, capsys):
    launcher.pip_status = 1
    assert [launcher.names["main"]([]) for _click in range(2)] == [1, 1]
    assert (launcher.steps.count("pip"), launcher.served) == (2, [])
    assert "Il faut Internet" in capsys.readouterr().out


def test_it_steps_over_a_busy_port(launcher):
    with socket.create_server(("127.0.0.1", 0)) as other_app:
        launcher.names["PORTS"] = [other_app.getsockname()[1], 0]
        assert launcher.names["free_port"]("127.0.0.1") == 0


def test_a_second_double_click_only_opens_the_browser(launcher, real_server):
    opened = []
    launcher.names["webbrowser"] = SimpleNamespace(open=opened.append)
    (launcher.names["PROGRAM"] / "port").write_text(str(real_server.port))
    assert launcher.names["main"]([]) == 0
    assert (opened, launcher.steps, launcher.served) == ([f"http://localhost:{real_server.port}/"], [], [])


def test_the_macos_launcher_finds_python_and_its_folder_from_anywhere(tmp_path):
    folder = tmp_path / "Téléchargements de Zoé"
    folder.mkdir()
    (folder / "Tablee.command").symlink_to(DEPLOY / "Tablee-macOS.command")
    (folder / "launch.py").write_text("import sys; print(sys.argv[1:])")
    (tmp_path / "python3.13").symlink_to(Path(sys.executable).resolve())
    shell = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    assert subprocess.check_output([folder / "Tablee.command", "a b"], env=shell, cwd="/") == b"['a b']\n"


def test_the_windows_launcher_has_the_line_endings_that_cmd_needs():
    content = (DEPLOY / "Tablee-Windows.bat").read_bytes()
    assert content.count(b"\n") == content.count(b"\r\n") > 0
    assert content.partition(b"chcp 65001")[0].isascii()
