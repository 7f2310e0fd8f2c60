"""Refuses a request that is too big, and answers clearly when one cannot be stored."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template.defaultfilters import filesizeformat
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from cards.toolkit.declarations import UNDECLARED, declaration_of
from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.limits import MEGABYTE
from config.database.failures import full_disk, is_database_away, is_full_disk, is_unstorable
from config.site import errors

logger = logging.getLogger(__name__)


def size_limit(path: str, content_type: str) -> int:
    is_api = path.startswith("/api/")
    if not content_type.startswith("multipart/"):
        return int(settings.API_SIZE_LIMIT if is_api else settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    try:
        declaration = declaration_of(resolve(path).func)
    except Resolver404:
        declaration = UNDECLARED
    # Of the API's calls, only those that state a size take a file.
    if is_api and declaration.upload_megabytes == UNDECLARED.upload_megabytes:
        return int(settings.API_SIZE_LIMIT)
    return declaration.upload_megabytes * MEGABYTE


class Intake:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "\0" in request.path:
            raise Http404
        if request.encoding:
            # Another charset, such as UTF-7, could spell half a surrogate pair.
            request.encoding = "utf-8"
        if "%00" in (query := request.META.get("QUERY_STRING", "")):
            request.META["QUERY_STRING"] = query = query.replace("%00", "")
            request.GET = QueryDict(query.encode("latin-1", "replace"))
        return self.refuse_size(request) or self.get_response(request)

    def refuse_size(self, request: HttpRequest) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if not length.isdecimal() or int(length) <= (most := size_limit(request.path_info, request.content_type or "")):
            return None
        reason = _("Cet envoi est trop lourd : %(size)s au plus. Revenez en arrière pour l’alléger.")
        refusal = Refusal(reason % {"size": filesizeformat(most)}, code="too_big", status=413)
        return errors.refused(request, refusal, _("Envoi trop lourd"))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_full_disk(error):
            logger.error("The disk is full: a request was refused (%s)", error)
            return _logged(errors.refused(request, full_disk(), _("Plus de place"), show_typed=True))
        if is_database_away(error):
            logger.error("The database does not answer", exc_info=error)
            return _logged(errors.unavailable(request))
        if is_unstorable(error):
            reason = _("La demande contient un caractère, un texte ou un nombre que le site ne peut pas enregistrer.")
            return errors.refused(request, Refusal(reason, code="unstorable"), _("Demande refusée"), show_typed=True)
        if isinstance(error, Refusal):
            return errors.refused(request, error, _("Demande refusée"), show_typed=True)
        return None


def _logged(response: HttpResponse) -> HttpResponse:
    """Django would add a line of its own, without the cause."""
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response
