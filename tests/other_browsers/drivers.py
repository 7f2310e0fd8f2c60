"""Debian's Firefox and WebKit, which Playwright cannot drive, behind the few WebDriver commands that we need."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from tests.api_players import call
from tests.server import free_port

PATIENCE = 60
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
}


class BrowserError(Exception):
    pass


def eventually(attempt, awaited):
    """The first true result. Pages change under a command, so one that fails is tried again."""
    deadline, failure = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (BrowserError, OSError) as error:
            failure = error
        time.sleep(0.1)
    raise AssertionError(f"Waited in vain for {awaited}") from failure


@contextmanager
def on_a_virtual_screen(command, folder, **environment):
    for program in ("xvfb-run", command[0]):
        assert shutil.which(program), f"{program} is not installed"
    with (folder / "browser.log").open("ab") as log:
        process = subprocess.Popen(
            ["xvfb-run", "--auto-servernum", f"--server-num={free_port()}", *command],
            env=os.environ | {"HOME": str(folder), "TMPDIR": str(folder), "NO_AT_BRIDGE": "1"} | environment,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Browser:
    def send(self, command, path, parameters):
        """Marionette names a command, where WebDriver gives it a path."""
        raise NotImplementedError

    def visit(self, url):
        self.send("Navigate", "url", {"url": url})

    def resize(self, width, height):
        self.send("SetWindowRect", "window/rect", {"width": width, "height": height})

    def run(self, script, *arguments):
        return self.send("ExecuteScript", "execute/sync", {"script": script, "args": arguments})

    def find(self, selector):
        """The first match that is drawn, if any."""
        script = "return [...document.querySelectorAll(arguments[0])].find((one) => one.getClientRects().length)"
        return (self.run(f"{script} ?? null", selector) or {}).get(ELEMENT)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def click(self, selector):
        self._act("ElementClick", "click", selector)

    def type(self, selector, text):
        self._act("ElementSendKeys", "value", selector, text=text)

    def _act(self, command, path, selector, **parameters):
        def attempt():
            if element := self.find(selector):
                self.run("arguments[0].scrollIntoView({block: 'center'})", {ELEMENT: element})
                self.send(command, f"element/{element}/{path}", {"id": element, **parameters})
            return element

        eventually(attempt, selector)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.send("TakeScreenshot", "screenshot", None)))


class WebKit(Browser):
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}/session"
        eventually(lambda: call(f"http://127.0.0.1:{port}/status"), "WebKit's driver")
        status, answer = call(self.url, {"capabilities": {}})
        assert status == 200, answer
        self.url += f"/{answer['value']['sessionId']}"

    def send(self, command, path, parameters):
        status, answer = call(f"{self.url}/{path}", parameters)
        if status != 200:
            raise BrowserError(command, answer)
        return answer["value"]


class Firefox(Browser):
    """Debian has no geckodriver, which only translates to Marionette: `LENGTH:JSON` over a socket."""

    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self.receive()
        self.send("NewSession", "", {})

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(length)))

    def send(self, command, path, parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters or {}]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _kind, _number, error, answer = self.receive()
        if error:
            raise BrowserError(command, error["message"])
        return (answer or {}).get("value")


@contextmanager
def webkit(folder):
    port = free_port()
    command = ["WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"]
    with on_a_virtual_screen(command, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1"):
        yield WebKit(port)


@contextmanager
def firefox(folder):
    port = free_port()
    preferences = QUIET_FIREFOX | {"marionette.port": port}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
    (folder / "user.js").write_text("".join(lines), encoding="utf-8")
    command = ["firefox-esr", "--marionette", "--no-remote", "--profile", str(folder), "about:blank"]
    with (
        on_a_virtual_screen(command, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"),
        eventually(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE), "Firefox") as connection,
    ):
        yield Firefox(connection)
