"""An author's page, its book, and the organisers' corrections."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from cards.toolkit.confirming import Question
from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted, saving
from cards.toolkit.pagination import page_of
from cards.toolkit.slow_work import slow_download
from games.clubs.access import Visit, one_of
from games.clubs.forms.authors import CorrectionForm
from games.clubs.models import Player
from games.clubs.selectors import parents, works
from games.clubs.services import proofreading
from games.clubs.services.badges import seats_opened_by
from games.clubs.views.gates import ORGANISERS, PLAYERS
from games.livre_dor.access import reader_of
from games.livre_dor.printing.downloads import book_response
from games.livre_dor.printing.pdf import missing_in
from games.livre_dor.services.nominating import nominate
from games.livre_dor.views.consent import decide_as_author
from games.livre_dor.views.shared import go_back, numbers_in
from games.writing.photos import photo_response

PAGE_SIZE = 30


@endpoint(READ, PLAYERS)
def author(visit: Visit, pk: int) -> HttpResponse:
    player, shown = _works(visit, pk)
    book, page = works.book_of(player, shown), page_of(visit.request, shown, PAGE_SIZE)
    is_author = visit.me == player
    return visit.render(
        "authors/author",
        player=player,
        is_author=is_author,
        page=page,
        works=[(parents.year_name(parents.year_of(work.piece.written_on)), work) for work in page],
        has_book=bool(book.pieces),
        withheld=[work.piece for work in shown if work.lacks_parent and not work.is_set_aside],
        lacking=missing_in(book),
    )


@slow_download
@endpoint(READ, PLAYERS, limit="documents")
def book(visit: Visit, pk: int, extension: str) -> HttpResponse:
    return book_response(works.book_of(*_works(visit, pk)), extension)


@endpoint(READ, PLAYERS)
def sheet(visit: Visit, pk: int, text: int) -> HttpResponse:
    return photo_response(one_of(_oneself(visit, pk).texts, text).photo)


@endpoint(WRITE, PLAYERS)
def offer(visit: Visit, pk: int, text: int) -> HttpResponse:
    entry = nominate(text=one_of(_oneself(visit, pk).texts, text))
    return redirect(visit.club.url("author_choices", pk, entry.key))


@endpoint(FORM, PLAYERS)
def choices(visit: Visit, pk: int, key: str) -> HttpResponse:
    entry = get_object_or_404(_oneself(visit, pk).entries, key=key)
    return decide_as_author(visit.request, entry, back=visit.club.url("author", pk))


@endpoint(READ, ORGANISERS)
def club_texts(visit: Visit) -> HttpResponse:
    if not visit.proofreads:
        return redirect(visit.club.url("consents"))
    page = page_of(visit.request, works.told_texts(visit.club), PAGE_SIZE)
    return visit.render("authors/club_texts", page=page, works=[works.played_work(text) for text in page])


@endpoint(FORM, ORGANISERS.back_to("club_texts"))
def correct(visit: Visit, pk: int) -> HttpResponse:
    if not visit.proofreads:
        raise Http404
    club, request = visit.club, visit.request
    text = one_of(works.told_texts(club), pk)
    work, back = works.played_work(text), _way_back(visit)
    restoring = Question(_("Rétablir le texte de l’auteur ?"), [_("La correction sera effacée.")], _("Rétablir"))
    if request.POST.get("act") == "restore":
        if visit.must_ask:
            return visit.ask(restoring)
        proofreading.restore(club=club, text=text)
        return go_back(request, back, _("Le texte de l’auteur est rétabli."))
    form = CorrectionForm(posted(request), initial={"body": work.piece.body})
    form.fields["body"].widget.attrs["lang"] = text.language
    if form.is_valid():
        with saving(form):
            proofreading.correct(club=club, text=text, body=form.cleaned_data["body"], by=visit.user)
            return go_back(request, back, _("La correction est enregistrée. L’original est gardé."))
    entry = getattr(text, "entry", None)
    asks_again = bool(entry and (entry.is_public or entry.parent_agreed_at))
    return visit.render(
        "authors/correct_text", form=form, work=work, back=back, restoring=restoring, asks_again=asks_again
    )


def _works(visit: Visit, pk: int) -> tuple[Player, list[works.Work]]:
    player = one_of(visit.club.players.all(), pk)
    if visit.me == player:
        return player, _oneself(visit, pk).works()
    if not visit.is_member:
        raise Http404
    return player, works.shown_works(player, reader_of(visit.request), proofreads=visit.proofreads)


def _oneself(visit: Visit, pk: int) -> works.Author:
    if not visit.me or visit.me.pk != pk:
        raise Http404
    return works.Author(visit.me, reader_of(visit.request), seats_opened_by(visit.me))


def _way_back(visit: Visit) -> str:
    """The page of the list, or of the author's, that the organiser came from."""
    author, page = (numbers_in(visit.request.GET.getlist(name)) for name in ("auteur", "page"))
    listing = visit.club.url("author", author[0]) if author else visit.club.url("club_texts")
    return f"{listing}?page={page[0]}" if page else listing
