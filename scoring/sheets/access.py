"""Who may write on a sheet. Opening a link notes the right in the session, so the address bar never shows a key."""

from typing import NamedTuple

from django.contrib import auth
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from scoring.models import Entry, Sheet
from scoring.sheets.ports import Standing, clubs

SESSION_KEY = "scoring.sheets"
LINKS_KEY = "scoring.links"
MAKER = 0
REMEMBERED = 100


class Opened(NamedTuple):
    """Which of a sheet's links a session opened, and whether it then stood outside the sheet's club."""

    version: int = 0
    as_outsider: bool = False


def _rights(request: HttpRequest) -> dict[str, list[int]]:
    """For each sheet's code, MAKER or the ids of entries."""
    return dict(request.session.get(SESSION_KEY, {}))


def _opened(request: HttpRequest, sheet: Sheet) -> Opened:
    return Opened(*request.session.get(LINKS_KEY, {}).get(sheet.code, ()))


def _held(request: HttpRequest, sheet: Sheet) -> list[int]:
    return _rights(request).get(sheet.code, []) if _opened(request, sheet).version == sheet.links_version else []


def grant(request: HttpRequest, sheet: Sheet, right: int = MAKER) -> None:
    rights = _rights(request)
    rights.pop(sheet.code, None)
    rights[sheet.code] = sorted({*_held(request, sheet), right})
    # A player's link must not give a former member their right to correct again.
    outside = clubs().standing_of(request, sheet) is Standing.OUTSIDER
    opened = Opened(sheet.links_version, outside if right == MAKER else _opened(request, sheet).as_outsider)
    kept = request.session[SESSION_KEY] = dict(list(rights.items())[-REMEMBERED:])
    links = {**request.session.get(LINKS_KEY, {}), sheet.code: list(opened)}
    request.session[LINKS_KEY] = {code: link for code, link in links.items() if code in kept}


def right_for(sheet: Sheet, key: str) -> int | None:
    keys = {MAKER: sheet.key} | {entry.pk: entry.key for entry in sheet.entries.all()}
    return next((right for right, known in keys.items() if constant_time_compare(key, known)), None)


def may_edit(request: HttpRequest, sheet: Sheet) -> bool:
    return not sheet.read_only and (
        _is_maker(request, sheet) or request.user.has_perm("scoring.change_sheet") or clubs().may_edit(request, sheet)
    )


def _is_maker(request: HttpRequest, sheet: Sheet) -> bool:
    """What someone could do as a member of the sheet's club, they can do only while they are one."""
    holds_link = MAKER in _held(request, sheet)
    if holds_link and (_opened(request, sheet).as_outsider or auth.SESSION_KEY not in request.session):
        return True
    made_it = sheet.maker_id is not None and sheet.maker_id == request.user.pk
    return (holds_link or made_it) and clubs().standing_of(request, sheet) is not Standing.OUTSIDER


def may_revoke(request: HttpRequest, sheet: Sheet) -> bool:
    return may_edit(request, sheet) and clubs().standing_of(request, sheet) in (None, Standing.ORGANISER)


def own_entries(request: HttpRequest, sheet: Sheet) -> list[Entry]:
    """The columns that this visitor was given, whether or not they are still open."""
    entries = list(sheet.entries.all())
    if may_edit(request, sheet):
        return entries
    return [entry for entry in entries if entry.pk in _held(request, sheet) and not sheet.read_only]


def my_sheets(request: HttpRequest) -> QuerySet[Sheet]:
    mine = Q(code__in=list(_rights(request)))
    return Sheet.objects.filter(mine | Q(maker=request.user.pk) if request.user.pk else mine).prefetch_related(
        "entries"
    )
