"""Tables as an administrator may see them: no snapshot, no log, no text, no secret."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.models import Game, Seat


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ("name", "plays", "is_host", "presence", "rank")


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    fields = list_display = ("code", "kind", "pace", "status", "created_at", "has_automata", "abandoned")
    list_filter = ("kind", "status", "pace")
    search_fields = ("code",)
    ordering = ("-pk",)
    inlines = [SeatInline]
    view_on_site = False
