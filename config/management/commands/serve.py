import ipaddress
import os
import socket
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from cards.toolkit.links import is_local
from config.database import locks
from config.serving import opening, start
from config.serving.server import Server, usual_workers
from config.site import environment, static_files
from games.accounts import first_admin
from games.tables.services import outages

EVERY_ADDRESS = {"0.0.0.0", "::"}


class Command(BaseCommand):
    help = "Serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on the same network in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=usual_workers(), help="1 on two cores, otherwise 2")
        parser.add_argument(
            "--open", action="store_true", dest="opens", help="open the site in this computer's browser"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, opens: bool = False, **options: Any) -> None:
        address = self.claimable_address(host, port)
        with locks.preparing():
            static_files.collect()
            if not locks.is_served():
                outages.resume()
        network_urls, is_given = self.network_urls(host, port), bool(settings.NETWORK_URL)
        if network_urls:
            # A forked worker inherits the settings; one that replaces it reads the environment.
            settings.NETWORK_URL = os.environ["TABLEE_NETWORK_URL"] = network_urls[0]
        shown_host = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        local_url, is_loopback = f"http://{shown_host}:{port}", ipaddress.ip_address(address).is_loopback
        network_url = settings.NETWORK_URL or ("" if is_loopback or host in EVERY_ADDRESS else local_url)
        start.remember(
            start.Start(local_url, network_url, is_loopback, found_its_address=bool(network_urls) and not is_given)
        )
        self.greet(url := settings.SITE_URL or local_url, network_urls, host)
        first_page = url + (first_admin.invitation_path() or "/")
        server = Server(address, port, max(workers, 1))
        if opens:
            server.once_started = partial(opening.open_when_ready, local_url, first_page)
        server.serve()

    def claimable_address(self, host: str, port: int) -> str:
        """Granian shares a busy port in silence, which would split the players between two sites."""
        try:
            with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
                return str(probe.getsockname()[0])
        except (OSError, OverflowError) as error:
            reason = _("Impossible d’écouter sur %(host)s, port %(port)s : %(error)s. Essayez un autre --port.")
            raise CommandError(reason % {"host": host, "port": port, "error": error}) from error

    def network_urls(self, host: str, port: int) -> list[str]:
        if settings.NETWORK_URL:
            return [settings.NETWORK_URL.rstrip("/")]
        if settings.IN_CONTAINER:
            # Its addresses are not those of the machine that phones reach.
            return []
        return [f"http://{own}:{port}" for own in environment.network_addresses() if host in EVERY_ADDRESS]

    def greet(self, url: str, network_urls: list[str], host: str) -> None:
        lines = [_("Tablée vous attend sur %(url)s") % {"url": f"{url}/"}]
        lines += [_("Depuis un téléphone du même réseau : %(url)s") % {"url": f"{own}/"} for own in network_urls]
        if is_local(url) and not network_urls and settings.IN_CONTAINER:
            lines.append(_("Depuis un autre appareil, remplacez localhost par l’adresse de cette machine."))
        elif is_local(url) and not network_urls and host in EVERY_ADDRESS:
            lines.append(_("Cet ordinateur n’est sur aucun réseau : connectez-le au Wi-Fi, puis relancez le site."))
        elif is_local(url) and not network_urls:
            lines.append(
                _("Pour inviter les téléphones du même réseau : make run HOST=0.0.0.0 (ou tablee serve --host 0.0.0.0)")
            )
        if path := first_admin.invitation_path():
            lines.append(_("Créez le premier administrateur (lien à usage unique) : %(url)s") % {"url": url + path})
        lines.append(_("Vos données sont dans %(folder)s") % {"folder": settings.DATA_DIR})
        self.stdout.write("\n" + "".join(f"  {line}\n" for line in lines) + "\n")
        self.stdout.flush()
