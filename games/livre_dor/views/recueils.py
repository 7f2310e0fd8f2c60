from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.toolkit.confirming import Question, ask, must_ask
from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted
from cards.toolkit.refusals import Refusal
from cards.toolkit.slow_work import slow_download
from games.accounts.guests import ensure_guest
from games.livre_dor import contents, ports
from games.livre_dor.access import reader_of
from games.livre_dor.forms.recueil import RecueilForm
from games.livre_dor.models import Audience, Leaf, Recueil
from games.livre_dor.printing.books import keepsake_book, printable_leaves, recueil_book, withheld_leaves
from games.livre_dor.printing.downloads import book_response
from games.livre_dor.printing.pdf import missing_in
from games.livre_dor.selection import NEWEST_FIRST, Selection, after
from games.livre_dor.services import compiling
from games.livre_dor.views.shared import BOOK, numbers_in
from games.models import Game
from games.tables.access import seats_of

OFFERED_AT_ONCE = 40


@endpoint(FORM, BOOK, creates=True, limit="creations")
def recueils(request: HttpRequest) -> HttpResponse:
    """The reader's recueils, and a new one. The part of the book they came from is offered first."""
    reader = reader_of(request)
    selection = Selection.read(reader, request.GET)
    new = Recueil(shelf=selection.shelf, audience=Audience.EVERYONE if selection.scope == "public" else Audience.TABLE)
    form = RecueilForm(posted(request), reader=reader, instance=new)
    if form.is_valid():
        new.editor = ensure_guest(request)
        return redirect(reverse("livre_dor:pick", args=[form.save().key]) + selection.address().rstrip("?"))
    known = reader.recueils.annotate(size=Count("leaves")).select_related("shelf").order_by("-pk")
    return render(request, "livre_dor/recueils.html", {"form": form, "recueils": known})


@endpoint(FORM, BOOK)
def recueil(request: HttpRequest, key: str) -> HttpResponse:
    reader, shown = reader_of(request), _recueil(request, key)
    leaves = list(printable_leaves(reader, shown))
    if must_ask(request) and "sort" in request.POST:
        question = _("Remplacer l’ordre actuel des textes ? Il sera perdu.")
        return ask(request, Question(_("Trier les textes"), [question], _("Trier les textes")), back=request.path)
    if request.method == "POST":
        for leaf in withheld_leaves(reader, shown).filter(pk__in=numbers_in(request.POST.getlist("drop")[:1])):
            compiling.drop_leaf(leaf=leaf)
        was_current = _arrange(request, shown, leaves)
        return redirect(shown.get_absolute_url() + ("" if was_current else "?ordre=change"))
    withheld = list(withheld_leaves(reader, shown))
    shelves = [shelf for shelf in reader.shelves if any(leaf.entry.shelf_id == shelf.pk for leaf in withheld)]
    context = {
        "recueil": shown,
        "leaves": leaves,
        "withheld": withheld,
        "trackers": [(shelf, ports.clubs().consents_of(shelf)) for shelf in shelves if shelf.pk in reader.kept_shelves],
        "left_out": shown.leaves.count() - len(leaves) - len(withheld),
        "order": " ".join(str(leaf.pk) for leaf in leaves),
        "lacking": missing_in(recueil_book(reader, shown)),
        "ordered_by_hand": compiling.is_ordered_by_hand(shown),
    }
    return render(request, "livre_dor/recueil.html", context)


@endpoint(FORM, BOOK)
def edit(request: HttpRequest, key: str) -> HttpResponse:
    shown = _recueil(request, key)
    form = RecueilForm(posted(request), reader=reader_of(request), instance=shown)
    if not form.is_valid():
        return render(request, "livre_dor/recueil_form.html", {"form": form, "recueil": shown})
    shown.editor = shown.editor or ensure_guest(request)
    return redirect(form.save())


