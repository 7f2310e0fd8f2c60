"""Error pages, in the API's shape under /api/."""

import sys

from django.conf import settings
from django.core.exceptions import BadRequest, DisallowedHost, SuspiciousOperation, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.template import loader
from django.utils.translation import gettext as _

from cards.toolkit.edits import STATE_FIELD
from cards.toolkit.refusals import Refusal
from cards.toolkit.submissions import KEY_FIELD
from cards.toolkit.text import clean_text
from config.database.failures import database_away, full_disk, is_database_away, is_full_disk
from config.site import proxies

SECRET_FIELDS = ("csrf", "password", "decision", KEY_FIELD, STATE_FIELD)


def typed_in(request: HttpRequest) -> list[str]:
    """What a form held, to show back so that no text is lost."""
    try:
        fields = request.POST.items()
    except (SuspiciousOperation, BadRequest, MultiPartParserError, OSError):
        return []
    return [clean_text(str(value)) for name, value in fields if value and not any(s in name for s in SECRET_FIELDS)]


def refused(request: HttpRequest, refusal: Refusal, title: str, *, show_typed: bool = False) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(refusal.as_json(), status=refusal.status)
    # No request context: these pages must render when the session or the database is what failed.
    context = {"title": title, "explanation": str(refusal), "typed": typed_in(request) if show_typed else []}
    return HttpResponse(loader.render_to_string("site/error.html", context), status=refusal.status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        reason = proxies.unknown_host(request)
    elif isinstance(exception, TooManyFieldsSent):
        reason = _("Cet envoi a trop de champs : %(most)d au plus.") % {"most": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}
    elif isinstance(exception, TooManyFilesSent):
        reason = _("Cet envoi a trop de fichiers : %(most)d au plus.") % {"most": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
    else:
        reason = _("La demande est mal formée ou trop volumineuse.")
    return refused(request, Refusal(reason, code="bad_request"), _("Demande refusée"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) or _("Vous n’avez pas accès à cette page.")
    return refused(request, Refusal(reason, code="forbidden", status=403), _("Porte close"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = _("Il n’y a rien à cette adresse, ou vous n’y avez pas accès. Vérifiez le lien.")
    return refused(request, Refusal(reason, code="not_found", status=404), _("Page blanche"))


def unavailable(request: HttpRequest) -> HttpResponse:
    response = refused(request, database_away(), _("Un instant"), show_typed=True)
    response["Retry-After"] = "5"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while handling the exception, whether a view or a middleware raised it."""
    if is_database_away(sys.exception()):
        return unavailable(request)
    if is_full_disk(sys.exception()):
        return refused(request, full_disk(), _("Plus de place"), show_typed=True)
    reason = _("Le site n’a pas pu répondre. Ce qui était enregistré est intact : réessayez dans un instant.")
    return refused(request, Refusal(reason, code="server_error", status=500), _("Une rature"), show_typed=True)


def https_hidden(request: HttpRequest) -> HttpResponse:
    return refused(request, Refusal(proxies.missing_scheme(), code="proxy"), proxies.title())


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    if cause := proxies.why_forms_fail(request, reason):
        return refused(request, Refusal(cause, code="csrf", status=403), proxies.title(), show_typed=True)
    advice = _("Rechargez la page précédente et recommencez. Le site a besoin des cookies.")
    return refused(request, Refusal(advice, code="csrf", status=403), _("Formulaire expiré"), show_typed=True)
