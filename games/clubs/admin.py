from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from cards.toolkit.admin import CarefulAdmin
from games.clubs.models import Club, Member, Policy
from games.clubs.services.clubs import furnish
from games.clubs.services.tables import leave_tables


class MemberInline(admin.TabularInline[Member, Club]):
    model = Member
    autocomplete_fields = ["user"]
    extra = 1

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """A row left alone is not written, so it keeps a role given meanwhile."""
        return super().formfield_for_choice_field(db_field, request, show_hidden_initial=True, **kwargs)


@admin.register(Club)
class ClubAdmin(CarefulAdmin):
    """To found a club for someone, or give an organiser to one that has none. The rest is in the club's pages."""

    list_display = ["name", "slug", "is_public", "created_at"]
    list_filter = ["is_public"]
    search_fields = ["name", "slug"]
    fields = ["name", "slug", "description", "is_public"]
    prepopulated_fields = {"slug": ["name"]}
    inlines = [MemberInline]

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        obj.save()
        if not change:
            furnish(obj)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        club: Club = form.instance
        before = list(club.members.all())
        super().save_related(request, form, formsets, change)
        staying = set(club.members.values_list("user", flat=True))
        club.former_seats.filter(user__in=staying).delete()
        for member in before:
            if member.user_id not in staying:
                leave_tables(member=member)
        club.players.exclude(user__in=club.members.values("user")).update(user=None)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Listing every play would take minutes."""
        return [str(club) for club in objs], {}, set(), []


@admin.register(Policy)
class PolicyAdmin(CarefulAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            return super().changelist_view(request, extra_context)
        return redirect("admin:clubs_policy_change", Policy.objects.get_or_create(pk=1)[0].pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Policy | None = None) -> bool:
        return False
