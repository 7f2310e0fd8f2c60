"""Mon carnet, and a member's own data."""

from django.contrib import messages
from django.contrib.auth import logout
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, endpoint
from cards.toolkit.forms import posted, refusals_in
from cards.toolkit.pagination import page_of
from cards.toolkit.slow_work import run_apart, slow_download
from games.accounts.models import User
from games.livre_dor.access import entries, reader_of
from games.livre_dor.forms.account import DeletionForm
from games.livre_dor.models import Consent, Entry
from games.livre_dor.notebook import Note, notebook_book, notes_of
from games.livre_dor.printing.downloads import attachment, book_response
from games.livre_dor.printing.pdf import missing_in
from games.livre_dor.selection import NEWEST_FIRST, PAGE_SIZE, Selection
from games.livre_dor.services import accounts
from games.livre_dor.slots import reminders
from games.livre_dor.views.shared import BOOK


@endpoint(READ, BOOK)
def notebook(request: HttpRequest) -> HttpResponse:
    selection, notes = _search(request)
    numbered = page_of(request, notes, PAGE_SIZE)
    context = {"selection": selection, "page": numbered, "reminders": reminders(request)}
    context["lacking"] = missing_in(notebook_book(notes, ""))
    return render(request, "livre_dor/notebook.html", context | {"has_entrusted": _entrusted(request).exists()})


@endpoint(READ, BOOK)
def entrusted(request: HttpRequest) -> HttpResponse:
    numbered = page_of(request, _entrusted(request).order_by(*NEWEST_FIRST), 50)
    return render(request, "livre_dor/entrusted.html", {"page": numbered})


@endpoint(READ, BOOK, limit="documents")
@slow_download
def download_notebook(request: HttpRequest, extension: str) -> HttpResponse:
    owner = str(request.user) if request.user.is_authenticated else ""
    return book_response(notebook_book(_search(request)[1], owner), extension)


@endpoint(READ, BOOK, signed_in=True, limit="documents")
@slow_download
def download_data(request: HttpRequest) -> HttpResponse:
    return attachment(run_apart(accounts.archive_of, _member(request).pk), "application/zip", "mes-donnees.zip")


@endpoint(FORM, BOOK, signed_in=True, limit="passwords")
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(posted(request), user=_member(request))
    if form.is_valid():
        with refusals_in(form):
            accounts.delete_account(user=form.user, erase_texts=form.cleaned_data["erase_texts"])
            logout(request)
            messages.success(request, _("Votre compte est supprimé. Merci d’avoir joué avec nous."))
            return redirect("home")
    return render(request, "livre_dor/delete_account.html", {"form": form})


def _member(request: HttpRequest) -> User:
    return User.objects.get(pk=request.user.pk or 0)


def _entrusted(request: HttpRequest) -> QuerySet[Entry]:
    return entries().filter(reader_of(request).entrusted, consent=Consent.GIVEN)


def _search(request: HttpRequest) -> tuple[Selection, list[Note]]:
    selection = Selection.read(reader_of(request), {"q": request.GET.get("q", "")})
    notes = notes_of(selection.reader.guests)
    return selection, [note for note in notes if note.answers(selection.query)] if selection.is_filtered else notes
