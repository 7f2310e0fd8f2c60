"""What a proxy in front of the site passed on, and the words for what it got wrong."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

SIGNS_OF_A_PROXY = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_HOST", "HTTP_X_REAL_IP", "HTTP_FORWARDED")
# A browser sends a secure cookie over HTTPS only, so one that comes back shows a redirect that would never end.
REDIRECTED_COOKIE = "sent_to_https"


@dataclass(frozen=True)
class Forwarding:
    site: str
    host: str
    scheme: str
    hops: int

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        scheme = request.headers.get("X-Forwarded-Proto", "").partition(",")[0].strip()
        hops = [hop for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop.strip()]
        return cls(site_mark(), request.get_host(), scheme, len(hops))


def site_mark() -> str:
    """Tells this site from another that answers at its address."""
    return salted_hmac("site-mark", "").hexdigest()[:16]


def hides_https(request: HttpRequest) -> bool:
    """For a request that does not seem secure."""
    is_silent = "HTTP_X_FORWARDED_PROTO" not in request.META and any(map(request.META.get, SIGNS_OF_A_PROXY))
    return is_silent or REDIRECTED_COOKIE in request.COOKIES


def title() -> str:
    return _("Le site est mal réglé")


def missing_scheme() -> str:
    return _(
        "Le proxy placé devant le site ne lui dit pas que la connexion est en HTTPS, comme le veut TABLEE_URL. "
        "Le responsable du site doit lui faire envoyer l’en-tête X-Forwarded-Proto, avec la valeur https."
    )


def missing_url(origin: str) -> str:
    reason = _(
        "Le site ne sait pas que %(origin)s est son adresse, et refuse donc les formulaires qui en viennent. "
        "Si c’est bien la sienne, son responsable doit l’indiquer dans le réglage TABLEE_URL, puis le relancer."
    )
    return reason % {"origin": origin}


def hidden_origin() -> str:
    return _(
        "Le navigateur ne dit pas d’où viennent les formulaires (Origin: null), et le site les refuse donc. "
        "D’ordinaire, un proxy ajoute l’en-tête Referrer-Policy avec la valeur no-referrer : "
        "le responsable du site doit le retirer, ou mettre same-origin."
    )


def unknown_host(request: HttpRequest) -> str:
    reason = _(
        "Ce site ne connaît pas l’adresse « %(host)s ». Son responsable peut l’indiquer dans le réglage TABLEE_URL "
        "si c’est son adresse publique, en HTTPS derrière un proxy, ou sinon l’ajouter à TABLEE_HOSTS."
    )
    return reason % {"host": request.headers.get("Host", "")[:100]}


def why_forms_fail(request: HttpRequest, reason: str) -> str:
    """From the reason of Django's CSRF check. Nothing if the form is at fault, or comes from another site."""
    if request.headers.get("Sec-Fetch-Site") == "cross-site":
        return ""
    origin = request.headers.get("Origin", "")[:100]
    if reason.startswith("Referer checking failed - no Referer") or origin == "null":
        return hidden_origin()
    return missing_url(origin) if reason.startswith("Origin checking failed") else ""


def public_host() -> str:
    return urlsplit(str(settings.SITE_URL)).netloc
