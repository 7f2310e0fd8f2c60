from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from cards.buildings import codec, services, wording
from cards.buildings.forms import BuildingForm, CategoryForm
from cards.buildings.models import COLOURS, Building, Category
from cards.decks.access import may_see_private, visible_content
from cards.history.recording import recording
from cards.history_admin.admin import RecordedAdmin
from cards.toolkit.admin import CarefulAdmin
from cards.toolkit.wording import labelled


class SiteContentAdmin(RecordedAdmin, CarefulAdmin):
    """What a club or a visitor keeps for themselves is hidden from editors, as a private deck is."""

    save_as = True

    class Media:
        css = {"all": ["buildings/cards.css", "buildings/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        return visible_content(request.user, rows)

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [*self.list_filter, "listed"] if may_see_private(request.user) else list(self.list_filter)


class CategoryFilter(admin.SimpleListFilter):
    title = _("catégorie")
    parameter_name = "picks__category__id__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        categories = visible_content(request.user, Category.objects.all())
        return [(str(pk), name) for pk, name in categories.values_list("pk", "name")]

    def has_output(self) -> bool:
        return True

    def queryset(self, request: HttpRequest, queryset: QuerySet[Building]) -> QuerySet[Building]:
        if (chosen := self.value()) is None:
            return queryset
        return queryset.filter(picks__category=int(chosen)) if chosen in dict(self.lookup_choices) else queryset.none()


@admin.register(Building)
class BuildingAdmin(SiteContentAdmin):
    form = BuildingForm
    history_words = dict.fromkeys(("violet", "orange"), lambda side: wording.sentences(codec.side_from_json(side)))
    list_display = ["name", "drawing", "violet_side", "orange_side", "supply", "unofficial"]
    list_filter = ["unofficial", CategoryFilter]
    search_fields = ["name", "folded_name"]
    fields = ["name", "unofficial", "shape", ("supply_2", "supply_3", "supply_4"), "violet", "orange"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Django would name every category that holds a building, private ones included."""
        deleted, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        if protected and not may_see_private(request.user):
            uses = [(services.category_using(building), building) for building in objs]
            protected = [labelled(category, building) for category, building in uses if category]
        return deleted, counts, forbidden, protected

    @admin.display(description=_("forme"))
    def drawing(self, building: Building) -> str:
        return render_to_string("buildings/_shape.html", {"shape": building.design().shape})

    @admin.display(description=_("face violette"))
    def violet_side(self, building: Building) -> str:
        return wording.sentences(building.design().violet)

    @admin.display(description=_("face orange"))
    def orange_side(self, building: Building) -> str:
        return wording.sentences(building.design().orange)

    @admin.display(description=_("exemplaires"))
    def supply(self, building: Building) -> str:
        return "\u00a0/\u00a0".join(map(str, building.design().supply))


@admin.register(Category)
class CategoryAdmin(SiteContentAdmin):
    form = CategoryForm
    history_words = {"cards": lambda picks: "\n".join(f"{name} ({dict(COLOURS)[colour]})" for name, colour in picks)}
    list_display = ["name", "card_titles", "is_mix", "first_game", "listed"]
    list_filter = ["is_mix"]
    search_fields = ["name"]
    fields = ["name", "description", "card_1", "card_2", "card_3", "card_4", "card_5", "is_mix", "first_game"]

    def get_readonly_fields(self, request: HttpRequest, obj: Category | None = None) -> tuple[str, ...]:
        return ("first_game",) if obj and not obj.listed else ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return super().get_queryset(request).prefetch_related("picks__building")

    def save_model(self, request: HttpRequest, obj: Category, form: CategoryForm, change: bool) -> None:
        with recording(obj, Category.objects.filter(first_game=True)):
            if obj.first_game and obj.listed:
                Category.objects.update(first_game=False)
            form.save()

    def save_related(self, request: HttpRequest, form: CategoryForm, formsets: Any, change: bool) -> None:
        """The five cards are saved with their category, as one change."""

    @admin.display(description=_("cartes"))
    def card_titles(self, category: Category) -> str:
        return ", ".join(map(wording.card_title, category.cards()))
