from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import TemplateView
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView

from cards.toolkit.endpoints import endpoint
from config.backups import views as backup_views
from config.doctor import views as doctor_views
from config.site import views
from games.tables.kinds import KINDS

admin.site.login = endpoint(limit="sign_ins")(admin.site.login)  # type: ignore[method-assign]
admin.site.password_change = endpoint(limit="passwords")(admin.site.password_change)  # type: ignore[assignment]

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="hosting/api_docs.html"), name="docs"),
    path("", include("scoring.api_urls")),
    path("", include("games.tables.api.urls")),
    path("", include("games.livre_dor.api_urls")),
    path("", include("games.clubs.api_urls")),
    path("", include("games.clubs.api.tournament_urls")),
]

urlpatterns = [
    path("", include("games.urls")),
    path("api/v1/", include((api, "api"))),
    path(
        "", TemplateView.as_view(template_name="site/home.html", extra_context={"kinds": KINDS.values()}), name="home"
    ),
    path("aide/", include("config.site.help_urls")),
    path("credits/", TemplateView.as_view(template_name="site/credits.html"), name="credits"),
    path("confidentialite/", TemplateView.as_view(template_name="notices/privacy.html"), name="privacy"),
    path("healthz", views.health, name="health"),
    path("langue/", endpoint()(set_language), name="set_language"),
    path("attente/", include("cards.toolkit.jobs.urls")),
    path("compte/", include("games.accounts.urls")),
    path("avis/", include("games.notices.urls")),
    path("cartes/", include("cards.urls")),
    path("atelier/", include("cards.workshop.urls")),
    *(path(prefix, include(routes)) for kind in KINDS.values() for prefix, routes in kind.urls.items()),
    path("score/", include("scoring.urls")),
    path("livre-dor/", include("games.livre_dor.urls")),
    path("badge/", include("games.clubs.badge_urls")),
    path("clubs/", include("games.clubs.urls")),
    path("admin/etat/", admin.site.admin_view(doctor_views.status), name="site_status"),
    path("admin/reglages/", admin.site.admin_view(doctor_views.edit_settings), name="site_settings"),
    path("admin/sauvegardes/", admin.site.admin_view(backup_views.backups), name="backups"),
    path("admin/sauvegardes/<str:name>", admin.site.admin_view(backup_views.kept_copy), name="kept_backup"),
    path("admin/", admin.site.urls),
]

handler400 = "config.site.errors.bad_request"
handler403 = "config.site.errors.forbidden"
handler404 = "config.site.errors.not_found"
handler500 = "config.site.errors.server_error"
