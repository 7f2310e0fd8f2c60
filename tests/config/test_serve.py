import http.client
import json
import os
import re
import signal
import socket
import subprocess
import urllib.request
from contextlib import ExitStack, closing
from urllib.parse import urljoin

import psutil
import pytest

from tests.api_players import ApiTable, accepted
from tests.server import RealServer

PUBLIC = "https://jeux.example.org"


def connection_to(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20))


def refused(result, reason):
    return result.returncode == 1 and reason in result.stderr and "Traceback" not in result.stderr


def test_the_server_prints_its_address_and_serves_fingerprinted_styles(real_server):
    assert f"{real_server.url}/" in real_server.log.read_text()
    page = urllib.request.urlopen(real_server.url).read().decode()
    style = re.search(r"/static/site/tokens\.\w+\.css", page)[0]
    assert "immutable" in urllib.request.urlopen(real_server.url + style).headers["Cache-Control"]


def test_a_module_is_imported_by_the_fingerprinted_address_that_pages_load(real_server):
    static = real_server.data / "static"
    fingerprinted = json.loads((static / "staticfiles.json").read_text())["paths"]
    imported = {
        urljoin(name, address)
        for name in fingerprinted.values()
        if name.endswith(".js") and not name.startswith(("drf_spectacular", "django_htmx"))
        for address in re.findall(r"""(?:from|import)[ (]["'](\.[^"']+)""", (static / name).read_text("utf-8"))
    }
    assert fingerprinted["games/clock.js"] in imported
    assert imported <= set(fingerprinted.values())


def test_plain_http_works_by_default(real_server):
    headers = urllib.request.urlopen(f"{real_server.url}/compte/connexion/").headers
    assert "Secure" not in headers["Set-Cookie"]
    assert "Strict-Transport-Security" not in headers


def test_a_busy_port_is_refused_without_a_traceback(real_server):
    assert refused(real_server.run("serve", "--port", str(real_server.port)), "Impossible d’écouter")


def test_phones_that_stall_halfway_through_a_request_hold_up_no_game(real_server):
    table = ApiTable.open(real_server.url)
    with ExitStack() as stalled:
        for path in [f"/api/v1/games/{table.code}/moves/", "/compte/connexion/"] * 20:
            phone = stalled.enter_context(socket.create_connection(("127.0.0.1", real_server.port)))
            phone.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 500\r\n\r\n{{".encode())
        with connection_to(real_server) as visitor:
            for path in ("/healthz", "/"):
                visitor.request("GET", path)
                answer = visitor.getresponse()
                assert (answer.status, bool(answer.read())) == (200, True)


def test_a_request_cut_short_is_not_acted_on(real_server):
    table = ApiTable.open(real_server.url, start=False)
    head = f"POST /api/v1/games/{table.code}/seats/ HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with socket.create_connection(("127.0.0.1", real_server.port), timeout=20) as phone:
        phone.sendall(f'{head}Content-Length: 500\r\n\r\n{{"name": "Coupé"}}'.encode())
        phone.shutdown(socket.SHUT_WR)
        assert b" 201 " not in phone.recv(4096)
    assert len(table.state()["view"]["seats"]) == 3


def test_a_body_announced_as_huge_is_refused_without_waiting_for_it(real_server):
    with connection_to(real_server) as client:
        client.request("POST", "/api/v1/games/", headers={"Content-Length": str(10**11)})
        assert client.getresponse().status == 413


@pytest.mark.parametrize(("padding", "status"), [(300_000, 201), (1_100_000, 413)])
def test_a_chunked_body_has_the_same_limit(real_server, padding, status):
    pieces = [json.dumps({"game": "demots", "name": "Zoé"}).encode(), b" " * padding]
    with connection_to(real_server) as client:
        client.request("POST", "/api/v1/games/", iter(pieces), {"Content-Type": "application/json"})
        assert client.getresponse().status == status


def test_a_text_of_4000_emoji_is_kept(real_server):
    table = ApiTable.open(real_server.url)
    seat, state = table.play_until(lambda state: any(move["type"] == "write" for move in state["moves"]))
    assert table.post(seat, state["decision"], {"type": "write", "text": "🎲" * 4000})[0] == 200
    table.play_until(lambda state: state["phase"] == "vote")
    assert "🎲" * 4000 in json.dumps(accepted(table.url, token=table.tokens[seat - 1]), ensure_ascii=False)


def test_a_public_site_passes_the_deployment_checks_and_insists_on_https(new_site):
    with new_site(TABLEE_URL=PUBLIC) as site, connection_to(site) as proxy:
        checks = site.run("check", "--deploy", "--fail-level", "WARNING")
        assert checks.returncode == 0, checks.stderr
        proxy.request("GET", "/compte/connexion/", headers={"Host": "jeux.example.org"})
        answer = proxy.getresponse()
        assert (answer.status, answer.read(), answer.headers["Location"]) == (301, b"", f"{PUBLIC}/compte/connexion/")
        proxy.request("GET", "/compte/connexion/", headers={"Host": "jeux.example.org", "X-Forwarded-Proto": "https"})
        headers = proxy.getresponse().headers
        assert "Secure" in headers["Set-Cookie"]
        assert "max-age=31536000" in headers["Strict-Transport-Security"]


def test_the_server_stops_cleanly_on_ctrl_c_and_leaves_no_worker_when_killed(new_site):
    with new_site() as site:
        workers = psutil.Process(site.process.pid).children()
        site.process.kill()
        assert [worker for worker in psutil.wait_procs(workers, 30)[1] if worker.status() != psutil.STATUS_ZOMBIE] == []
        site.log.unlink()
        site.start()
        os.killpg(site.process.pid, signal.SIGINT)
        assert site.process.wait(30) == 0
        assert site.log.read_text().strip().endswith(f"Vos données sont dans {site.data}")


def test_a_worker_that_hears_ctrl_c_before_its_parent_waits_to_be_stopped(new_site):
    with new_site() as site:
        workers = psutil.Process(site.process.pid).children()
        for worker in workers:
            worker.send_signal(signal.SIGINT)
        assert psutil.wait_procs(workers, 1)[0] == []
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(30) == 0
        assert "ERROR" not in site.log.read_text()


@pytest.mark.parametrize(
    ("name", "value"),
    [("TABLEE_URL", "jeux.example.org/club"), ("TABLEE_SMTP_PORT", "vingt"), ("DATABASE_URL", "mysql://a:SECRET@b/c")],
)
def test_a_wrong_setting_is_named(new_site, name, value):
    result = new_site(**{name: value}).run("check")
    assert refused(result, name)
    assert "SECRET" not in result.stderr


def test_commands_speak_utf8_whatever_the_locale(real_server):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    site = RealServer(real_server.data, **ascii_only)
    result = subprocess.run([*site.program, "restore", "été.zip"], env=site.environment, capture_output=True)
    assert result.stderr.decode() == "été.zip est introuvable.\n"
