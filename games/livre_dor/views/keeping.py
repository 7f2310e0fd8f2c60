"""A club's organisers moderate its shelf."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, WRITE, endpoint
from cards.toolkit.forms import posted
from games.livre_dor.access import OFFERED_TO_CLUB, REPORTED, entries, reader_of, signed_path
from games.livre_dor.forms.consent import ShelfForm
from games.livre_dor.models import Audience, Hider
from games.livre_dor.ports import Role, clubs
from games.livre_dor.services import moderating
from games.livre_dor.views.shared import BOOK, go_back


@endpoint(FORM, BOOK)
def moderation(request: HttpRequest, key: str) -> HttpResponse:
    shelf = reader_of(request).shelf(key, Role.KEEPER)
    form = ShelfForm(posted(request), initial={"for_children": shelf.for_children})
    if form.is_valid():
        moderating.declare_children(shelf=shelf, for_children=form.cleaned_data["for_children"])
        return go_back(request, request.path, _("C’est noté."))
    shelved = entries().filter(OFFERED_TO_CLUB, shelf=shelf).order_by("-pk")
    without_parent = shelved.filter(moderating.WITHOUT_PARENT, audience=Audience.EVERYONE, hidden="")
    context = {
        "shelf": shelf,
        "form": form,
        "consents": clubs().consents_of(shelf),
        "flagged": shelved.filter(REPORTED | ~Q(hidden="")).prefetch_related("reports"),
        "without_parent": [(entry, signed_path(entry, "parent")) for entry in without_parent],
    }
    return render(request, "livre_dor/moderation.html", context)


@endpoint(WRITE, BOOK)
def moderate(request: HttpRequest, key: str) -> HttpResponse:
    entry = get_object_or_404(entries().filter(OFFERED_TO_CLUB, shelf__in=reader_of(request).kept_shelves), key=key)
    act, standing = request.POST.get("act", ""), request.POST.get("standing", "")
    moderating.moderate(entry=entry, act=act, by=Hider.CLUB, standing=standing)
    if entry.audience == Audience.EVERYONE and entry.reports.exists():
        messages.info(
            request, _("Ce texte est destiné au livre public : la modération du site verra aussi ce signalement.")
        )
    assert entry.shelf
    return go_back(request, reverse("livre_dor:moderation", args=[entry.shelf.key]), _("C’est noté."))
