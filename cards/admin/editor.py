"""The page that a card and a proposal share: the form beside its live preview."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from cards.admin.listing import CardList
from cards.decks import selectors
from cards.decks.pages.card_form import CardForm
from cards.decks.pages.card_views import first_preview
from cards.history_admin.admin import WIDE_PAGE


class CardEditorAdmin(admin.ModelAdmin[Any]):
    list_per_page = 50
    # Each row posts several fields, and Django refuses a thousand.
    list_max_show_all = 100
    show_facets = admin.ShowFacets.NEVER

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, WIDE_PAGE | (extra_context or {}))

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> Any:
        return CardList

    def editor_page(self, request: HttpRequest, form: CardForm, **context: Any) -> HttpResponse:
        context |= {
            "form": form,
            "preview": first_preview(request, form),
            "families": selectors.families(),
            "opts": self.opts,
            "preserved_filters": self.get_preserved_filters(request),
        }
        context = self.admin_site.each_context(request) | context
        return TemplateResponse(request, "admin/cards/editor.html", context, status=400 if form.errors else 200)

    def go_to(self, request: HttpRequest, page: str) -> HttpResponse:
        """The list comes back as it was left."""
        kept: Any = {"preserved_filters": self.get_preserved_filters(request), "opts": self.opts}
        return redirect(add_preserved_filters(kept, reverse(f"admin:cards_{self.opts.model_name}_{page}")))
