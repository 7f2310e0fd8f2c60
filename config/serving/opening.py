"""`tablee serve --open`."""

import time
import urllib.request
import webbrowser
from contextlib import suppress

PATIENCE_SECONDS = 120


def open_when_ready(local_url: str, page: str) -> None:
    opener, deadline = urllib.request.build_opener(urllib.request.ProxyHandler({})), time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError), opener.open(f"{local_url}/healthz", timeout=PATIENCE_SECONDS):
            webbrowser.open(page)
            return
        time.sleep(0.2)
