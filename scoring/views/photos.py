"""What the grid editor asks about a photo. The browser holds the photo: only what it taught is stored, unless asked."""

import base64
import re

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import NEVER, READ, WRITE, endpoint
from cards.toolkit.refusals import Refusal
from scoring.boxes import terrains as memory
from scoring.boxes.access import own_box
from scoring.boxes.services import open_own_box
from scoring.photo import lessons
from scoring.presentation import photos, tracing
from scoring.rules.masks import CELL_COUNT
from scoring.sheets import kept_photos
from scoring.views.gates import ON_SHEET, WITH_BOX
from scoring.views.grids import own_entry, posted_grid
from scoring.views.photo_api import UPLOAD_MEGABYTES, sent_photo
from scoring.views.sheets import sheet_or_404


def _data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


@endpoint(WRITE, WITH_BOX, cache=NEVER, limit="creations", upload_megabytes=UPLOAD_MEGABYTES)
def look(request: HttpRequest) -> HttpResponse:
    """Corners go from 0 to 1 across the photo. `whole` asks for the photo back, for a browser that cannot open it."""
    try:
        corners = photos.read_corners(request.POST.get("corners", ""))
        seen = photos.snapshot_of(sent_photo(request.FILES), corners, as_shares=True)
    except Refusal as refusal:
        return JsonResponse(refusal.as_json(), status=refusal.status)
    if "alone" in request.POST:
        # With no sheet, only a box can remember the terrains. It is made here, where a rate limit counts it.
        open_own_box(request)
    width, height = seen.size
    answer = {
        "corners": [[x / width, y / height] for x, y in seen.corners],
        "shape": width / height,
        "looks": seen.looks,
        "flaws": seen.flaws,
        "straight": _data_url(seen.straight),
    }
    return JsonResponse(answer | ({"whole": _data_url(seen.whole)} if "whole" in request.POST else {}))


@endpoint(WRITE, ON_SHEET)
def terrains(request: HttpRequest, code: str = "", pk: int = 0) -> HttpResponse:
    """Asked after each stroke. `given` has a letter for each cell that the user named, and a dash for the others."""
    entry = own_entry(request, code, pk) if code else None
    sheet = entry.sheet if entry else None
    looks, given, photo = (request.POST.get(name, "") for name in ("looks", "given", "photo"))
    if not (
        re.fullmatch(f"({lessons.LOOK.pattern}){{{CELL_COUNT}}}", looks)
        and re.fullmatch(f"[{lessons.LANDS}S-]{{{CELL_COUNT}}}", given)
        and re.fullmatch("[0-9a-z]{1,20}", photo)
    ):
        raise Refusal(_("Cette lecture de photo est incomplète. Reprenez la photo."))
    examples = {index: letter for index, letter in enumerate(given) if letter != "-"}
    stored = memory.known(request, sheet)
    lesson = {} if "afresh" in request.POST else lessons.recalled(stored, photo=photo)
    traced = tracing.trace(posted_grid(request, entry)[1].grid, entry, lessons.LOOK.findall(looks), examples, lesson)
    learned = lessons.with_lesson(stored, traced.lesson if examples else {}, photo=photo)
    if learned != stored and (examples or stored) and (sheet or own_box(request)):
        memory.keep(request, sheet, learned if learned["lessons"] else None)
    return JsonResponse(
        {"letters": traced.letters, "unsure": traced.unsure, "decisive": traced.decisive, "known": "".join(lesson)}
    )


@endpoint(READ, ON_SHEET, cache=NEVER)
def kept(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    if (jpeg := kept_photos.photo_of(sheet=sheet_or_404(code), entry_id=pk)) is None:
        raise Http404
    return HttpResponse(jpeg, content_type="image/jpeg")
