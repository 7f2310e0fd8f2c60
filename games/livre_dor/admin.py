"""Moderation. Nobody edits another's text here, and what was meant for a table or a club stays out of sight."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from cards.toolkit.admin import attention
from cards.toolkit.pagination import page_of
from cards.toolkit.refusals import Refusal
from cards.toolkit.slots import fills
from games.livre_dor.access import MODERATED, may_moderate
from games.livre_dor.models import Entry, Hider, QueuedEntry
from games.livre_dor.search.index import matching
from games.livre_dor.search.words import Query
from games.livre_dor.services import moderating
from games.livre_dor.views.shared import go_back

QUEUE_PAGE = 20


@fills("admin.home")
def texts_on_the_admins_home(request: HttpRequest, **slot: object) -> str:
    if not may_moderate(request.user) or not (count := moderating.site_queue().count()):
        return ""
    words = ngettext("%(count)d texte attend votre relecture", "%(count)d textes attendent votre relecture", count)
    return attention(reverse("admin:livre_dor_queuedentry_changelist"), words % {"count": count})


class ModerationAdmin(admin.ModelAdmin[Entry]):
    def has_view_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return may_moderate(request.user)

    def has_change_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return Entry.objects.filter(MODERATED).select_related("prompt__picture", "shelf")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (entry := self.get_object(request, object_id)):
            raise Http404
        return self.review(request, [entry], title=str(entry))

    def review(self, request: HttpRequest, shown: Any, *, title: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            if entry := self.get_object(request, request.POST.get("entry", "")):
                self.act(request, [entry], request.POST.get("act", ""))
            stays = isinstance(shown, QuerySet) or self.get_queryset(request).filter(pk=shown[0].pk).exists()
            return go_back(request, request.get_full_path() if stays else "admin:livre_dor_entry_changelist")
        numbered = page_of(request, shown, QUEUE_PAGE)
        context = self.admin_site.each_context(request) | {"title": title, "page": numbered, "opts": self.opts}
        return render(request, "livre_dor/admin/review.html", context)

    def act(self, request: HttpRequest, chosen: Any, act: str) -> None:
        seen, standing = request.POST.get("seen", ""), request.POST.get("standing", "")
        for entry in chosen:
            try:
                moderating.moderate(entry=entry, act=act, by=Hider.SITE, seen=seen, standing=standing)
            except Refusal as refusal:
                messages.error(request, f"{entry} — {refusal}")
            else:
                messages.success(request, _("« %(name)s » : c’est noté.") % {"name": entry})


@admin.register(QueuedEntry)
class QueueAdmin(ModerationAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return self.review(request, moderating.site_queue(), title=_("Textes à relire"))


@admin.register(Entry)
class EntryAdmin(ModerationAdmin):
    list_display = ("__str__", "signature", "written_on", "reach", "review", "hidden", "featured_at")
    list_filter = ("review", "hidden", ("featured_at", admin.EmptyFieldListFilter))
    search_fields = ("words",)
    ordering = ("-pk",)
    actions = ("hide", "show", "feature", "unfeature")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Entry], search_term: str
    ) -> tuple[QuerySet[Entry], bool]:
        return queryset.filter(matching(Query.parse(search_term))) if search_term else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.partition("__")[0] in {"review", "hidden", "featured_at"}

    @admin.action(description=gettext_lazy("Masquer"))
    def hide(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        self.act(request, queryset, "hide")

    @admin.action(description=gettext_lazy("Ne plus masquer"))
    def show(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        self.act(request, queryset, "show")

    @admin.action(description=gettext_lazy("Mettre à la une"))
    def feature(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        self.act(request, queryset, "feature")

    @admin.action(description=gettext_lazy("Retirer de la une"))
    def unfeature(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        self.act(request, queryset, "unfeature")
