import multiprocessing
import os
import signal
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _
from granian import Granian
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.log import LogLevels

from cards.toolkit import chores
from config import environment, locks, static_files
from games.accounts import first_admin

EVERY_ADDRESS = {"0.0.0.0", "::"}


class Server(Granian):
    def startup(self, *loaders: Any, **named: Any) -> None:
        """Workers are born deaf to Ctrl-C: one that heard it while loading would print a traceback."""
        self.on_startup(lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))
        super().startup(*loaders, **named)  # type: ignore[no-untyped-call]
        signal.signal(signal.SIGINT, self.signal_handler_interrupt)


class Command(BaseCommand):
    help = "Serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on the same network in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=2)

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        address = self.claimable_address(host, port)
        with locks.preparing():
            static_files.collect()
        network_urls = [f"http://{own}:{port}" for own in environment.network_addresses() if host in EVERY_ADDRESS]
        if network_urls:
            os.environ["TABLEE_NETWORK_URL"] = network_urls[0]
        shown_host = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        self.greet(settings.SITE_URL or f"http://{shown_host}:{port}", network_urls)
        # A forked worker would inherit this process's threads' locks and its database connections.
        multiprocessing.set_start_method("spawn", force=True)
        server = Server(
            "config.serving.worker:start",
            factory=True,
            address=address,
            port=port,
            interface=Interfaces.RSGI,
            http=HTTPModes.http1,
            runtime_mode=RuntimeModes.mt,
            workers=max(workers, 1),
            backpressure=4096,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            websockets=False,
            log_level=LogLevels.error,
        )
        with locks.serving(f"{socket.gethostname()}-{port}"):
            chores.start()
            server.serve()

    def claimable_address(self, host: str, port: int) -> str:
        """Granian shares a busy port in silence, which would split the players between two sites."""
        try:
            with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
                return str(probe.getsockname()[0])
        except (OSError, OverflowError) as error:
            reason = _("Impossible d’écouter sur %(host)s, port %(port)s : %(error)s. Essayez un autre --port.")
            raise CommandError(reason % {"host": host, "port": port, "error": error}) from error

    def greet(self, url: str, network_urls: list[str]) -> None:
        lines = [_("Tablée vous attend sur %(url)s") % {"url": f"{url}/"}]
        lines += [_("Depuis un téléphone du même réseau : %(url)s") % {"url": f"{own}/"} for own in network_urls]
        if not network_urls and not settings.SITE_URL:
            lines.append(
                _("Pour inviter les téléphones du même réseau : make run HOST=0.0.0.0 (ou tablee serve --host 0.0.0.0)")
            )
        if path := first_admin.invitation_path():
            lines.append(_("Créez le premier administrateur (lien à usage unique) : %(url)s") % {"url": url + path})
        lines.append(_("Vos données sont dans %(folder)s") % {"folder": settings.DATA_DIR})
        self.stdout.write("\n" + "".join(f"  {line}\n" for line in lines) + "\n")
        self.stdout.flush()
