from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from cards.decks import services
from cards.decks.access import visible_content
from cards.history_admin.admin import RecordedAdmin
from cards.models import Deck
from cards.toolkit.admin import CarefulAdmin
from cards.toolkit.forms import refusals_in


class DeckForm(forms.ModelForm[Deck]):
    def clean(self) -> None:
        deck = Deck(pk=self.instance.pk, kind=self.cleaned_data.get("kind", self.instance.kind))
        deck.listed = self.instance.listed
        with refusals_in(self, "name"):
            if "name" in self.cleaned_data:
                self.cleaned_data["name"] = services.clean_deck_name(deck, self.cleaned_data["name"])


@admin.register(Deck)
class DeckAdmin(RecordedAdmin, CarefulAdmin):
    form = DeckForm
    fields = ("name", "kind")
    list_display = ("link", "kind", "in_play", "shortcuts")
    list_display_links = None
    list_filter = ("kind",)
    search_fields = ("name",)
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deck]:
        decks: QuerySet[Deck] = super().get_queryset(request)
        decks = decks.annotate(in_play=Count("cards", filter=Q(cards__is_active=True)))
        decks = decks.order_by("-listed", "kind", "-is_default", "name")
        return visible_content(request.user, decks)

    def get_readonly_fields(self, request: HttpRequest, obj: Deck | None = None) -> tuple[str, ...]:
        return ("kind",) if obj else ()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Django would list every card."""
        decks = list(objs)
        cards = sum(deck.cards.count() for deck in decks)
        protected = [_("« %(deck)s » est un paquet par défaut.") % {"deck": deck} for deck in decks if deck.is_default]
        return [str(deck) for deck in decks], {_("paquets"): len(decks), _("cartes"): cards}, set(), protected

    def response_add(self, request: HttpRequest, obj: Deck, post_url_continue: str | None = None) -> HttpResponse:
        return redirect(obj) if "_save" in request.POST else super().response_add(request, obj, post_url_continue)

    @admin.display(description=_("paquet"), ordering="name")
    def link(self, deck: Deck) -> str:
        remark = _("par défaut") if deck.is_default else "" if deck.listed else _("privé")
        cards = reverse(f"admin:cards_{deck.kind}card_changelist")
        return format_html('<a href="{}?paquet={}"><b>{}</b></a> <small>{}</small>', cards, deck.pk, deck, remark)

    @admin.display(description=_("en jeu"), ordering="in_play")
    def in_play(self, deck: Any) -> int:
        return int(deck.in_play)

    @admin.display(description=_("raccourcis"))
    def shortcuts(self, deck: Deck) -> str:
        return render_to_string("cards/_shortcuts.html", {"deck": deck})
