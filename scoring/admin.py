from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from scoring.models import Sheet
from scoring.sheets import services


@admin.register(Sheet)
class SheetAdmin(admin.ModelAdmin[Sheet]):
    """To find a lost link, or remove a sheet. Corrections are made on the sheet's own page."""

    list_display = ["__str__", "played_on", "players"]
    fields = ["title", "played_on", "players", "links"]
    search_fields = ["title", "entries__name"]
    date_hierarchy = "played_on"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sheet]:
        return super().get_queryset(request).prefetch_related("entries")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Sheet | None = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Sheet) -> None:
        services.delete_sheet(sheet=obj, by=request.user)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Sheet]) -> None:
        for sheet in queryset:
            services.delete_sheet(sheet=sheet, by=request.user)

    @admin.display(description=_("joueurs"))
    def players(self, sheet: Sheet) -> str:
        return ", ".join(f"{entry} ({entry.total if entry.lines else '…'})" for entry in sheet.entries.all())

    @admin.display(description=_("lien"))
    def links(self, sheet: Sheet) -> str:
        return format_html('<a href="{0}">{0}</a>', sheet.get_absolute_url())
