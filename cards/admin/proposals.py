from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from cards.admin.editor import CardEditorAdmin
from cards.admin.filters import ChoiceFilter, LevelFilter
from cards.admin.listing import in_a_list
from cards.decks import proposals, selectors
from cards.decks.access import may_review
from cards.decks.pages.card_form import ReviewForm, sent
from cards.decks.services import CONTENT
from cards.models import Proposal
from cards.toolkit.dates import long_date
from cards.toolkit.refusals import Refusal


class StatusFilter(ChoiceFilter):
    title, parameter_name, lookup = gettext_lazy("état"), "etat", "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Proposal.Status.choices


@admin.register(Proposal)
class ProposalAdmin(CardEditorAdmin):
    list_display = ("card", "kind", "proposer", "day", "answer")
    list_filter = (StatusFilter, "kind", LevelFilter)
    list_select_related = ("author", "picture")
    search_fields = ("text",)
    # "pending" sorts last.
    ordering = ("-status", "pk")
    actions = ("accept", "decline")

    def has_view_permission(self, request: HttpRequest, obj: Proposal | None = None) -> bool:
        return may_review(request.user)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Proposal | None = None) -> bool:
        """Django asks this before it erases an account, whose proposals go with it."""
        route = request.resolver_match
        is_elsewhere = bool(route and not str(route.url_name).startswith("cards_proposal_"))
        return is_elsewhere and super().has_delete_permission(request, obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in {"etat", "niveau", "kind__exact"}

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return proposals.matching(queryset, search_term[:200]), False

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not may_review(request.user):
            raise PermissionDenied
        if (proposal := self.get_object(request, unquote(object_id))) is None:
            raise Http404
        form = ReviewForm(*sent(request), proposal=proposal)
        if done := form.submit():
            self.log_change(request, proposal, done)
            messages.success(request, done)
            return self.go_to(request, "changelist")
        title = _("Proposée par %(author)s") % {"author": proposal.author}
        is_settled = proposal.status != Proposal.Status.PENDING and not form.is_bound
        return self.editor_page(request, form, title=title, proposal=proposal, is_settled=is_settled)

    @admin.action(description=gettext_lazy("Accepter dans le paquet par défaut"))
    def accept(self, request: HttpRequest, queryset: QuerySet[Proposal]) -> None:
        def take(proposal: Proposal) -> None:
            values = {name: getattr(proposal, name) for name in CONTENT}
            proposals.accept(proposal=proposal, deck=selectors.default_deck(proposal.kind), values=values)

        if count := self._answer(request, queryset, take, _("Proposition acceptée.")):
            told = ngettext("%(count)d proposition acceptée.", "%(count)d propositions acceptées.", count)
            messages.success(request, told % {"count": count})

    @admin.action(description=gettext_lazy("Décliner"))
    def decline(self, request: HttpRequest, queryset: QuerySet[Proposal]) -> None:
        if count := self._answer(request, queryset, proposals.decline, _("Proposition déclinée.")):
            told = ngettext("%(count)d proposition déclinée.", "%(count)d propositions déclinées.", count)
            messages.success(request, told % {"count": count})

    def _answer(self, request: HttpRequest, chosen: QuerySet[Proposal], answer: Any, note: str) -> int:
        count = 0
        for proposal in chosen:
            try:
                answer(proposal=proposal)
            except Refusal as refusal:
                messages.error(request, f"{proposal} — {refusal}")
            else:
                self.log_change(request, proposal, note)
                count += 1
        return count

    @admin.display(description=gettext_lazy("carte"))
    def card(self, proposal: Any) -> str:
        return in_a_list(proposal, proposal.preview)

    @admin.display(description=gettext_lazy("proposée par"))
    def proposer(self, proposal: Proposal) -> str:
        return str(proposal.author)

    @admin.display(description=gettext_lazy("date"), ordering="created_at")
    def day(self, proposal: Proposal) -> str:
        return long_date(localdate(proposal.created_at))

    @admin.display(description=gettext_lazy("état"), ordering="status")
    def answer(self, proposal: Proposal) -> str:
        return proposal.get_status_display()
