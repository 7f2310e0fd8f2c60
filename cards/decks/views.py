from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse

from cards.decks.access import may_see_picture
from cards.decks.picture_store import MEDIA_TYPES, NAME, picture_path
from cards.toolkit.endpoints import READ, endpoint


@endpoint(READ)
def picture(request: HttpRequest, name: str, small: bool = False) -> HttpResponse:
    if not NAME.fullmatch(name) or not may_see_picture(request.user, name.partition(".")[0]):
        raise Http404
    return picture_response(picture_path(name), small=small)


def picture_response(path: Path, *, small: bool) -> HttpResponse:
    """The policy would stop a script even in a picture opened by itself."""
    if not path.is_file():
        raise Http404
    headers = {
        "Cache-Control": "private, max-age=31536000, immutable",
        "Content-Security-Policy": "default-src 'none'; sandbox",
    }
    content = path.read_bytes()
    if small and path.suffix == ".jpg":
        from cards.decks.pictures.photos import thumbnail

        content = thumbnail(content)
    return HttpResponse(content, MEDIA_TYPES[path.suffix[1:]], headers=headers)
