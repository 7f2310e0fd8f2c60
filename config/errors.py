"""Error pages, in the API's shape under /api/."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template import loader
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal

SECRET_FIELDS = ("csrf", "password", "decision")


def refused(request: HttpRequest, refusal: Refusal, title: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(refusal.as_json(), status=refusal.status)
    # No request context: these pages must render when the session or the database is what failed.
    page = loader.render_to_string("site/error.html", {"title": title, "explanation": str(refusal)})
    return HttpResponse(page, status=refusal.status)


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
    return refused(request, Refusal(reason, code="server_error", status=500), _("Une rature"))


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Shows back what was typed, so that an expired form loses no text."""
    typed = [value for name, value in request.POST.items() if value and not any(s in name for s in SECRET_FIELDS)]
    context = {
        "title": _("Formulaire expiré"),
        "explanation": _("Rechargez la page précédente et recommencez. Le site a besoin des cookies."),
        "typed": typed,
    }
    return render(request, "site/error.html", context, status=403)
