"""The address that phones use, and the proxy that they go through."""

import json
import ssl
import urllib.error
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit import links, site_settings
from config.database import locks
from config.doctor.findings import Finding, fault, fine, warning
from config.serving.start import last_start
from config.site import environment, proxies
from config.site.mail import trusting_context

PATIENCE_SECONDS = 5


def phones_address(request: HttpRequest | None) -> str:
    """Nothing if only the page at which someone browses can tell."""
    if request:
        return links.shareable_url(request, "/").rstrip("/")
    start = last_start()
    found = settings.NETWORK_URL or (start.network_url if start else "")
    return str(settings.SITE_URL or found or site_settings.current().address)


def check_address(request: HttpRequest | None) -> Iterator[Finding]:
    address, start = phones_address(request), last_start()
    host = urlsplit(address).hostname or ""
    has_left = host not in environment.network_addresses()
    if not request and not locks.is_served():
        yield warning(_("Le site n’est pas en marche : lancez-le, puis recommencez pour vérifier son adresse."))
    elif settings.SITE_URL and links.is_local(address):
        yield warning(_("TABLEE_URL vaut %(url)s, que les téléphones ne peuvent pas ouvrir."), url=address)
    elif (not address or links.is_local(address)) and start and start.is_loopback:
        yield warning(
            _(
                "Le site n’écoute que sur cet ordinateur. Pour inviter des téléphones, relancez-le avec son lanceur, "
                "ou avec « make run HOST=0.0.0.0 » ou « tablee serve --host 0.0.0.0 »."
            )
        )
    elif not address or links.is_local(address):
        yield warning(
            _(
                "Le site ne connaît pas son adresse sur le réseau. Ouvrez-le par celle de cette machine, et non par "
                "localhost : les QR codes la reprendront. Si elle n’est sur aucun réseau, connectez-la et relancez-le."
            )
        )
    elif start and start.found_its_address and address == start.network_url and has_left:
        yield fault(_("Cette machine n’est plus à l’adresse %(url)s des QR codes : relancez le site."), url=address)
    else:
        yield fine(_("Les liens et les QR codes mènent à %(url)s."), url=address)
        if address.startswith("http://") and "." in host and not environment.is_private_host(host):
            yield warning(_("Cette adresse semble publique, et sans HTTPS les mots de passe y passent en clair."))


def check_proxy(seen: proxies.Forwarding) -> Iterator[Finding]:
    is_public = settings.SITE_URL.startswith("https://")
    if is_public and seen.scheme != "https":
        yield fault(proxies.missing_scheme())
    elif seen.scheme == "https" and not is_public:
        yield fault(_("Un proxy sert le site en HTTPS : indiquez cette adresse dans le réglage TABLEE_URL."))
    elif seen.hops < settings.PROXIES:
        yield warning(
            _(
                "TABLEE_PROXIES vaut %(expected)d, mais l’en-tête X-Forwarded-For compte %(seen)d adresse(s). "
                "Chaque proxy doit le compléter, sinon tous les visiteurs partagent les mêmes limites."
            ),
            expected=settings.PROXIES,
            seen=seen.hops,
        )
    elif seen.hops > settings.PROXIES:
        yield warning(
            _(
                "La demande a traversé %(seen)d proxy(s), mais TABLEE_PROXIES vaut %(expected)d. "
                "S’ils sont tous à vous, corrigez ce réglage, sinon tous les visiteurs partagent les mêmes limites."
            ),
            expected=settings.PROXIES,
            seen=seen.hops,
        )
    elif is_public and seen.host.lower() != proxies.public_host():
        yield warning(_("Le proxy remplace l’en-tête Host par « %(host)s » : il doit le transmettre."), host=seen.host)
    elif seen.hops:
        yield fine(_("Le proxy transmet au site tout ce qu’il lui faut."))
    else:
        yield fine(_("Le site répond directement, sans proxy."))


def call_the_site() -> Iterator[Finding]:
    """As a phone would, at its public address. Without one, on this machine."""
    start = last_start()
    url = settings.SITE_URL or (start.local_url if start else "")
    if not url or not locks.is_served():
        yield warning(_("Le proxy ne se vérifie que sur un site en marche."))
        return
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trusting_context())
    try:
        opener = urllib.request.build_opener(*handlers)
        with opener.open(f"{url}{reverse('health')}?forwarding", timeout=PATIENCE_SECONDS) as answer:
            policies = ",".join(answer.headers.get_all("Referrer-Policy", []))
            seen = proxies.Forwarding(**json.loads(answer.read(2000)))
    except urllib.error.HTTPError as error:
        reason = _("%(url)s répond par l’erreur %(status)d : vérifiez que le proxy mène au site et transmet Host.")
        yield fault(reason, url=url, status=error.code)
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        if isinstance(cause, ssl.SSLError):
            yield fault(_("Le certificat de %(url)s est refusé (%(cause)s)."), url=url, cause=cause)
        else:
            reason = _("%(url)s ne répond pas depuis cette machine (%(cause)s). Essayez depuis un téléphone.")
            yield warning(reason, url=url, cause=cause)
    except (ValueError, TypeError):
        yield _another_site(url)
    else:
        if seen.site != proxies.site_mark():
            yield _another_site(url)
        elif policies.rpartition(",")[2].strip() == "no-referrer":
            yield fault(proxies.hidden_origin())
        else:
            yield from check_proxy(seen)


def _another_site(url: str) -> Finding:
    return fault(_("C’est un autre site qui répond à %(url)s."), url=url)
