"""A pile of sheets, which the host photographs or types one after the other."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.decks.pages.card_form import sent
from cards.toolkit.endpoints import FORM, NEVER, endpoint
from cards.toolkit.forms import OneField, ParagraphsField, offer, refusals_in
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import fold
from games.models import Seat
from games.tables import ports
from games.tables.access import viewer_of
from games.tables.views.rendering import table_or_404
from games.veillee.services import sheets
from games.writing.models import LONGEST_TEXT
from games.writing.photo_field import PhotoField, decode_photo


class SheetForm(forms.Form):
    photo = PhotoField()
    body = ParagraphsField(
        label=gettext_lazy("Ou le texte, recopié"),
        max_length=LONGEST_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 3, "class": "written", "autocomplete": "off"}),
    )
    author = OneField(
        label=gettext_lazy("De qui est cette feuille ?"),
        widget=forms.RadioSelect({"class": "turn-names"}),
        error_messages={"invalid_choice": gettext_lazy("Cette personne a déjà un texte dans cette manche.")},
    )

    def __init__(self, *args: Any, authors: list[Seat]) -> None:
        super().__init__(*args)
        self.fields["photo"].label = _("La photo de la feuille")
        offer(self, "author", _by_name(authors))

    def clean(self) -> None:
        self.cleaned_data["photo"] = decode_photo(self)


class MistakeForm(forms.Form):
    wrong = OneField(label=gettext_lazy("Le texte rendu au nom de"))
    right = OneField(label=gettext_lazy("est en réalité celui de"))

    def __init__(self, *args: Any, saved: list[Seat], authors: list[Seat]) -> None:
        super().__init__(*args)
        offer(self, "wrong", _by_name(saved), blank="—")
        offer(self, "right", _by_name(authors), blank="—")


@endpoint(FORM, cache=NEVER, creates=True, limit="additions")
def pile(request: HttpRequest, code: str, number: int) -> HttpResponse:
    table = table_or_404(code)
    if (host := viewer_of(request, table).host) is None:
        raise PermissionDenied(_("Seul l’hôte de la table peut faire cela."))
    try:
        authors = sheets.without_text(table, number)
    except Refusal as refusal:
        raise Http404 from refusal
    saved, is_mistake = sheets.with_sheet(table, number), "wrong" in request.POST
    form = SheetForm(*(() if is_mistake else sent(request)), authors=authors)
    mistake = MistakeForm(request.POST if is_mistake else None, saved=saved, authors=authors)
    if mistake.is_valid():
        wrong, right = mistake.cleaned_data["wrong"], mistake.cleaned_data["right"]
        with refusals_in(mistake):
            sheets.move_sheet(code=code, host_id=host.pk, from_id=wrong.pk, to_id=right.pk, round_number=number)
            messages.success(request, _("Ce texte est maintenant celui de %(name)s.") % {"name": right})
            return redirect(request.path)
    if form.is_valid():
        author, body, photo = (form.cleaned_data[name] for name in ("author", "body", "photo"))
        with refusals_in(form):
            text = sheets.hand_in_sheet(
                code=code, host_id=host.pk, seat_id=author.pk, body=body, photo=photo, round_number=number
            )
            ports.roster().text_handed_in(request, author, number, str(host))
            late = _("La feuille de %(name)s rejoint le mur des textes.")
            said = late if text.round_id else _("La feuille de %(name)s est rendue.")
            messages.success(request, said % {"name": author})
            return redirect(request.path)
    context = {"table": table, "game": table.game, "form": form, "number": number, "authors": authors}
    context |= {"numbers": range(1, table.state.rounds_opened + 1), "mistake": mistake, "saved": saved}
    return render(request, "veillee/pile.html", context, status=400 if request.method == "POST" else 200)


def _by_name(seats: list[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: fold(seat.name))
