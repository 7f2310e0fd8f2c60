"""A club's decks and Reterra categories. A deck's own pages belong to `cards`."""

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.buildings.forms import BuildingForm, CategoryForm
from cards.buildings.models import Building, Category
from cards.buildings.services import delete_building
from cards.models import Deck
from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted, saving
from cards.toolkit.slow_work import slow_download
from cards.workshop.printing import deck_pdf_response
from games.clubs import questions
from games.clubs.access import Visit, one_of
from games.clubs.forms.clubs import DeckForm
from games.clubs.services import boxes, content
from games.clubs.views.gates import MEMBERS, ORGANISERS


@endpoint(READ, MEMBERS)
def listing(visit: Visit) -> HttpResponse:
    return _content_page(visit, DeckForm())


@endpoint(WRITE, ORGANISERS, creates=True, limit="creations")
def new_deck(visit: Visit) -> HttpResponse:
    form = DeckForm(visit.request.POST)
    if form.is_valid():
        with saving(form):
            return redirect(content.create_deck(club=visit.club, **form.cleaned_data))
    return _content_page(visit, form)


@slow_download
@endpoint(READ, MEMBERS.back_to("content"), limit="documents")
def print_deck(visit: Visit, pk: int) -> HttpResponse:
    return deck_pdf_response(visit.request, one_of(Deck.objects.filter(club_link__club=visit.club), pk))


@endpoint(FORM, ORGANISERS.back_to("content"), creates=True, limit="creations")
def new_category(visit: Visit) -> HttpResponse:
    return _category_page(visit, Category(listed=False))


@endpoint(FORM, ORGANISERS.back_to("content"))
def edit_category(visit: Visit, pk: int) -> HttpResponse:
    category = one_of(Category.objects.filter(club_link__club=visit.club, listed=False), pk)
    if "delete" in visit.request.POST:
        if visit.must_ask:
            return visit.ask(questions.deleting(category))
        content.delete_category(category=category)
        return visit.done(_("La catégorie est supprimée."), "content")
    return _category_page(visit, category)


def _category_page(visit: Visit, category: Category) -> HttpResponse:
    deleting = questions.deleting(category) if category.pk else None
    form = CategoryForm(posted(visit.request), instance=category, buildings=content.offered_buildings(visit.club))
    if form.is_valid():
        with saving(form):
            content.save_category(club=visit.club, form=form)
            return visit.done(_("La catégorie est enregistrée."), "content")
    return visit.render("edit_content", form=form, heading=_("Catégorie du club"), deleting=deleting)


@endpoint(FORM, ORGANISERS.back_to("content"), creates=True, limit="creations")
def new_building(visit: Visit) -> HttpResponse:
    return _building_page(visit, Building(listed=False))


@endpoint(FORM, ORGANISERS.back_to("content"))
def edit_building(visit: Visit, pk: int) -> HttpResponse:
    building = one_of(Building.objects.filter(club_link__club=visit.club, listed=False), pk)
    if "delete" in visit.request.POST:
        if visit.must_ask:
            return visit.ask(questions.deleting(building))
        delete_building(building=building)
        return visit.done(_("Le bâtiment est supprimé."), "content")
    return _building_page(visit, building)


def _building_page(visit: Visit, building: Building) -> HttpResponse:
    deleting = questions.deleting(building) if building.pk else None
    form = BuildingForm(posted(visit.request), instance=building)
    if form.is_valid():
        with saving(form):
            content.save_building(club=visit.club, form=form)
            return visit.done(_("Le bâtiment est enregistré. Placez-le dans une catégorie pour y jouer."), "content")
    return visit.render("edit_content", form=form, heading=_("Bâtiment du club"), deleting=deleting)


def _content_page(visit: Visit, form: DeckForm) -> HttpResponse:
    return visit.render(
        "content",
        form=form,
        decks=Deck.objects.filter(club_link__club=visit.club).annotate(count=Count("cards")).order_by("kind", "name"),
        categories=Category.objects.filter(club_link__club=visit.club).prefetch_related("picks__building"),
        buildings=Building.objects.filter(club_link__club=visit.club),
        box=boxes.box_of(visit.club),
    )
