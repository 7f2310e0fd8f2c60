from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from cards.decks import proposals, selectors
from cards.decks.access import may_propose, may_review
from cards.decks.pages.card_form import CardForm, ReviewForm, sent
from cards.decks.pages.card_views import first_preview
from cards.decks.pages.common import kind_or_404, shown
from cards.decks.pages.deck_views import tabs
from cards.models import Kind, Proposal
from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import refusals_in
from cards.toolkit.pagination import page_of

PROPOSALS_PER_PAGE = 24


@endpoint(FORM, signed_in=True, creates=True, limit="creations")
def propose(request: HttpRequest, kind: str = Kind.DEFI) -> HttpResponse:
    if not may_propose(request.user):
        raise PermissionDenied(_("Seuls les membres d’un club peuvent proposer une carte."))
    form = CardForm(*sent(request), kind=kind_or_404(kind))
    if form.is_valid() and "preview" not in request.POST:
        with refusals_in(form):
            proposals.propose(author=request.user, kind=kind, values=form.values)
            messages.success(request, _("Merci ! Un éditeur lira votre carte. Sa réponse paraîtra sur cette page."))
            return redirect(request.path)
    mine = Proposal.objects.filter(author=request.user.pk).select_related("picture")[: 2 * proposals.MOST_PENDING]
    towns = selectors.towns()
    context = {
        "form": form,
        "kinds": Kind.choices,
        "preview": first_preview(request, form),
        "families": selectors.families(),
        "rows": [(proposal, shown(proposal.kind, proposal, towns)) for proposal in mine],
    }
    return render(request, "cards/propose.html", context, status=400 if form.errors else 200)


@endpoint(WRITE, signed_in=True)
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    accepted = Proposal.objects.filter(author=request.user.pk, pk=pk, status=Proposal.Status.ACCEPTED).exists()
    proposals.withdraw(author=request.user, proposal_id=pk)
    if accepted:
        messages.info(request, _("Effacée de votre liste. Cette carte a été acceptée : elle reste dans son paquet."))
    else:
        messages.success(request, _("Proposition retirée."))
    return redirect("cards:propose")


@endpoint(READ, signed_in=True)
def waiting(request: HttpRequest) -> HttpResponse:
    _require_editor(request)
    pending = Proposal.objects.filter(status=Proposal.Status.PENDING).select_related("author", "picture").order_by("pk")
    page = page_of(request, pending, PROPOSALS_PER_PAGE)
    towns = selectors.towns()
    rows = [(proposal, shown(proposal.kind, proposal, towns)) for proposal in page]
    return render(request, "cards/proposals.html", {"page": page, "rows": rows, **tabs(request)})


@endpoint(FORM, signed_in=True, creates=True)
def review(request: HttpRequest, pk: int) -> HttpResponse:
    _require_editor(request)
    proposal = get_object_or_404(Proposal, pk=pk)
    if proposal.status != Proposal.Status.PENDING and request.method != "POST":
        messages.info(request, _("Cette proposition a déjà reçu une réponse, ou a été retirée."))
        return redirect("cards:proposals")
    form = ReviewForm(*sent(request), proposal=proposal)
    if done := form.submit():
        messages.success(request, done)
        return redirect("cards:proposals")
    context = {
        "form": form,
        "proposal": proposal,
        "preview": first_preview(request, form),
        "families": selectors.families(),
    }
    return render(request, "cards/review.html", context, status=400 if form.errors else 200)


def _require_editor(request: HttpRequest) -> None:
    if not may_review(request.user):
        raise PermissionDenied(_("Il faut être éditeur du site pour faire cela."))
