"""Who may write on a sheet. Opening a link notes the right in the session, so the address bar never shows a key."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from scoring.hooks import edit_grants
from scoring.models import Entry, Sheet

SESSION_KEY = "scoring.sheets"
MAKER = 0
REMEMBERED = 100


def _rights(request: HttpRequest) -> dict[str, list[int]]:
    """For each sheet's code, MAKER or the ids of entries."""
    return dict(request.session.get(SESSION_KEY, {}))


def grant(request: HttpRequest, sheet: Sheet, right: int = MAKER) -> None:
    rights = _rights(request)
    rights[sheet.code] = sorted({*rights.pop(sheet.code, []), right})
    request.session[SESSION_KEY] = dict(list(rights.items())[-REMEMBERED:])


def right_for(sheet: Sheet, key: str) -> int | None:
    keys = {MAKER: sheet.key} | {entry.pk: entry.key for entry in sheet.entries.all()}
    return next((right for right, known in keys.items() if constant_time_compare(key, known)), None)


def can_edit(request: HttpRequest, sheet: Sheet) -> bool:
    return not sheet.read_only and (
        MAKER in _rights(request).get(sheet.code, [])
        or (sheet.maker_id is not None and sheet.maker_id == request.user.pk)
        or request.user.has_perm("scoring.change_sheet")
        or any(allows(request, sheet) for allows in edit_grants)
    )


def own_entries(request: HttpRequest, sheet: Sheet) -> list[Entry]:
    """The columns that this visitor was given, whether or not they are still open."""
    entries = list(sheet.entries.all())
    if can_edit(request, sheet):
        return entries
    return [entry for entry in entries if entry.pk in _rights(request).get(sheet.code, []) and not sheet.read_only]


def my_sheets(request: HttpRequest) -> QuerySet[Sheet]:
    mine = Q(code__in=list(_rights(request)))
    return Sheet.objects.filter(mine | Q(maker=request.user.pk) if request.user.pk else mine).prefetch_related(
        "entries"
    )
