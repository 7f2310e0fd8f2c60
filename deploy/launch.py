"""What both launchers run: installs this folder's Tablée if it has changed, then serves and opens the browser.

It needs only Python. Its arguments go to `tablee serve`.
"""

import argparse
import ctypes
import hashlib
import os
import signal
import socket
import subprocess
import sys
import urllib.request
import webbrowser
from contextlib import suppress
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
PARTS = ("pyproject.toml", "constraints.txt", "config", "cards", "scoring", "games", "templates")
# Beside the site's default data folder, and not in the source, so that an upgrade is only another archive.
PROGRAM = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share", "tablee-program")
SCRIPTS = PROGRAM / ("Scripts" if sys.platform == "win32" else "bin")
PORTS = range(8000, 8020)
STAY_AWAKE = 0x80000001  # ES_CONTINUOUS | ES_SYSTEM_REQUIRED


def main(arguments: list[str]) -> int:
    os.environ["PYTHONUTF8"] = "1"
    if url := running_site():
        say(f"Tablée est déjà en marche : {url}", f"Tablée is already running: {url}")
        webbrowser.open(url)
        return 0
    if not install():
        say(
            "L’installation a échoué. Il faut Internet cette fois-ci, et Python 3.11 à 3.14, en 64 bits.",
            "Installing failed. It needs the Internet this once, and a 64-bit Python from 3.11 to 3.14.",
        )
        return 1
    say(
        "Laissez cette fenêtre ouverte : la fermer arrête le site. Si le pare-feu le demande, autorisez Python.",
        "Leave this window open: closing it stops the site. If the firewall asks, allow Python.",
    )
    return serve(arguments)


def say(french: str, english: str) -> None:
    print(f"\n{french}\n{english}", flush=True)


def fingerprint() -> str:
    digest = hashlib.sha256(f"{sys.version} {sys.base_prefix}".encode())
    for part in PARTS:
        for file in sorted([SOURCE / part, *(SOURCE / part).rglob("*")]):
            if file.is_file() and file.suffix not in {".pyc", ".mo"} and not file.name.startswith("."):
                digest.update(file.relative_to(SOURCE).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()


def install() -> bool:
    """With no network, an upgrade fails before it has touched the program that works."""
    stamp, wanted = PROGRAM / "installed", fingerprint().encode()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return True
    say("Installation de Tablée : quelques minutes…", "Installing Tablée: a few minutes…")
    pip = [str(SCRIPTS / "python"), "-m", "pip", "--disable-pip-version-check", "install"]
    steps = [sys.executable, "-m", "venv", str(PROGRAM)], [*pip, "--constraint", "constraints.txt", "."]
    if any(subprocess.call(step, cwd=SOURCE) for step in steps):
        return False
    stamp.write_bytes(wanted)
    return True


def running_site() -> str:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with suppress(OSError, ValueError):
        port = int((PROGRAM / "port").read_bytes())
        with opener.open(f"http://127.0.0.1:{port}/healthz?forwarding", timeout=5) as answer:
            return f"http://localhost:{port}/" if b'"hops"' in answer.read(2000) else ""
    return ""


def free_port(host: str) -> int:
    for port in PORTS:
        with suppress(OSError), socket.create_server((host, port)):
            return port
    return PORTS[0]


def serve(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--host", default="0.0.0.0")
    parser.add_argument("--port", type=int)
    chosen, others = parser.parse_known_args(arguments)
    port = str(chosen.port or free_port(chosen.host))
    (PROGRAM / "port").write_bytes(port.encode())
    command = [str(SCRIPTS / "tablee"), "serve", "--host", chosen.host, "--port", port, "--open", *others]
    # A computer that falls asleep would stop every game.
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(STAY_AWAKE))
    elif sys.platform == "darwin":
        command = ["caffeinate", "-i", *command]
    with subprocess.Popen(command, cwd=PROGRAM) as server:
        # The server hears Ctrl-C too, and finishes what is under way.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return server.wait()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        sys.exit(main(sys.argv[1:]))
