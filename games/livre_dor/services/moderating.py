"""What readers report and moderators decide. A club's organisers act on their shelf; only the site publishes."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.decks.editions import digest_of
from cards.toolkit.refusals import Conflict, Forbidden, Refusal
from games.accounts.models import Guest
from games.livre_dor.access import OFFERED_TO_CLUB, REPORTED, entries
from games.livre_dor.models import Audience, Consent, Entry, Hider, Report, Review, Shelf, Yearly
from games.livre_dor.services.consenting import changing, follow_club

WANTS_PUBLIC = Q(consent=Consent.GIVEN, audience=Audience.EVERYONE, hidden="")
WITHOUT_PARENT = Q(by_child=True, parent_agreed_at=None)
CLUB_ACTS = {"hide", "show", "dismiss"}


def site_queue() -> QuerySet[Entry]:
    waiting = WANTS_PUBLIC & Q(review=Review.WAITING) & ~WITHOUT_PARENT & ~Q(yearly=Yearly.REFUSED)
    return entries().filter(waiting | REPORTED).prefetch_related("reports").order_by("consented_at")


def report(*, entry: Entry, guest: Guest, reason: str) -> None:
    Report.objects.update_or_create(entry=entry, guest=guest, defaults={"reason": reason})


def moderate(*, entry: Entry, act: str, by: Hider, seen: str = "", standing: str = "") -> None:
    """`seen` is the fingerprint of the version that an approving moderator has read.

    `standing` is what `standing_of` gave for their page. Nobody undoes a decision or closes a report unseen.
    """
    if by == Hider.CLUB and act not in CLUB_ACTS:
        raise Forbidden(_("Seule la modération du site décide du livre public."))
    with changing(entry, seen=seen if act == "approve" else None) as entry:
        if by == Hider.CLUB and entry.hidden == Hider.SITE:
            raise Forbidden(_("La modération du site a masqué ce texte : elle seule peut le rétablir."))
        before = standing_of(entry)
        is_stale = standing not in {"", before}
        match act:
            case "approve":
                lacks_parent = entry.awaits_parent or entry.refused_for_year
                if not entry.is_given or entry.audience != Audience.EVERYONE or lacks_parent:
                    raise Conflict(_("Il manque l’accord de l’auteur ou d’un parent pour publier ce texte."))
                entry.review = Review.APPROVED
            case "refuse":
                entry.review = Review.REFUSED
            case "hide":
                entry.hidden = by
                if not is_stale:
                    _close_reports(entry, by)
            case "show":
                entry.hidden = ""
            case "dismiss":
                _close_reports(entry, by)
            case "feature":
                if not entry.is_public:
                    raise Conflict(_("Seul un texte public peut être mis à la une."))
                entry.featured_at = timezone.now()
            case "unfeature":
                entry.featured_at = None
            case _:
                raise Refusal(_("Cette action est inconnue."))
        if is_stale and act != "hide" and standing_of(entry) != before:
            reason = _("Une autre décision ou un signalement vient d’arriver. Prenez-en connaissance, puis répondez.")
            raise Conflict(reason, code="stale")


def standing_of(entry: Entry) -> str:
    return digest_of([entry.review, entry.hidden, [report.reason for report in entry.reports.all()]])[:12]


@transaction.atomic
def declare_children(*, shelf: Shelf, for_children: bool) -> None:
    """Texts that their authors published as adults go back to waiting for a parent."""
    shelf.for_children = for_children
    shelf.save(update_fields=["for_children"])
    if not for_children:
        follow_club(among=Entry.objects.filter(OFFERED_TO_CLUB, shelf=shelf, reach=Audience.TABLE))
        return
    adults = Entry.objects.filter(shelf=shelf, by_child=False)
    # What `Entry.derive` would find, in two statements however large the book.
    adults.filter(reach=Audience.EVERYONE).update(reach=Audience.CLUB, published_at=None, featured_at=None)
    adults.update(by_child=True)


def _close_reports(entry: Entry, by: Hider) -> None:
    """A club cannot close a complaint about what it shows to the whole world."""
    if by == Hider.SITE or entry.audience != Audience.EVERYONE:
        entry.reports.all().delete()
