"""Error pages, in the API's shape under /api/."""

from django.core.exceptions import BadRequest, DisallowedHost, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.template import loader
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_text

SECRET_FIELDS = ("csrf", "password", "decision")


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
        reason = _("Ce site ne connaît pas cette adresse. Son responsable peut l’ajouter à TABLEE_HOSTS.")
    else:
        reason = _("La demande est mal formée ou trop volumineuse.")
    return refused(request, Refusal(reason, code="bad_request"), _("Demande refusée"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) or _("Vous n’avez pas accès à cette page.")
    return refused(request, Refusal(reason, code="forbidden", status=403), _("Porte close"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = _("Il n’y a rien à cette adresse, ou vous n’y avez pas accès. Vérifiez le lien.")
    return refused(request, Refusal(reason, code="not_found", status=404), _("Page blanche"))


def server_error(request: HttpRequest) -> HttpResponse:
    reason = _("Le site n’a pas pu répondre. Ce qui était enregistré est intact : réessayez dans un instant.")
    return refused(request, Refusal(reason, code="server_error", status=500), _("Une rature"), show_typed=True)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Rechargez la page précédente et recommencez. Le site a besoin des cookies.")
    return refused(request, Refusal(advice, code="csrf", status=403), _("Formulaire expiré"), show_typed=True)
