"""The parents' yearly answers: their own page, and the organisers' tracker and slips."""

from collections import Counter
from dataclasses import dataclass

from django.contrib import messages
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.toolkit.confirming import Question
from cards.toolkit.endpoints import FORM, NEVER, READ, endpoint
from cards.toolkit.forms import posted, refusals_in, saving
from cards.toolkit.pagination import page_of
from cards.toolkit.refusals import Refusal
from games.clubs.access import Visit, one_of
from games.clubs.forms.authors import AgeForm, ChildrenForm, SlipForm, YearlyConsentForm
from games.clubs.models import Club, Player, YearlyConsent
from games.clubs.rules.names import name_key
from games.clubs.selectors.parents import answer_of, answers_of, attributable, year_name, year_of, yearly_of, years_of
from games.clubs.services import authorship, parents, proofreading
from games.clubs.services.naming import by_spelling
from games.clubs.views.gates import ORGANISERS
from games.livre_dor.models import Signing, Yearly
from games.livre_dor.views.shared import go_back, numbers_in

TRACKER = ORGANISERS.back_to("consents")
ATTRIBUTED_AT_ONCE = 30


@dataclass(frozen=True)
class Line:
    player: Player
    year: int
    answer: YearlyConsent | None

    @property
    def state(self) -> str:
        return yearly_of(self.player, self.answer) or (Yearly.CHILD if self.player.club.shelf.for_children else "")

    @property
    def path(self) -> str:
        return parents.link_path(self.player, self.year)


@endpoint(FORM, cache=NEVER)
def parent(request: HttpRequest, token: str) -> HttpResponse:
    """It shows no text: a slip goes through many hands."""
    if not (asking := parents.asking_of(token)):
        return render(request, "clubs/authors/parent.html", status=404)
    if "refuse" in request.POST:
        parents.refuse_by_link(asking=asking, every_year=request.POST["refuse"] == "all")
        return redirect(request.path)
    form = YearlyConsentForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            name = form.cleaned_data["name"]
            parents.agree_by_link(asking=asking, parent=name, knows_refusal="refused" in request.POST)
            return redirect(request.path)
    answers = {year: answer for (_player, year), answer in answers_of([asking.player]).items()}
    context = {
        "player": asking.player,
        "club": asking.player.club,
        "year_name": year_name(asking.year),
        "answer": answers.pop(asking.year, None),
        "other_years": [year_name(year) for year in sorted(answers) if answers[year].agreed],
        "form": form,
    }
    return render(request, "clubs/authors/parent.html", context)


@endpoint(FORM, TRACKER)
def tracker(visit: Visit) -> HttpResponse:
    club, request, year = visit.club, visit.request, _year(visit)
    if request.POST.get("act") == "slips":
        return _record_pile(visit, year)
    rules = {"for_children": club.shelf.for_children, "proofreads": club.tells_writers}
    form = ChildrenForm(posted(request) if request.POST.get("act") == "save" else None, initial=rules)
    if form.is_valid():
        with saving(form):
            proofreading.set_rules(club=club, **{name: form.cleaned_data[name] for name in rules})
            return go_back(request, request.get_full_path(), _("C’est noté."))
    lines = _lines(club, year)
    return visit.render(
        "authors/consents",
        **_year_context(year),
        form=form,
        years=[(each, year_name(each)) for each in years_of(club)],
        lines=lines,
        counts=dict(Counter(str(line.state) for line in lines)),
        has_slips=any(line.state in {"", Yearly.CHILD} for line in lines),
        unattributed=attributable(club).filter(authorship=None).count(),
    )


