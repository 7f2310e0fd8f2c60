from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from cards.decks.access import may_see_picture
from cards.decks.faces import face_of
from cards.toolkit.endpoints import FORM, READ, endpoint
from cards.toolkit.submissions import KEY_FIELD
from games.accounts.guests import ensure_guest
from games.livre_dor.access import reader_of
from games.livre_dor.forms.paper import PaperForm, cards_for
from games.livre_dor.services.paper import enter_from_paper, typed_before
from games.livre_dor.views.shared import BOOK, numbers_in, outcome_of

# The sheets of one round share all this. An age and an agreement are each author's own.
CARRIED_OVER = ("prompt_kind", "prompt", "card", "street", "written_on", "audience", "signing")


@endpoint(FORM, BOOK, signed_in=True, creates=True, limit="creations")
def paper(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("livre", "")
    shelf = reader_of(request).shelf(key) if key else None
    form = PaperForm(request, shelf=shelf, initial=request.session.pop("livre_dor.paper", {}))
    if not form.is_valid():
        return render(request, "livre_dor/paper.html", {"form": form, "shelf": shelf})
    data = form.cleaned_data
    entry = enter_from_paper(
        typist=ensure_guest(request),
        choices=form.choices(recorded_by="" if data["statement"] == "own" else str(request.user)),
        prompt=form.chosen_prompt(),
        shelf=shelf,
        even_if_known=bool(request.POST.get(KEY_FIELD)),
        **{name: data[name] for name in ("written_on", "street", "votes", "photo")},
    )
    messages.add_message(request, *outcome_of(entry, named=True))
    if twin := typed_before(entry, reader_of(request).guests):
        said, label = (
            _("Vous aviez déjà saisi ce texte : il y est donc deux fois."),
            _("Corriger ou retirer le premier"),
        )
        address = reverse("livre_dor:choices", args=[twin.key])
        messages.warning(request, format_html('{} <a href="{}">{}</a>', said, address, label))
    if "another" in request.POST:
        request.session["livre_dor.paper"] = {name: request.POST.get(name, "") for name in CARRIED_OVER}
        return redirect(request.get_full_path())
    return redirect("livre_dor:choices" if entry.asks_parent else "livre_dor:entry", entry.key)


@endpoint(READ, BOOK, signed_in=True)
def card_preview(request: HttpRequest) -> HttpResponse:
    card = cards_for(request).filter(pk__in=numbers_in(request.GET.getlist("card")[:1])).first()
    if not card:
        return HttpResponse()
    face = face_of(card)
    if card.picture_id and not may_see_picture(request.user, card.picture_id):
        return HttpResponse(format_html('<p lang="fr">{}</p>', face.description))
    return render(request, "site/card.html", {"face": face})
