import html
import re
import socket
import subprocess
from types import SimpleNamespace

import psutil
import pytest
from django.urls import reverse

from cards.toolkit.links import shareable_url
from cards.toolkit.refusals import Refusal
from config import cli
from config.management.commands import serve
from config.site import environment
from tests.server import site_environment


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """A checkout's data folder and the user's, with no setting to choose between them."""
    own, users = tmp_path / "checkout" / "data", tmp_path / "home" / "tablee"
    for folder in (own, users):
        folder.mkdir(parents=True)
    for name in ("manage.py", "Makefile"):
        (own.parent / name).touch()
    monkeypatch.setattr(environment, "CHECKOUT", own.parent)
    monkeypatch.setenv("XDG_DATA_HOME", str(users.parent))
    monkeypatch.delenv("TABLEE_DATA")
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return {"own": own, "users": users}


@pytest.mark.parametrize(
    ("sites", "chosen"), [([], "own"), (["own"], "own"), (["users"], "users"), (["own", "users"], "own")]
)
def test_a_checkout_uses_its_own_data_and_names_every_site(folders, settings, capsys, sites, chosen):
    for site in sites:
        (folders[site] / "tablee.sqlite3").touch()
    settings.DATA_DIR = environment.data_folder()
    assert folders[chosen] == settings.DATA_DIR
    cli.name_the_folder()
    said = capsys.readouterr()
    assert said.out == ""
    assert {name for name, folder in folders.items() if str(folder) in said.err} == {chosen, *sites}


def test_an_installed_site_uses_the_users_folder(folders):
    (environment.CHECKOUT / "manage.py").unlink()
    assert environment.data_folder() == folders["users"]


def test_the_backup_pages_command_restores_this_site_from_any_folder(admin_client, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "mon club"
    settings.DATA_DIR.mkdir()
    command = html.unescape(re.search("<code>(.*)</code>", admin_client.get(reverse("backups")).text)[1])
    (tmp_path / "tablee.zip").symlink_to(environment.CHECKOUT / "tests" / "stored_site" / "1.0.0.zip")
    shell = site_environment(tmp_path / "elsewhere", DATABASE_URL="") | {"PATH": "/nowhere"}
    result = subprocess.run(command, shell=True, cwd=tmp_path, env=shell, capture_output=True, encoding="utf-8")
    assert (result.returncode, str(settings.DATA_DIR) in result.stdout) == (0, True), result.stderr
    assert (settings.DATA_DIR / "tablee.sqlite3").exists()


def test_the_wifi_comes_before_containers_vpns_and_unplugged_cables(monkeypatch):
    own = {"lo": "127.0.0.1", "eth0": "10.0.0.4", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "192.168.1.9"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in own.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in own})
    assert environment.network_addresses() == ["192.168.1.9", "172.17.0.1", "10.8.0.2", "10.0.0.4"]


@pytest.mark.parametrize(
    ("host", "shared"),
    [(host, "192.168.1.9") for host in ("localhost", "127.0.0.1", "0.0.0.0", "[::1]", "portable")]
    + [("jeux.lan", "jeux.lan")],
)
def test_a_link_names_an_address_that_phones_can_open(rf, settings, monkeypatch, host, shared):
    monkeypatch.setattr(socket, "gethostname", lambda: "Portable")
    settings.NETWORK_URL, settings.ALLOWED_HOSTS = "http://192.168.1.9:8000", [host]
    assert shareable_url(rf.get("/", HTTP_HOST=f"{host}:8000"), "/t/") == f"http://{shared}:8000/t/"


@pytest.mark.parametrize("zone", ["Paris", "Europe", "../UTC"])
def test_an_unknown_time_zone_is_named(monkeypatch, zone):
    monkeypatch.setenv("TABLEE_TIME_ZONE", zone)
    with pytest.raises(Refusal, match="TABLEE_TIME_ZONE"):
        environment.time_zone()


@pytest.mark.parametrize(("in_container", "offered"), [(False, ["http://172.17.0.2:8000"]), (True, [])])
def test_a_container_keeps_its_own_address_out_of_links(settings, monkeypatch, in_container, offered):
    monkeypatch.setattr(environment, "network_addresses", lambda: ["172.17.0.2"])
    settings.IN_CONTAINER = in_container
    assert serve.Command().network_urls("0.0.0.0", 8000) == offered
