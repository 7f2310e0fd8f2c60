"""What a phone reads to install the site, and the script that shows its notices."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit import site_settings
from cards.toolkit.endpoints import READ, cached, endpoint

PAPER = "#f8f0df"
ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable"))


@endpoint(READ, cache=cached(private=True, max_age=3600))
def manifest(request: HttpRequest) -> HttpResponse:
    shortcuts = {
        "games:mine": _("Mes parties"),
        "games:find": _("Rejoindre une table"),
        "scoring:home": _("Feuille de score"),
    }
    content = {
        "id": "/",
        "name": site_settings.current().name,
        "short_name": site_settings.current().name,
        "description": _("On écrit, on joue, on garde tout"),
        "lang": request.LANGUAGE_CODE,
        "start_url": reverse("home"),
        "scope": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {"src": static(f"notices/{name}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
            for name, side, purpose in ICONS
        ],
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@endpoint(READ, cache=cached(no_cache=True))
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its address must never change, which a static file's does with its content."""
    response = render(request, "notices/service-worker.js", content_type="text/javascript; charset=utf-8")
    response["Service-Worker-Allowed"] = "/"
    return response
