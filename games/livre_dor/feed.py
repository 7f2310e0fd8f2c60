"""The public book's Atom feed."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import READ, endpoint
from cards.toolkit.links import shareable_url
from games.livre_dor.access import entries
from games.livre_dor.views.shared import BOOK

LENGTH = 30


@endpoint(READ, BOOK)
def atom(request: HttpRequest) -> HttpResponse:
    feed = Atom1Feed(
        title=_("Le livre d’or de Tablée"),
        link=shareable_url(request, f"{reverse('livre_dor:home')}?livre=public"),
        description="",
        feed_url=shareable_url(request, request.path),
        language="fr",
    )
    # Only a public entry has a date of publication.
    for entry in entries().filter(published_at__isnull=False).order_by("-published_at")[:LENGTH]:
        link = shareable_url(request, entry.get_absolute_url())
        feed.add_item(
            title=str(entry),
            link=link,
            unique_id=link,
            description=render_to_string("livre_dor/_feed_item.html", {"entry": entry, "request": request}),
            author_name=entry.signature or _("Anonyme"),
            pubdate=entry.published_at,
            updateddate=entry.published_at,
        )
    return HttpResponse(feed.writeString("utf-8"), feed.content_type)
