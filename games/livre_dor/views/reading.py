import secrets
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.files import write_whole
from cards.toolkit.forms import posted
from games.accounts.guests import ensure_guest
from games.livre_dor import contents, files, ports
from games.livre_dor.access import Reader, offers_picture, reader_of
from games.livre_dor.forms.consent import ReportForm
from games.livre_dor.models import Audience, Entry, Favourite
from games.livre_dor.printing.data import Piece
from games.livre_dor.printing.pdf import as_preview
from games.livre_dor.selection import Selection, cursor_of
from games.livre_dor.services import favourites, moderating
from games.livre_dor.views.shared import BOOK, go_back
from games.writing.photos import photo_response as photo_response

SIDE_BY_SIDE = 30


@endpoint(READ, BOOK)
def home(request: HttpRequest) -> HttpResponse:
    selection = Selection.read(reader_of(request), request.GET)
    context = _listing(request, selection)
    example = next(iter(context["entries"]), None)
    return render(request, "livre_dor/home.html", context | {"filters": contents.active_filters(selection, example)})


@endpoint(READ, BOOK)
def card(request: HttpRequest, key: str) -> HttpResponse:
    selection = Selection.read(reader_of(request), {**request.GET.dict(), "carte": key})
    context = _listing(request, selection, size=SIDE_BY_SIDE)
    if not context["entries"]:
        raise Http404
    return render(request, "livre_dor/card.html", context | {"prompt": context["entries"][0].prompt})


@endpoint(READ, BOOK)
def facet(request: HttpRequest, name: str) -> HttpResponse:
    if name not in contents.FACETS:
        raise Http404
    selection = Selection.read(reader_of(request), {"livre": request.GET.get("livre", "")})
    numbered, headings = contents.FACETS[name].page(selection, request.GET.get("page", ""))
    context = {"facet": name, "title": contents.FACETS[name].title, "page": numbered, "headings": headings}
    return render(request, "livre_dor/facet.html", _frame(selection) | context)


@endpoint(READ, BOOK)
def random_entry(request: HttpRequest) -> HttpResponse:
    selection = Selection.read(reader_of(request), request.GET)
    keys = selection.all().order_by().values_list("key", flat=True)
    others = keys.exclude(key=request.GET.get("sauf", "").replace("\0", "")[:12])
    pool = others if others.exists() else keys
    index = secrets.randbelow(pool.count() or 1)
    for key in pool[index : index + 1]:
        return redirect(reverse("livre_dor:entry", args=[key]) + selection.address().rstrip("?"))
    messages.info(request, _("Il n’y a pas encore de texte à tirer au sort."))
    return redirect(reverse("livre_dor:home") + selection.address())


@endpoint(READ, BOOK)
def entry(request: HttpRequest, slug: str) -> HttpResponse:
    reader = reader_of(request)
    shown = reader.entry(slug)
    selection = Selection.read(reader, request.GET)
    shelf = shown.shelf if shown.shelf_id in reader.roles else None
    season = contents.season_of(shown, shelf)
    same_card = Selection(reader, {"carte": shown.prompt_id}).all()
    context = {
        "entry": shown,
        "selection": selection,
        "shelf": shelf,
        "season": season,
        "period": contents.period_of(season),
        "favourites": _favourites(reader, [shown]),
        "following": next(iter(selection.page(cursor_of(shown), size=1).entries), None),
        "others_on_card": same_card.exclude(pk=shown.pk).count(),
        "speaks_for": reader.speaks_for(shown),
        "shares_picture": offers_picture(shown.reach, to_author=not shown.is_public and reader.is_author(shown)),
        "keeps_shelf": shown.shelf_id in reader.kept_shelves and shown.audience >= Audience.CLUB,
    }
    return render(request, "livre_dor/entry.html", context)


@endpoint(READ, BOOK)
def photo(request: HttpRequest, key: str) -> HttpResponse:
    return photo_response(reader_of(request).entry(key).photo)


@endpoint(READ, BOOK, limit="documents")
def preview(request: HttpRequest, key: str) -> HttpResponse:
    shown = reader_of(request).entry(key)
    path = files.preview_path(shown)
    if path.is_file():
        return HttpResponse(path.read_bytes(), "image/png")
    picture = as_preview(Piece.of(shown))
    write_whole(path, picture, sync=False)
    return HttpResponse(picture, "image/png")


@endpoint(WRITE, BOOK)
def favourite(request: HttpRequest, key: str) -> HttpResponse:
    reader = reader_of(request)
    shown, wanted = reader.entry(key), request.POST.get("favourite") == "yes"
    if wanted:
        favourites.add(entry=shown, guest=ensure_guest(request))
    else:
        favourites.remove(entry=shown, guests=reader.guests)
    if not request.htmx:  # type: ignore[attr-defined]
        return go_back(request, shown.get_absolute_url())
    return render(request, "livre_dor/_favourite.html", {"entry": shown, "favourites": {shown.pk} if wanted else ()})


@endpoint(FORM, BOOK, creates=True, limit="creations")
def report(request: HttpRequest, key: str) -> HttpResponse:
    """A reader has one report on a text, and finds it here until a moderator closes it."""
    reader = reader_of(request)
    shown = reader.entry(key)
    earlier = shown.reports.filter(guest__in=reader.guests).last()
    form = ReportForm(posted(request), initial={"reason": earlier and earlier.reason})
    if not form.is_valid():
        return render(request, "livre_dor/report.html", {"entry": shown, "form": form})
    moderating.report(entry=shown, guest=ensure_guest(request), reason=form.cleaned_data["reason"])
    return go_back(request, shown.get_absolute_url(), _("Merci. Un modérateur va relire ce texte."))


def _frame(selection: Selection) -> dict[str, Any]:
    reader, shelf = selection.reader, selection.shelf
    scopes = [("", _("Tout")), ("tables", _("Mes tables")), *((own.key, own.name) for own in reader.shelves)]
    return {
        "selection": selection,
        "shelf": shelf,
        "scopes": [*scopes, ("public", _("Livre public")), ("favoris", _("Favoris"))],
        "facets": contents.FACETS,
        "club_url": shelf and ports.clubs().home_of(shelf),
        "keeps_shelf": shelf and shelf.pk in reader.kept_shelves,
    }


def _listing(request: HttpRequest, selection: Selection, **options: int) -> dict[str, Any]:
    found = selection.page(request.GET.get("suite", ""), **options)
    return _frame(selection) | {
        "entries": found.entries,
        "next_address": found.next_address,
        "favourites": _favourites(selection.reader, found.entries),
    }


def _favourites(reader: Reader, among: list[Entry]) -> set[int]:
    return set(Favourite.objects.filter(guest__in=reader.guests, entry__in=among).values_list("entry", flat=True))
