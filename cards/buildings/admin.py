from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from cards.buildings import wording
from cards.buildings.forms import BuildingForm, CategoryForm
from cards.buildings.models import Building, Category


@admin.register(Building)
class BuildingAdmin(admin.ModelAdmin[Building]):
    form = BuildingForm
    list_display = ["name", "drawing", "violet_side", "orange_side", "supply", "unofficial"]
    list_filter = ["unofficial", "listed", ("picks__category", admin.RelatedOnlyFieldListFilter)]
    search_fields = ["name", "folded_name"]
    fields = ["name", "unofficial", "shape", ("supply_2", "supply_3", "supply_4"), "violet", "orange"]
    save_as = True

    class Media:
        css = {"all": ["buildings/cards.css"]}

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
class CategoryAdmin(admin.ModelAdmin[Category]):
    form = CategoryForm
    list_display = ["name", "card_titles", "is_mix", "first_game", "listed"]
    list_filter = ["is_mix", "listed"]
    search_fields = ["name"]
    fields = ["name", "description", "card_1", "card_2", "card_3", "card_4", "card_5", "is_mix", "first_game"]
    save_as = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return super().get_queryset(request).prefetch_related("picks__building")

    def save_model(self, request: HttpRequest, obj: Category, form: CategoryForm, change: bool) -> None:
        if obj.first_game:
            Category.objects.update(first_game=False)
        super().save_model(request, obj, form, change)

    @admin.display(description=_("cartes"))
    def card_titles(self, category: Category) -> str:
        return ", ".join(map(wording.card_title, category.cards()))