@endpoint(FORM, BOOK)
def pick(request: HttpRequest, key: str) -> HttpResponse:
    reader, shown = reader_of(request), _recueil(request, key)
    selection = Selection.read(reader, {"livre": shown.shelf.key if shown.shelf else "", **request.GET.dict()})
    # A text that waits for a parent takes its place, and is printed from the day they agree.
    waiting = reader.withheld_from(shown) if shown.audience < Audience.EVERYONE else Q()
    offered = selection.all(also=waiting).filter(reader.printable_in(shown) | waiting).exclude(leaves__recueil=shown)
    if request.method == "POST":
        ticked = numbers_in(request.POST.getlist("entry"))
        try:
            if not ticked and "all" not in request.POST:
                raise Refusal(_("Cochez au moins un texte."))
            count = compiling.add_entries(recueil=shown, chosen=offered.filter(pk__in=ticked) if ticked else offered)
            added = ngettext("%(count)d texte ajouté.", "%(count)d textes ajoutés.", count) % {"count": count}
            messages.success(
                request, added if count else _("Le recueil est à jour : il n’y avait rien de plus à ajouter.")
            )
            return redirect(shown)
        except Refusal as refusal:
            selection.problems.append(str(refusal))
    rows = list(offered.filter(after(request.GET.get("suite", ""))).order_by(*NEWEST_FIRST)[: OFFERED_AT_ONCE + 1])
    seasons = contents.seasons(Selection(reader, {"livre": selection.scope}))[:6]
    context = {
        "recueil": shown,
        "selection": selection,
        "entries": rows[:OFFERED_AT_ONCE],
        "count": offered.count(),
        "next_address": rows[OFFERED_AT_ONCE:] and selection.address_after(rows[OFFERED_AT_ONCE - 1]),
        "seasons": [(season.name, selection.address(**contents.period_of(season))) for season in seasons],
        "filters": contents.active_filters(selection, next(iter(rows), None)),
    }
    return render(request, "livre_dor/pick.html", context)


@endpoint(READ, BOOK, limit="documents")
@slow_download
def download(request: HttpRequest, key: str, extension: str) -> HttpResponse:
    return book_response(recueil_book(reader_of(request), _recueil(request, key)), extension)


@endpoint(WRITE, BOOK)
def delete(request: HttpRequest, key: str) -> HttpResponse:
    shown = _recueil(request, key)
    if must_ask(request):
        question = _("Supprimer ce recueil, avec son avant-propos et son ordre ? Ses textes restent au livre d’or.")
        return ask(
            request,
            Question(_("Supprimer ce recueil"), [question], _("Supprimer ce recueil")),
            back=shown.get_absolute_url(),
        )
    compiling.delete_recueil(recueil=shown)
    messages.success(request, _("Le recueil est supprimé. Ses textes restent au livre d’or."))
    return redirect("livre_dor:recueils")


@endpoint(READ, BOOK, limit="documents")
@slow_download
def keepsake(request: HttpRequest, code: str, extension: str) -> HttpResponse:
    game = get_object_or_404(Game, code=code, pk__in=seats_of(request).values("game"))
    return book_response(keepsake_book(game), extension)


def _recueil(request: HttpRequest, key: str) -> Recueil:
    return get_object_or_404(reader_of(request).recueils.select_related("shelf"), key=key)


def _arrange(request: HttpRequest, shown: Recueil, leaves: list[Leaf]) -> bool:
    """Writes only what this page changed, and says whether the page had the stored order."""
    posted, stored = request.POST, [leaf.pk for leaf in leaves]
    seen = numbers_in(posted["order"].split()[: compiling.MOST_LEAVES]) if "order" in posted else stored
    if posted.get("sort") in compiling.ORDERS:
        if seen == stored:
            compiling.sort_leaves(recueil=shown, by=posted["sort"])
        return seen == stored
    places, seen_at = {}, {pk: place for place, pk in enumerate(seen, 1)}
    for place, leaf in enumerate(leaves, 1):
        pressed = {name for name in ("up", "down", "drop", "cover") if posted.get(name) == str(leaf.pk)}
        if "drop" in pressed:
            compiling.drop_leaf(leaf=leaf)
            return True
        if "cover" in pressed:
            compiling.put_on_cover(leaf=leaf)
        typed = [number for number in numbers_in(posted.getlist(f"place-{leaf.pk}")) if number != seen_at.get(leaf.pk)]
        if (wanted := next(iter(typed), place) + ("down" in pressed) - ("up" in pressed)) != place:
            places[leaf.pk] = wanted
    compiling.move_leaves(leaves=leaves, places=places)
    return seen == stored
