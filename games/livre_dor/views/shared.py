from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import PRIVATE, Gate
from cards.toolkit.refusals import Refusal
from games.livre_dor.models import Audience, Entry, Review


class BookGate(Gate):
    def refused(self, admitted: tuple[Any, ...], refusal: Refusal) -> HttpResponse:
        (request,) = admitted
        if not request.htmx:
            raise refusal
        return render(request, "livre_dor/_refusal.html", {"refusal": refusal}, status=refusal.status)


# No cache may serve a text after its withdrawal.
BOOK = BookGate(cache=PRIVATE)


def go_back(request: HttpRequest, fallback: str, message: str = "") -> HttpResponse:
    if message:
        messages.success(request, message)
    wanted = request.POST.get("next", "")
    is_ours = wanted[:1] == "/" and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted[:1000] if is_ours else fallback)


def outcome_of(entry: Entry, *, named: bool = False) -> tuple[int, str]:
    """What to tell whoever has just saved an entry, and the message's level."""
    level = messages.SUCCESS
    if entry.hidden:
        level, said = messages.WARNING, _("%(text)s est enregistré, mais reste masqué pour ses lecteurs.")
    elif entry.kept_from_club and entry.refused_for_year:
        level, said = messages.WARNING, _("%(text)s est enregistré, mais reste à sa table, faute d’accord d’un parent.")
    elif entry.kept_from_club and entry.audience == Audience.CLUB:
        said = _("%(text)s est enregistré. Pour entrer au livre du club, il attend l’accord annuel d’un parent.")
    elif entry.is_public or entry.audience != Audience.EVERYONE:
        said = _("%(text)s est au livre d’or.")
    elif entry.parent_refused:
        level, said = messages.WARNING, _("%(text)s est enregistré, mais un parent a refusé qu’il soit public.")
    elif entry.awaits_parent:
        said = _("%(text)s est enregistré. Pour être public, il attend l’accord d’un parent.")
    elif entry.review == Review.REFUSED:
        level, said = messages.WARNING, _("%(text)s est enregistré, mais la modération a refusé qu’il soit public.")
    else:
        said = _("%(text)s est enregistré. Pour être public, il attend un modérateur.")
    return level, said % {"text": _("« %(name)s »") % {"name": entry} if named else _("Ce texte")}


def numbers_in(values: list[str]) -> list[int]:
    return [int(value) for value in values if value.isascii() and value.isdigit() and len(value) < 18]
