import io
import json
import os
import re
import shutil
import ssl
import time
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.management import call_command
from django.urls import reverse

from cards.toolkit import site_settings
from cards.toolkit.refusals import Refusal
from config.backups import copies
from config.doctor import network
from config.doctor.checks import run_checks
from config.serving import start
from config.site import environment
from config.site.proxies import Forwarding
from tests.games.notices.post_office import MailServer
from tests.server import free_port

# The mock does not know that its own port is TLS from the start.
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH")
PASSWORD = "sésame, ouvre-toi"
FORM = {"name": "Tablée", "smtp_security": "starttls"}


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR, settings.EMAIL_BACKEND = tmp_path, "config.site.mail.EmailBackend"


@pytest.fixture
def mail_server(tmp_path, monkeypatch):
    """With a certificate that the site trusts, and a password."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    @contextmanager
    def serve(security, password=PASSWORD):
        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=(given.login, given.password) == (b"club", password.encode()), handled=False)

        server = MailServer()
        tls = {"ssl_context": context, "auth_require_tls": False} if security == "tls" else {"tls_context": context}
        place = {"hostname": "127.0.0.1", "port": server.port, "server_hostname": "localhost"}
        server.controller = Controller(server, **place, **tls, authenticator=check, auth_required=True)
        server.fields = FORM | {"smtp_host": "127.0.0.1", "smtp_port": server.port, "smtp_security": security}
        server.fields |= {"smtp_user": "club", "smtp_password": password, "smtp_from": "club@troupe.example"}
        with server:
            yield server

    return serve


def save(admin_client, fields):
    return admin_client.post(reverse("site_settings"), fields)


def send_test(admin_client):
    return admin_client.post(reverse("site_status"), {"recipient": "zoe@troupe.example"}, follow=True).text


def found(key, request=None):
    check = next(check for check in run_checks(request) if check.key == key)
    return check.level.key, " ".join(finding.message for finding in check.findings)


@pytest.mark.parametrize("password", [PASSWORD, "plain-ascii"])
@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_mail_set_in_the_admin_goes_over_tls_with_a_password(admin_client, mail_server, security, password):
    with mail_server(security, password) as server:
        assert save(admin_client, server.fields | {"name": "L’Encrier, club"}).status_code == 302
        assert "a accepté un message pour zoe@troupe.example" in send_test(admin_client)
        call_command("sendtestemail", "noe@troupe.example")
    assert [(mail["From"], mail["To"]) for mail in server.inbox] == [
        ('"L’Encrier, club" <club@troupe.example>', "zoe@troupe.example"),
        ("club@troupe.example", "noe@troupe.example"),
    ]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"smtp_password": "faux"}, "refuse l’identifiant ou le mot de passe"),
        ({"smtp_password": "erroné"}, "refuse l’identifiant ou le mot de passe"),
        ({"smtp_user": "", "smtp_password": ""}, "exige un chiffrement, ou un identifiant"),
        ({"smtp_security": "tls"}, "Le chiffrement choisi"),
        ({"smtp_host": "localhost"}, "Le certificat de localhost est refusé"),
        ({"smtp_port": free_port}, "ne répond pas sur le port"),
    ],
)
def test_a_test_message_that_fails_says_why(admin_client, mail_server, mistake, cause):
    with mail_server("starttls") as server:
        save(admin_client, server.fields | {name: one() if callable(one) else one for name, one in mistake.items()})
        page = send_test(admin_client)
    assert (cause in page, "a accepté" in page, server.inbox) == (True, False, [])


def test_the_password_is_kept_never_shown_and_never_follows_to_another_server(admin_client):
    fields = FORM | {"smtp_host": "smtp.troupe.example", "smtp_user": "club"}
    save(admin_client, fields | {"smtp_password": PASSWORD})
    pages = [admin_client.get(reverse(name)) for name in ("site_settings", "site_status")]
    pages.append(save(admin_client, fields | {"name": "", "smtp_password": PASSWORD}))
    assert [PASSWORD in page.text for page in pages] == [False] * 3
    assert save(admin_client, fields | {"name": "Autre"}).status_code == 302
    assert "retapez le mot de passe" in save(admin_client, fields | {"smtp_host": "autre.example"}).text
    assert (site_settings.current().smtp_password, site_settings.path().stat().st_mode & 0o077) == (PASSWORD, 0)
    save(admin_client, FORM)
    assert PASSWORD not in site_settings.path().read_text("utf-8")


@pytest.mark.parametrize(
    "wrong",
    [
        {"address": "nas.local/jeux"},
        {"smtp_host": "smtp.troupe.example:587"},
        {"smtp_from": "le club"},
        {"smtp_port": "70000"},
        {"smtp_password": "seul"},
    ],
)
def test_a_wrong_value_is_refused_at_its_field(admin_client, wrong):
    answer = save(admin_client, FORM | {"name": "Autre"} | wrong)
    assert (set(answer.context["form"].errors), site_settings.current().name) == (set(wrong), "Tablée")


def test_the_name_and_the_operator_show_as_text(admin_client, client):
    save(admin_client, FORM | {"name": "Jeux & <Cie>", "operator": "L’amicale <b>", "contact": "a@troupe.example"})
    page = client.get(reverse("privacy")).text
    assert all(
        words in page for words in ("· Jeux &amp; &lt;Cie&gt;</title>", "L’amicale &lt;b&gt;", "a@troupe.example")
    )
    assert client.get(reverse("notices:manifest")).json()["name"] == "Jeux & <Cie>"


def test_the_environment_wins(admin_client, settings, monkeypatch):
    save(admin_client, FORM | {"name": "Admin", "smtp_host": "a.example", "smtp_user": "a", "smtp_password": PASSWORD})
    monkeypatch.setenv("TABLEE_SITE_NAME", "Serveur")
    settings.SITE_SETTINGS, settings.EMAIL_HOST = environment.site_settings(), "b.example"
    assert "Fixé sur le serveur, par TABLEE_SITE_NAME" in admin_client.get(reverse("site_settings")).text
    assert save(admin_client, {"name": "Encore", "operator": "Zoé", "smtp_host": "c.example"}).status_code == 302
    site = site_settings.current()
    assert (site.name, site.operator, site.smtp_host, site.smtp_password) == ("Serveur", "Zoé", "b.example", "")
    assert (site_settings.stored().name, site_settings.stored().smtp_password) == ("Admin", PASSWORD)


def test_two_administrators_keep_each_others_changes(admin_client):
    page = admin_client.get(reverse("site_settings")).text
    state = re.search(r'name="started_from" value="([^"]+)"', page)[1].replace("&quot;", '"')
    site_settings.save({"operator": "Noé"})
    save(admin_client, FORM | {"name": "Autre", "started_from": state})
    assert (site_settings.current().name, site_settings.current().operator) == ("Autre", "Noé")


@pytest.mark.parametrize(
    ("started", "host", "level", "words"),
    [
        (start.Start("", "", True, False), "localhost", "warning", "n’écoute que sur cet ordinateur"),
        (start.Start("", "", False, False), "localhost", "warning", "ne connaît pas son adresse"),
        (start.Start("", "", False, False), "nas.local", "fine", "http://nas.local."),
        (start.Start("", "http://192.168.1.9:8000", False, True), "localhost", "fine", "http://192.168.1.9:8000."),
        (start.Start("", "http://10.0.0.4:8000", False, True), "localhost", "fault", "n’est plus à l’adresse"),
    ],
)
def test_the_address_for_phones(admin_client, settings, monkeypatch, started, host, level, words):
    monkeypatch.setattr(environment, "network_addresses", lambda: ["192.168.1.9"])
    start.remember(started)
    settings.NETWORK_URL = started.network_url
    address = admin_client.get(reverse("site_status"), headers={"Host": host}).context["checks"][0]
    assert (address.level.key, words in address.findings[0].message) == (level, True)
    home = admin_client.get(reverse("admin:index"), headers={"Host": host}).text
    assert ("Adresse pour les téléphones" in home) == (level != "fine")


@pytest.mark.parametrize(
    ("url", "seen", "level", "words"),
    [
        ("", ("nas.local", "", 0), "fine", "sans proxy"),
        ("", ("nas.local", "https", 1), "fault", "TABLEE_URL"),
        ("", ("nas.local", "http", 1), "warning", "TABLEE_PROXIES"),
        ("https://jeux.example.org", ("jeux.example.org", "https", 1), "fine", "transmet"),
        ("https://jeux.example.org", ("jeux.example.org", "", 1), "fault", "X-Forwarded-Proto"),
        ("https://jeux.example.org", ("jeux.example.org", "https", 0), "warning", "X-Forwarded-For"),
        ("https://jeux.example.org", ("127.0.0.1:8000", "https", 1), "warning", "Host"),
    ],
)
def test_the_proxy(settings, url, seen, level, words):
    settings.SITE_URL, settings.PROXIES = url, int(bool(url))
    [finding] = network.check_proxy(Forwarding("", *seen))
    assert (finding.level.key, words in finding.message) == (level, True)


def test_backups_that_are_missing_old_or_damaged_and_a_clock_that_went_back(db, rf):
    assert found("backups")[0] == "warning"
    (copy := copies.new_path("daily")).write_bytes(b"Cut short.")
    assert (found("backups", rf.get("/"))[0], found("backups")[0], found("clock")[0]) == ("fine", "fault", "fine")
    os.utime(copy, (0, time.time() - 3 * copies.DAY))
    assert found("backups", rf.get("/"))[0] == "warning"
    os.utime(copy, (0, time.time() + copies.DAY))
    assert found("clock")[0] == "fault"


@pytest.mark.parametrize(("megabytes", "level"), [(5000, "fine"), (500, "warning"), (50, "fault")])
def test_the_disk(db, monkeypatch, megabytes, level):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=megabytes << 20))
    assert found("disk")[0] == level


def test_the_command_signs_in_sends_a_message_and_fails_on_a_fault(db, mail_server):
    said = io.StringIO()
    with mail_server("tls") as server:
        site_settings.save(server.fields)
        call_command("doctor", "--mail", "zoe@troupe.example", stdout=said)
        site_settings.save({"smtp_password": "faux"})
        with pytest.raises(Refusal, match="E-mail"):
            call_command("doctor", stdout=said)
    assert (len(server.inbox), "n’est pas en marche" in said.getvalue()) == (1, True)


def test_workers_chores_and_a_restored_site_all_see_the_settings(new_site, settings):
    with MailServer() as smtp, new_site() as site:
        settings.DATA_DIR, visitor = site.data, build_opener(HTTPCookieProcessor())
        assert "L’Encrier" not in visitor.open(site.url).read().decode()
        mail = {"smtp_host": "127.0.0.1", "smtp_port": smtp.port, "smtp_security": "none"}
        site_settings.save(mail | {"name": "L’Encrier"})
        pages = [visitor.open(f"{site.url}/avis/").read().decode() for _connection in range(8)]
        assert all("L’Encrier</title>" in page for page in pages)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', pages[-1])[1]
        fields = {"csrfmiddlewaretoken": token, "address": "zoe@troupe.example"}
        visitor.open(site.url + reverse("notices:by_mail"), urlencode(fields).encode())
        deadline = time.monotonic() + 60
        while not smtp.inbox and time.monotonic() < deadline:
            time.sleep(0.05)
        assert smtp.inbox[0].get_content().strip().endswith("L’Encrier")
        told = json.loads(site.run("doctor", "--json").stdout)
        assert (told["proxy"]["level"], told["address"]["level"]) == ("fine", "warning")
        assert site.run("backup", backup := str(site.data / "copy.zip")).returncode == 0
    site_settings.path().unlink()
    assert site.run("restore", "--force", backup).returncode == 0
    assert site_settings.current().name == "L’Encrier"
