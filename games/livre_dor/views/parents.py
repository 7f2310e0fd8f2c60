"""A parent's link. It opens whatever the child has chosen since, so that a parent can always say no."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from cards.toolkit.endpoints import FORM, READ, endpoint
from cards.toolkit.forms import posted, refusals_in
from games.livre_dor.access import entries, entry_from_link, key_from_link
from games.livre_dor.forms.consent import ParentForm
from games.livre_dor.services import consenting
from games.livre_dor.views.reading import photo_response
from games.livre_dor.views.shared import BOOK, go_back


@endpoint(FORM, BOOK)
def parent_link(request: HttpRequest, token: str) -> HttpResponse:
    entry = entries().filter(key=key_from_link(token, "parent")).first()
    if entry and "revoke" in request.POST:
        consenting.revoke_parent(entry=entry)
        return go_back(request, request.path)
    form = ParentForm(posted(request))
    if entry and form.is_valid():
        name, seen = form.cleaned_data["name"], request.POST.get("seen", "")
        with refusals_in(form):
            consenting.record_parent(entry=entry, name=name, seen=seen, knows_refusal="unrefused" not in request.POST)
            return go_back(request, request.path)
    context = {"entry": entry, "form": form, "token": token}
    return render(request, "livre_dor/parent.html", context, status=200 if entry and entry.is_given else 404)


@endpoint(READ, BOOK)
def parent_photo(request: HttpRequest, token: str) -> HttpResponse:
    entry = entry_from_link(token, "parent")
    if not entry.shows_to_parent:
        raise Http404
    return photo_response(entry.photo)
