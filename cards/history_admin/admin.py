"""The history in the admin: each thing's own page, and the whole site's."""

from collections.abc import Callable
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.decks import services
from cards.history.recording import recording
from cards.history_admin.access import may_restore, visible_changes, visible_subjects
from cards.history_admin.wording import MODELS, Differences
from cards.models import Change
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_line, fold

CHANGES_PER_PAGE = 30
WIDE_PAGE = {"is_nav_sidebar_enabled": False}


def history_page(
    request: HttpRequest, model_admin: Any, changes: list[Change], latest: Change | None, **context: Any
) -> HttpResponse:
    differences = Differences(changes)
    context |= {
        "rows": [(change, differences.of(change), may_restore(request.user, change)) for change in changes],
        "latest": latest,
        "opts": model_admin.opts,
    }
    return TemplateResponse(request, "admin/history.html", model_admin.admin_site.each_context(request) | context)


class RecordedAdmin(admin.ModelAdmin[Any]):
    """Its saves go into the history, and its « Historique » shows those made anywhere."""

    # By field: how to say a value that the history stores in a notation of the app's own.
    history_words: ClassVar[dict[str, Callable[[Any], str]]] = {}

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        with recording(obj):
            super().save_model(request, obj, form, change)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        if (thing := self.get_object(request, unquote(object_id))) is None:
            raise Http404
        changes = visible_changes(request.user).of(thing)  # type: ignore[attr-defined]
        page = self.get_paginator(request, changes, CHANGES_PER_PAGE).get_page(request.GET.get("page"))
        # Django's own log is all that is known of what came before the first change.
        logged = LogEntry.objects.filter(content_type=get_content_type_for_model(thing), object_id=str(thing.pk))
        if first := changes.last():
            logged = logged.filter(action_time__lt=first.at)
        return history_page(
            request,
            self,
            list(page),
            Change.objects.of(thing).first(),
            title=_("Historique de « %(name)s »") % {"name": thing},
            thing=thing,
            page=page,
            logged=[] if page.has_next() else logged.select_related("user")[:CHANGES_PER_PAGE],
        )


class SubjectFilter(admin.SimpleListFilter):
    title = gettext_lazy("contenu")
    parameter_name = "contenu"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(name, MODELS[name]._meta.verbose_name_plural.capitalize()) for name in visible_subjects(request.user)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Change]) -> QuerySet[Change]:
        return queryset.filter(subject=self.value()) if self.value() else queryset


@admin.register(Change)
class ChangeAdmin(admin.ModelAdmin[Change]):
    """Nobody rewrites the history. An administrator may erase an entry, and so the picture that it keeps."""

    list_display = ("what", "action", "details", "who", "at")
    list_filter = (SubjectFilter, "action", "source")
    list_per_page = 50
    search_fields = ("folded_label",)
    show_facets = admin.ShowFacets.NEVER

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Change | None = None) -> bool:
        return bool(visible_subjects(request.user))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Change | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Change]:
        return visible_changes(request.user)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return super().get_search_results(request, queryset, fold(clean_line(search_term[:200])))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, WIDE_PAGE | (extra_context or {}))

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        differences = Differences(list(listing.result_list))
        for change in listing.result_list:
            change.differences = differences.of(change)
        return listing

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (change := self.get_object(request, unquote(object_id))) is None:
            raise Http404
        if request.method == "POST":
            return self._restore(request, change)
        latest = change.siblings().first()
        return history_page(request, self, [change], latest, title=change.label, whole=self._whole_history(change))

    def _restore(self, request: HttpRequest, change: Change) -> HttpResponse:
        if not may_restore(request.user, change):
            raise PermissionDenied
        try:
            card = services.restore_card(change=change, latest=request.POST.get("latest", ""))
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(self._whole_history(change) or request.path)
        messages.success(request, _("Version rétablie : « %(card)s ».") % {"card": card})
        return redirect(f"admin:cards_{card.deck.kind}card_change", card.pk)

    def _whole_history(self, change: Change) -> str:
        opts = MODELS[change.subject]._meta
        name = f"{change.deck.kind}card" if change.deck else opts.model_name
        return "" if change.is_gone else reverse(f"admin:{opts.app_label}_{name}_history", args=[change.object_id])

    @admin.display(description=gettext_lazy("contenu"), ordering="folded_label")
    def what(self, change: Change) -> str:
        return f"{change.label} ({change.deck or MODELS[change.subject]._meta.verbose_name})"

    @admin.display(description=gettext_lazy("ce qui a changé"))
    def details(self, change: Any) -> str:
        return render_to_string("admin/_differences.html", {"differences": change.differences})

    @admin.display(description=gettext_lazy("par"))
    def who(self, change: Change) -> str:
        return change.signature