@endpoint(FORM, TRACKER)
def child(visit: Visit, pk: int) -> HttpResponse:
    request, year, player = visit.request, _year(visit), one_of(visit.club.players.all(), pk)
    act, back = request.POST.get("act"), f"{visit.club.url('consents')}?annee={year}"
    slip = SlipForm(posted(request) if act == "slip" else None)
    age = AgeForm(posted(request) if act == "age" else None, initial={"age": player.age})
    lost = _("Les liens et les coupons déjà remis ne s’ouvriront plus. Les réponses déjà données restent.")
    renewing = Question(_("Remplacer le lien des parents ?"), [lost], _("Remplacer ce lien"))
    if slip.is_valid():
        with saving(slip):
            agreed, name = slip.cleaned_data["answer"] == "yes", slip.cleaned_data["parent"]
            parents.record_slip(
                player=player,
                agreed=agreed,
                by=visit.user,
                year=year,
                parent=name,
                knows_refusal="refused" in request.POST,
            )
            return go_back(request, back, _("La réponse est notée pour %(name)s.") % {"name": player})
    if age.is_valid():
        parents.set_age(player=player, age=age.cleaned_data["age"])
        return go_back(request, back, _("C’est noté."))
    if act == "forget":
        parents.forget_slip(player=player, year=year)
        return go_back(request, request.get_full_path(), _("Ce coupon est effacé."))
    if act == "renew":
        if visit.must_ask:
            return visit.ask(renewing)
        parents.renew_links(player=player)
        return go_back(request, request.get_full_path(), _("Le lien est remplacé. Remettez le nouveau aux parents."))
    line = Line(player, year, answer_of(player, year))
    return visit.render(
        "authors/consent", **_year_context(year), line=line, slip=slip, age=age, back=back, renewing=renewing
    )


@endpoint(READ, TRACKER)
def slips(visit: Visit) -> HttpResponse:
    """For one player, or for all whose parents have yet to answer."""
    year = _year(visit)
    if asked := visit.request.GET.get("joueur"):
        lines = [Line(one_of(visit.club.players.all(), asked), year, None)]
    else:
        lines = [line for line in _lines(visit.club, year) if line.state in {"", Yearly.CHILD}]
        lines = [line for line in lines if line.state] or lines
    return visit.render("authors/slips", **_year_context(year), lines=lines)


@endpoint(FORM, ORGANISERS.back_to("attribute"))
def attribute(visit: Visit) -> HttpResponse:
    """Which name on the roster wrote each sheet, so that the right parent's answer applies to it."""
    club, request = visit.club, visit.request
    among = attributable(club).select_related("authorship__player")
    if request.method == "POST":
        named = numbers_in([name.removeprefix("author-") for name in request.POST])
        for entry in among.filter(pk__in=named[:ATTRIBUTED_AT_ONCE]):
            chosen, known = request.POST.get(f"author-{entry.pk}", ""), getattr(entry, "authorship", None)
            if chosen == request.POST.get(f"was-{entry.pk}"):
                continue
            if chosen:
                authorship.attribute(entry=entry, player=one_of(club.players.all(), chosen))
            elif known:
                authorship.disown(entry=entry, player=known.player)
        return visit.done(_("C’est noté."), "attribute")
    roster = list(club.players.all())
    spellings = by_spelling(roster)
    page = page_of(request, among.order_by(F("authorship").desc(nulls_first=True), "-pk"), ATTRIBUTED_AT_ONCE)
    rows = []
    for entry in page:
        known = getattr(entry, "authorship", None)
        likely = spellings.get(name_key(entry.signature)) if entry.signing == Signing.NAME else None
        rows.append((entry, known and known.player, known.player if known else likely))
    return visit.render("authors/attribute", page=page, rows=rows, roster=roster)


def _record_pile(visit: Visit, year: int) -> HttpResponse:
    request = visit.request
    if not (players := list(visit.club.players.filter(pk__in=numbers_in(request.POST.getlist("player"))))):
        raise Refusal(_("Cochez au moins un nom."))
    refused = parents.record_agreements(players=players, year=year, by=visit.user)
    if refused:
        said = _("Un parent a refusé entre-temps, et ce refus est gardé : %(names)s.")
        messages.warning(request, said % {"names": ", ".join(player.name for player in refused)})
    if count := len(players) - len(refused):
        said = ngettext("%(count)d accord est noté.", "%(count)d accords sont notés.", count)
        messages.success(request, said % {"count": count})
    return redirect(request.get_full_path())


def _year(visit: Visit) -> int:
    asked = visit.request.GET.get("annee")
    if not asked:
        return year_of()
    if asked not in map(str, years_of(visit.club)):
        raise Http404
    return int(asked)


def _year_context(year: int) -> dict[str, object]:
    return {"year": year, "year_name": year_name(year)}


def _lines(club: Club, year: int) -> list[Line]:
    """Those who have left stay in the list of past years, and wherever a parent has answered."""
    answers = answers_of(club.players.all())
    lines = [Line(player, year, answers.get((player.pk, year))) for player in club.players.all()]
    return [line for line in lines if line.player.is_active or line.answer or year < year_of()]
