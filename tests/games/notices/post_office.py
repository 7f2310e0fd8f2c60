"""A mail server and a push service on loopback, which keep what they receive."""

import email
import email.policy
import json
import os
import re
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from games.notices import delivering, planning
from tests.server import free_port


def run_chores():
    planning.plan_notices()
    delivering.deliver_mail()
    delivering.deliver_pushes()


def links_in(message):
    return re.findall(r"https?://\S+", message.get_content())


def path_in(message, number=0):
    return urlsplit(links_in(message)[number]).path


class MailServer:
    def __init__(self):
        self.port, self.inbox, self.answer = free_port(), [], "250 OK"
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")

    def __enter__(self):
        self.controller.start()
        return self

    def __exit__(self, *error):
        self.controller.stop()

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("250"):
            self.inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return self.answer

    def collect(self):
        """What has arrived since last time."""
        arrived, self.inbox = self.inbox, []
        return arrived


class BrowserKeys:
    def __init__(self):
        self.private, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        halves = {"p256dh": point, "auth": self.secret}
        self.fields = {name: urlsafe_b64encode(value).decode().rstrip("=") for name, value in halves.items()}

    def decrypt(self, body):
        return json.loads(http_ece.decrypt(body, private_key=self.private, auth_secret=self.secret))


class Push(NamedTuple):
    path: str
    headers: object
    body: bytes


class PushService(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), PushHandler)
        self.url, self.received, self.status = f"http://127.0.0.1:{self.server_port}", [], 201
        self.pattern = re.compile(re.escape(self.url) + r"/\w+")

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class PushHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append(Push(self.path, self.headers, body))
        self.send_response(self.server.status)
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *line):
        pass
