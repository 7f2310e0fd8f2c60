from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import Script
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from cards.buildings.land import Terrain
from cards.buildings.wording import terrain_name
from cards.history_admin.admin import RecordedAdmin
from cards.tiles import drawing, services, wording
from cards.tiles.forms import CORNERS, TileForm
from cards.tiles.models import LandTile
from cards.tiles.tile import GEAR_MARK, LETTERS, SOURCE_TEXT, Tile
from cards.toolkit.admin import CarefulAdmin


class ShowsFilter(admin.SimpleListFilter):
    title = _("contenu")
    parameter_name = "shows"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        terrains = [(LETTERS[terrain], terrain_name(terrain)) for terrain in Terrain]
        return [*terrains, (SOURCE_TEXT[0], _("Source d’énergie")), (GEAR_MARK, _("engrenage")), ("*", _("Relique"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[LandTile]) -> QuerySet[LandTile]:
        # SQLite's LIKE ignores case, and would take the relic "*f" for a forest.
        sign = self.value()
        return queryset.filter(pk__in=[tile.pk for tile in queryset if sign in tile.plots]) if sign else queryset


@admin.register(LandTile)
class LandTileAdmin(RecordedAdmin, CarefulAdmin):
    form = TileForm
    history_words = {"plots": lambda plots: wording.describe(Tile.from_text(plots, start=False))}
    list_display = ["picture", "number", "description", "start", "in_play"]
    list_display_links = ["picture", "number"]
    list_filter = [ShowsFilter, "start", "in_play"]
    list_per_page = 200
    readonly_fields = ["preview"]
    change_list_template = "tiles/admin_list.html"
    change_form_template = "tiles/admin_form.html"

    class Media:
        css = {"all": ["tiles/admin.css"]}
        js = [Script("tiles/admin.js", type="module")]

    def get_fields(self, request: HttpRequest, obj: LandTile | None = None) -> list[Any]:
        if obj and not self.has_change_permission(request, obj):
            return ["preview", "start", "in_play"]
        return ["preview", CORNERS[:2], CORNERS[2:], "source", "start", "in_play"]

    def get_urls(self) -> list[URLPattern]:
        return [path("preview/", self.admin_site.admin_view(self.draw), name="tiles_preview"), *super().get_urls()]

    def draw(self, request: HttpRequest) -> HttpResponse:
        form = TileForm(request.GET)
        return HttpResponse(drawing.picture(0, form.instance.tile)) if form.is_valid() else HttpResponseBadRequest()

    def save_model(self, request: HttpRequest, obj: LandTile, form: Any, change: bool) -> None:
        obj.number = obj.number or services.next_number()
        super().save_model(request, obj, form, change)

    @admin.display(description=_("tuile"))
    def picture(self, record: LandTile) -> str:
        return drawing.picture(record.number, record.tile)

    @admin.display(description=_("aperçu"))
    def preview(self, record: LandTile) -> str:
        picture = self.picture(record) if record.pk else ""
        return format_html('<div class="tile-preview" data-url="{}">{}</div>', reverse("admin:tiles_preview"), picture)

    @admin.display(description=_("cases"))
    def description(self, record: LandTile) -> str:
        return wording.describe(record.tile)
