import re
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.admin import filters
from cards.admin.editor import CardEditorAdmin
from cards.admin.listing import in_a_list
from cards.admin.rows import RowForm, RowFormSet
from cards.decks import selectors, services
from cards.decks.access import may, visible_content
from cards.decks.pages import bulk
from cards.decks.pages.card_form import DeckCardForm, sent
from cards.decks.pages.filters import ORDERS
from cards.decks.shortages import shortage, shortage_without
from cards.decks.typed_cards import InvalidField
from cards.history_admin.admin import RecordedAdmin
from cards.models import Card, Deck, DefiCard, ImageCard, Kind, SurpriseCard
from cards.toolkit.refusals import Refusal

ROW_ID = re.compile(r"form-\d+-id")
DELETE = "delete_selected"


class CardAdmin(RecordedAdmin, CardEditorAdmin):
    kind: Kind
    list_display_links = ("card",)
    search_fields = ("search_text",)
    change_list_template = "admin/cards/card_list.html"

    def _may(self, request: HttpRequest, permission: str, card: Card | None = None) -> bool:
        return may(request.user, permission, card.deck if card else Deck(kind=self.kind))

    def has_view_permission(self, request: HttpRequest, obj: Card | None = None) -> bool:
        return self._may(request, "view_card", obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self._may(request, "add_card")

    def has_change_permission(self, request: HttpRequest, obj: Card | None = None) -> bool:
        return self._may(request, "change_card", obj)

    def has_delete_permission(self, request: HttpRequest, obj: Card | None = None) -> bool:
        return self._may(request, "delete_card", obj)

    def decks(self, request: HttpRequest) -> QuerySet[Deck]:
        """The default one first."""
        decks = Deck.objects.filter(kind=self.kind).order_by("-listed", "-is_default", "name")
        return visible_content(request.user, decks)

    def chosen_deck(self, request: HttpRequest, query: QueryDict) -> Deck | None:
        """The one that the list is filtered by, or else the default one."""
        decks = list(self.decks(request))
        chosen = [deck for deck in decks if str(deck.pk) == query.get("paquet")]
        return next(iter(chosen or [deck for deck in decks if deck.listed]), None)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Card]:
        cards: QuerySet[Card] = super().get_queryset(request)
        return cards.filter(deck__in=self.decks(request)).select_related("deck", "picture")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return selectors.matching(queryset, search_term[:200]), False

    # The list

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return ORDERS.get(request.GET.get("tri", ""), ORDERS[""])

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        deck = self.chosen_deck(request, request.GET)
        context = {"deck": deck, "kind": self.kind, "shortage": deck and shortage(deck)}
        if "_save" in request.POST and self.has_change_permission(request):
            self._warn_of_cards_gone(request)
        response = super().changelist_view(request, context | (extra_context or {}))
        listing = (getattr(response, "context_data", None) or {}).get("cl")
        if listing and listing.formset is not None and listing.formset.is_bound:
            # The rows that were posted come back, whatever has joined or left this page since.
            listing.result_list = listing.with_previews([form.instance for form in listing.formset.forms])
            response.status_code = 400
        return response

    def _warn_of_cards_gone(self, request: HttpRequest) -> None:
        rows = {pk: name.removesuffix("id") for name, pk in request.POST.dict().items() if ROW_ID.fullmatch(name)}
        present = self.get_queryset(request).filter(pk__in=rows).values_list("pk", flat=True)
        for pk in sorted(rows.keys() - set(map(str, present)))[: self.list_max_show_all]:
            typed = request.POST.get(f"{rows[pk]}description") or request.POST.get(f"{rows[pk]}family", "")
            told = _("Une carte a quitté cette liste entre-temps : sa ligne n’est pas enregistrée.")
            messages.warning(request, f"{told} « {typed[:600]} »" if typed else told)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=RowForm, **kwargs)

    def get_changelist_formset(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_formset(request, formset=RowFormSet, **kwargs)

    def message_user(self, request: Any, message: Any, *args: Any, **kwargs: Any) -> None:
        """Django would say « 1 objet carte DÉFI a été modifié »."""
        count = getattr(request, "saved_rows", 0)
        super().message_user(request, bulk.cards_changed(count) if count else message, *args, **kwargs)

    def save_model(self, request: Any, obj: Card, form: Any, change: bool) -> None:
        request.saved_rows = getattr(request, "saved_rows", 0) + 1
        changed = set(form.changed_data) & set(self.list_editable)
        services.save_card(card=obj, values={name: form.cleaned_data[name] for name in changed})

    @admin.display(description=gettext_lazy("carte"), ordering="search_text")
    def card(self, card: Any) -> str:
        return in_a_list(card, card.preview)

    # Actions

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = {}
        for action, label in bulk.actions(request.user, Deck(kind=self.kind)).items():
            name = DELETE if action == "delete" else action
            # Django formats each label with `%`.
            actions[name] = (partial(CardAdmin._act, action=action, label=label), name, label.replace("%", "%%"))
        return actions

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        card = self._found(request, object_id, "delete_card")
        question = self._act(request, Card.objects.filter(pk=card.pk), action="delete", label=_("Supprimer…"))
        return question or self.go_to(request, "changelist")

    def _act(self, request: HttpRequest, chosen: QuerySet[Card], *, action: str, label: str) -> HttpResponse | None:
        """Acts at once, or asks first: for a new value, before a deletion, or when tables would run out of cards."""
        cards, verb = Card.objects.filter(pk__in=list(chosen.values_list("pk", flat=True))), action.partition(":")[0]
        default = Deck.objects.filter(kind=self.kind, is_default=True).first()
        takes_out = verb in {"delete", "deactivate", "move"} and default and action != f"move:{default.pk}"
        warning = shortage_without(default, cards) if default and takes_out else ""
        asks_value, seen, fault = verb in {"family", "credit"}, bulk.fingerprint(cards), ""
        if request.POST.get("seen", seen) != seen:
            fault = _("La sélection a changé entre-temps : vérifiez-la.")
        elif "post" in request.POST or not (warning or asks_value or verb == "delete"):
            try:
                messages.success(request, bulk.carry_out(action, cards, request.POST.get("value", "")))
                return None
            except (InvalidField, Refusal) as refusal:
                fault = str(refusal)
        context = {
            "title": label.removesuffix("…"),
            "opts": self.opts,
            "preserved_filters": self.get_preserved_filters(request),
            "verb": verb,
            "consequences": bulk.deletion_consequences(listed=not cards.filter(deck__listed=False).exists()),
            "count": cards.count(),
            "some": cards.order_by("-pk")[:10],
            "ids": request.POST.getlist("_selected_action"),
            "families": selectors.families(),
        }
        context |= {"seen": seen, "warning": warning, "fault": fault} | self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/cards/confirm.html", context, status=400 if fault else 200)

    # One card

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        deck = self.chosen_deck(request, QueryDict(request.GET.get("_changelist_filters", "")[:1000]))
        if deck is None:
            return redirect("admin:cards_deck_add")
        form = DeckCardForm(*sent(request), card=self.model(deck=deck))
        form.fields["deck"] = forms.ModelChoiceField(
            self.decks(request), label=_("Dans le paquet"), initial=deck, required=False, empty_label=None
        )
        return self._edit(request, form, _("Nouvelle carte %(kind)s") % {"kind": self.kind.label})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        card = self._found(request, object_id, "change_card" if request.method == "POST" else "view_card")
        return self._edit(request, DeckCardForm(*sent(request), card=card), str(card))

    def _found(self, request: HttpRequest, object_id: str, permission: str) -> Card:
        if not self._may(request, permission):
            raise PermissionDenied
        card: Card | None = self.get_object(request, unquote(object_id))
        if card is None:
            raise Http404
        return card

    def _edit(self, request: HttpRequest, form: DeckCardForm, title: str) -> HttpResponse:
        card, is_new = form.card, not form.card.pk
        if done := form.submit():
            (self.log_addition if is_new else self.log_change)(request, card, done)
            messages.success(request, done)
            return self.go_to(request, "add" if "another" in request.POST else "changelist")
        can = {name: self._may(request, name, card) for name in ("change_card", "delete_card")}
        in_livre_dor = selectors.livre_dor_counts([card.pk])[card.pk] if card.pk else None
        return self.editor_page(request, form, title=title, card=card, can=can, in_livre_dor=in_livre_dor)


@admin.register(ImageCard)
class ImageCardAdmin(CardAdmin):
    kind = Kind.IMAGE
    list_display = ("card", "description", "level", "is_active", "deck", "times_drawn")
    list_editable = ("description", "level", "is_active")
    list_filter = (filters.DeckFilter, filters.StateFilter, filters.LevelFilter)


@admin.register(DefiCard)
class DefiCardAdmin(CardAdmin):
    kind = Kind.DEFI
    list_display = ("card", "family", "level", "is_active", "deck", "times_drawn")
    list_editable = ("family", "level", "is_active")
    list_filter = (filters.DeckFilter, filters.StateFilter, filters.LevelFilter, filters.FamilyFilter)


@admin.register(SurpriseCard)
class SurpriseCardAdmin(CardAdmin):
    kind = Kind.SURPRISE
    list_display = ("card", "level", "is_active", "deck", "times_drawn")
    list_editable = ("level", "is_active")
    list_filter = (filters.DeckFilter, filters.StateFilter, filters.LevelFilter, filters.EffectFilter)
