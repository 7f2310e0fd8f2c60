from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from cards.boards.wording import street_in
from cards.decks.faces import face_of
from cards.decks.pages.card_form import sent
from cards.decks.selectors import default_town, matching
from cards.models import Card
from cards.toolkit.endpoints import FORM, NEVER, PRIVATE, READ, WRITE, endpoint
from cards.toolkit.forms import refusals_in
from cards.toolkit.pagination import page_of
from cards.toolkit.refusals import Forbidden, Refusal
from cards.toolkit.text import clean_line
from games.models import Status
from games.tables.access import viewer_of
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.tables.views.rendering import AT_TABLE, table_context, table_or_404
from games.veillee import selectors
from games.veillee.access import may_see_photo
from games.veillee.forms import OwnSubjectForm
from games.veillee.services import subjects
from games.writing.content import version_read
from games.writing.models import Text
from games.writing.photos import photo_response

CARDS_ON_A_PAGE = 24
TABS = ("libre", "image", "defi", "rue")


@endpoint(FORM, cache=NEVER, limit="creations")
def subject(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """The host's own prompt or photo, beside the cards and streets that `pick_subject` takes."""
    table = _veillee(table_or_404(code))
    if (host := viewer_of(request, table).host) is None:
        raise PermissionDenied(_("Seul l’hôte de la table peut faire cela."))
    planned = next((each for each in selectors.programme(table) if each.number == number), None)
    if planned is None and request.method != "POST":
        return redirect(table.game)
    is_own = planned and planned.face and not planned.face.uid and not planned.street
    form = OwnSubjectForm(
        *sent(request), language=version_read(table), current=planned.face if planned and is_own else None
    )
    if form.is_valid():
        with refusals_in(form):
            subjects.choose(code=code, seat_id=host.pk, number=number, face=form.face)
            return redirect(table.game)
    tab = request.GET.get("sorte") if request.GET.get("sorte") in TABS and not form.is_bound else TABS[0]
    context = {"game": table.game, "number": number, "planned": planned, "form": form, "tab": tab}
    if tab in {"image", "defi"}:
        context |= _cards(request, table, tab)
    context["streets"] = [(name, street_in(version_read(table), name)) for name in _streets()]
    return render(request, "veillee/subject.html", context, status=400 if form.is_bound else 200)


@endpoint(WRITE, AT_TABLE)
def pick_subject(request: HttpRequest, viewer: Viewer, number: int) -> None:
    """With neither a `card` nor a `street`, the round is left to chance."""
    table, wanted, street = _veillee(viewer.table), request.POST.get("card"), request.POST.get("street", "")
    if viewer.host is None:
        raise Forbidden(_("Seul l’hôte de la table peut faire cela."))
    offered = (card for kind in ("image", "defi") for card in selectors.cards_to_choose(table, kind))
    card = next((card for card in offered if str(card.pk) == wanted), None) if wanted else None
    if (wanted and card is None) or (street and street not in _streets()):
        raise Refusal(_("Cette carte ou cette rue n’est plus en jeu. Choisissez-en une autre."))
    subjects.choose(code=table.game.code, seat_id=viewer.host.pk, number=number, card=card, street=street)


@endpoint(READ, cache=NEVER)
def wall(request: HttpRequest, code: str) -> HttpResponse:
    """One round at a time, by default the latest."""
    viewer = viewer_of(request, table := _veillee(table_or_404(code)))
    if not viewer.seats or table.game.status == Status.LOBBY:
        return redirect(table.game)
    numbers = range(1, len(table.state.laureates) + 1)
    number = next((number for number in numbers if str(number) == request.GET.get("manche")), len(numbers))
    context = {"numbers": numbers, "number": number, "wall": selectors.wall(table, only=number)}
    return render(request, "veillee/wall.html", table_context(viewer) | context)


@endpoint(READ, cache=PRIVATE)
def photo(request: HttpRequest, code: str, name: str) -> HttpResponse:
    table = table_or_404(code)
    text = get_object_or_404(Text, seat__game=table.game, photo=clean_line(name))
    if not text.photo or not may_see_photo(viewer_of(request, table), text):
        raise Http404
    return photo_response(text.photo)


def _veillee(table: Table) -> Table:
    if table.game.kind != "veillee":
        raise Http404
    return table


def _streets() -> list[str]:
    return sorted(street.name for street in town.streets) if (town := default_town()) else []


def _cards(request: HttpRequest, table: Table, kind: str) -> dict[str, object]:
    cards, search = selectors.cards_to_choose(table, kind), clean_line(request.GET.get("q", "")[:100])
    if search:
        found = set(matching(Card.objects.filter(deck__kind=kind), search).values_list("pk", flat=True))
        cards = [card for card in cards if card.pk in found]
    page = page_of(request, cards, CARDS_ON_A_PAGE)
    faces = [(card.pk, face_of(card).in_language(version_read(table))) for card in page]
    return {"page": page, "cards": faces, "search": search}
