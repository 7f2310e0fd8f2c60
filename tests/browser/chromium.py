import os
import shutil
import subprocess
import sys
from pathlib import Path

WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# It draws no window around each page, and takes half the processor time. It has no notifications.
SHELL = "chromium-headless-shell"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def launch(playwright, *, whole=False):
    """The Chromium in TABLEE_CHROMIUM or on PATH; failing that Playwright's own, installed on first use."""
    on_path = (shutil.which(name) for name in (WHOLE_BROWSERS if whole else (SHELL, *WHOLE_BROWSERS)))
    program = os.environ.get("TABLEE_CHROMIUM") or next(filter(None, on_path), None)
    if not program and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return playwright.chromium.launch(executable_path=program, channel="chromium" if whole else None, args=QUIET)
