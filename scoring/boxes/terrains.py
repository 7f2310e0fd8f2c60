"""What the photo reader has learned of a box's terrains. The value is JSON, and only the reader looks inside."""

import json
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from scoring.boxes import access, services
from scoring.models import Box, Sheet
from scoring.sheets.ports import clubs

MAX_BYTES = 64 * 1024


def known(request: HttpRequest, sheet: Sheet | None) -> Any:
    """The sheet's own, or else those of its club's box, of the box that it was started from, or of the visitor's."""
    if sheet and sheet.terrains:
        return sheet.terrains
    boxes = [clubs().content_of(sheet).box, sheet.box] if sheet else []
    return next((box.terrains for box in [*boxes, access.own_box(request)] if box and box.terrains), None)


@transaction.atomic
def keep(request: HttpRequest, sheet: Sheet | None, value: Any) -> None:
    """For the sheet's other photos, for the box that it was started from, and for the visitor's or their club's."""
    if len(json.dumps(value)) > MAX_BYTES:
        raise Refusal(_("Ces exemples de terrains sont trop nombreux pour être gardés."))
    if sheet is None:
        boxes: list[int | None] = [services.open_own_box(request).pk]
    else:
        Sheet.objects.filter(pk=sheet.pk).update(terrains=value)
        sheet.terrains = value
        boxes = [services.open_box_for(request, sheet).pk, sheet.box_id]
    Box.objects.filter(pk__in=[pk for pk in boxes if pk]).update(terrains=value)


def forget(box: Box) -> None:
    Box.objects.filter(pk=box.pk).update(terrains=None)
