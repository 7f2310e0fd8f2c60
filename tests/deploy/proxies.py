"""`python -m tests.deploy.proxies` uses the site over HTTPS, through Caddy and nginx as `deploy/` sets them up."""

import json
import os
import re
import socket
import ssl
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlencode

import trustme

from tests.access.page_forms import forms_in
from tests.api_players import ApiTable, accepted
from tests.server import RealServer, free_port

DEPLOY = Path(__file__).parents[2] / "deploy"
LONGEST_WAIT = 25
CADDY_OPTIONS = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    skip_install_trust
}
"""


@contextmanager
def running(command, port, folder, **environment):
    with (folder / "proxy.log").open("ab") as log:
        process = subprocess.Popen(command, env=os.environ | environment, cwd=folder, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 60
        while not shakes_hands(port):
            assert process.poll() is None and time.monotonic() < deadline, (folder / "proxy.log").read_text()
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        process.wait()


def shakes_hands(port):
    """Whatever the certificate: Caddy is still making its own."""
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        with socket.create_connection(("127.0.0.1", port), 5) as plain:
            context.wrap_socket(plain, server_hostname="localhost").close()
    except OSError:
        return False
    return True


@contextmanager
def caddy(folder, port, site):
    """Yields the certificate to trust."""
    (folder / "Caddyfile").write_text(CADDY_OPTIONS + (DEPLOY / "Caddyfile").read_text())
    variables = {"TABLEE_URL": f"https://localhost:{port}", "TABLEE_UPSTREAM": f"127.0.0.1:{site.port}"}
    with running(["caddy", "run"], port, folder, XDG_DATA_HOME=str(folder), XDG_CONFIG_HOME=str(folder), **variables):
        yield folder / "caddy/pki/authorities/local/root.crt"


@contextmanager
def nginx(folder, port, site, mistakes=None):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    changes = {
        r"/etc/letsencrypt/\S+\.pem": str(folder / "site.pem"),
        "127.0.0.1:8000": f"127.0.0.1:{site.port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "jeux.example.org": "localhost",
    }
    servers = (DEPLOY / "nginx.conf").read_text()
    for pattern, replacement in (changes | (mistakes or {})).items():
        servers, count = re.subn(pattern, replacement, servers)
        assert count, pattern
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    places = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    whole = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {places}\n{servers} }}"
    (folder / "nginx.conf").write_text(whole)
    with running(["/usr/sbin/nginx", "-e", "stderr", "-c", str(folder / "nginx.conf")], port, folder):
        yield folder / "authority.pem"


def browser(*certificates):
    context = ssl.create_default_context(cadata="".join(path.read_text() for path in certificates))
    handlers = urllib.request.HTTPSHandler(context=context), urllib.request.HTTPCookieProcessor()
    return urllib.request.build_opener(urllib.request.ProxyHandler({}), *handlers)


def ask(url, data=None, headers=None, *, opener=None):
    request = urllib.request.Request(url, data, headers or {})
    try:
        answer = opener.open(request, timeout=60) if opener else urllib.request.urlopen(request, timeout=60)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    with answer:
        return answer.status, answer.headers, answer.read().decode()


def wait_for_news(table):
    headers = {"Authorization": f"Bearer {table.tokens[0]}"}
    headers["If-None-Match"] = ask(table.url, headers=headers)[1]["ETag"]
    start = time.monotonic()
    return ask(f"{table.url}?wait={LONGEST_WAIT}", headers=headers)[0], time.monotonic() - start


def use(url, site, certificate):
    quiet, lobby = (ApiTable.open(url, start=False) for _table in range(2))
    with ThreadPoolExecutor() as pool:
        silence, news = pool.submit(wait_for_news, quiet), pool.submit(wait_for_news, lobby)
        open_a_table_by_its_form(url, browser(certificate))
        time.sleep(2)
        assert not news.done(), news.result()
        accepted(f"{lobby.url}seats/", {"name": "Mamie"})
        assert news.result()[0] == 200 and news.result()[1] < LONGEST_WAIT - 1, news.result()
        winners = ApiTable.open(url, "reterra", players=2).finish()["winners"]
        assert winners
        assert examined(site, certificate)["level"] == "fine"
        assert silence.result()[0] == 304 and silence.result()[1] > LONGEST_WAIT - 1, silence.result()
    return winners


def open_a_table_by_its_form(url, opener):
    """With a file heavier than nginx takes by default."""
    form = f"{url}/nouvelle-table/demots/"
    fields = next(one.values for one in forms_in(ask(form, opener=opener)[2], form) if "name" in one.names)
    status, _headers, page = ask(
        form, urlencode(fields | {"name": "Zoé"}, True).encode(), {"Origin": url}, opener=opener
    )
    assert status == 200 and f'value="{url}/t/' in page, page
    upload = (
        b'--x\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n' + bytes(5 << 20) + b"\r\n--x--\r\n"
    )
    status, _headers, page = ask(form, upload, {"Content-Type": "multipart/form-data; boundary=x", "Origin": url})
    assert status == 403 and "Formulaire expiré" in page, page


def examined(site, certificate):
    site.environment["SSL_CERT_FILE"] = str(certificate)
    return json.loads(site.run("doctor", "--json").stdout)["proxy"]


def make_mistakes(folder, port, site):
    for forgotten in ("X-Forwarded-Proto", r"X-Forwarded-\w+"):
        with nginx(folder, port, site, {f"proxy_set_header {forgotten} .*": ""}) as certificate:
            status, _headers, page = ask(f"https://localhost:{port}/", opener=browser(certificate))
            assert status == 400 and "X-Forwarded-Proto" in page, page
    with nginx(folder, port, site, {"location / {": "location / { add_header Referrer-Policy no-referrer;"}) as trusted:
        found = examined(site, trusted)
        assert found["level"] == "fault" and "no-referrer" in found["messages"][0], found


def main(scratch, held):
    served = {}
    for proxy in (caddy, nginx):
        port, folder = free_port(), scratch / proxy.__name__
        url = f"https://localhost:{port}"
        site = held.enter_context(RealServer(folder / "site", workers=1, TABLEE_URL=url))
        if proxy is nginx:
            make_mistakes(folder, port, site)
        served[proxy.__name__] = url, site, held.enter_context(proxy(folder, port, site))
    urllib.request.install_opener(browser(*(certificate for _url, _site, certificate in served.values())))
    with ThreadPoolExecutor() as pool:
        for name, winners in zip(served, pool.map(lambda one: use(*one), served.values()), strict=True):
            print(f"Through {name}, requests waited for news, and {' and '.join(winners)} won a game.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as stack:
        main(Path(temporary), stack)
