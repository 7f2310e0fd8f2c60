from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from cards.picture_store import MEDIA_TYPES, NAME, picture_path


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    """A picture's name is the hash of its content: only someone who was shown it can ask for it."""
    if not NAME.fullmatch(name) or not picture_path(name).is_file():
        raise Http404
    headers = {
        "Cache-Control": "private, max-age=31536000, immutable",
        "Content-Security-Policy": "default-src 'none'; sandbox",
    }
    return HttpResponse(picture_path(name).read_bytes(), MEDIA_TYPES[name.rpartition(".")[2]], headers=headers)
