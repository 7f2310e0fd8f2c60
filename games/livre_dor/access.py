"""Who may read an entry, and who may decide for it. Every page, file and export asks here."""

from functools import cached_property, reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from cards.toolkit.secret_links import Secret
from games.accounts.guests import guests_of
from games.accounts.models import Guest
from games.livre_dor import ports
from games.livre_dor.models import Audience, Bond, Consent, Entry, Hider, Recueil, Report, Shelf, Yearly
from games.models import Seat
from games.tables.access import seats_of
from games.writing.models import Text

PUBLIC = Q(reach=Audience.EVERYONE)
# What its author meant for a wider circle than the table, whether or not it is hidden just now.
OFFERED_TO_CLUB = Q(consent=Consent.GIVEN, audience__gte=Audience.CLUB)
# A site's moderators read what asks to be public, and what a reader has brought before them: nothing else.
REPORTED = Q(pk__in=Report.objects.values("entry"))
MODERATED = Q(consent=Consent.GIVEN) & (Q(audience=Audience.EVERYONE) | Q(hidden=Hider.SITE) | REPORTED)
IN_CHILDRENS_CLUB = Q(shelf__in=Shelf.objects.filter(for_children=True))
# A club's texts that are known to be a child's, with no parent's answer for their year.
UNANSWERED = (
    Q(yearly=Yearly.CHILD)
    | (Q(yearly="") & (Q(declared_child=True) | IN_CHILDRENS_CLUB))
    | (Q(yearly__in=["", Yearly.ADULT]) & ~Q(parent_answer=""))
)
# Only their author prints these. A parent's agreement to one text stands for the year's, but lifts no refusal.
LACKS_PARENT = Q(shelf__isnull=False) & (Q(yearly=Yearly.REFUSED) | (UNANSWERED & Q(parent_agreed_at=None)))


def may_moderate(user: Any) -> bool:
    return bool(user.is_staff and user.has_perm("livre_dor.change_entry"))


def entries() -> QuerySet[Entry]:
    return Entry.objects.select_related("prompt__picture", "shelf").defer("words")


def on_shelf(shelf_id: int) -> Q:
    return Q(shelf=shelf_id, reach__gte=Audience.CLUB)


def answered_by(guests: QuerySet[Guest]) -> Q:
    """The entries that these people may withdraw, without a club's role or the author's link."""
    seats = Seat.objects.filter(holders__in=guests)
    hosted = Q(source__seat__shared_device=True, game__in=seats.filter(is_host=True).values("game"))
    bonds = Bond.objects.filter(guest__in=guests).exclude(role=Bond.Role.TABLEMATE)
    return Q(pk__in=Entry.objects.filter(Q(source__seat__in=seats) | hosted)) | Q(pk__in=bonds.values("entry"))


class Reader:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.guests = guests_of(request)

    @cached_property
    def roles(self) -> dict[int, ports.Role]:
        return ports.clubs().roles_of(self.request)

    @cached_property
    def shelves(self) -> list[Shelf]:
        return list(Shelf.objects.filter(pk__in=self.roles).order_by("name"))

    @property
    def kept_shelves(self) -> list[int]:
        return [shelf for shelf, role in self.roles.items() if role == ports.Role.KEEPER]

    @property
    def moderates_site(self) -> bool:
        return may_moderate(self.request.user)

    @property
    def held_seats(self) -> QuerySet[Seat]:
        """Those that the host has removed too: their texts are still their author's."""
        return Seat.objects.filter(pk__in=Seat.holders.through.objects.filter(guest__in=self.guests).values("seat"))

    @property
    def tables(self) -> list[Q]:
        shown = ~Q(reach=Audience.NOBODY)
        return [shown & Q(game__in=seats_of(self.request).values("game")), shown & self._bonded(*Bond.Role)]

    @property
    def circles(self) -> list[Q]:
        """Each is served by one index."""
        return [PUBLIC, *map(on_shelf, self.roles), *self.tables]

    @property
    def readable(self) -> Q:
        return reduce(or_, self.circles)

    @property
    def authored(self) -> Q:
        # Only its player's badge or account holds a seat that is played by name.
        own = self.held_seats.filter(Q(shared_device=False) | Q(by_name=True))
        return Q(source__seat__in=own) | self._bonded(Bond.Role.AUTHOR)

    @property
    def entrusted(self) -> Q:
        """Other people's texts, whose author's word this reader records."""
        hosted = seats_of(self.request).filter(is_host=True).values("game")
        shared = Q(source__seat__shared_device=True) & (Q(source__seat__in=self.held_seats) | Q(game__in=hosted))
        return shared | self._bonded(Bond.Role.SCRIBE)

    @property
    def spoken_for(self) -> Q:
        """An author on paper has no device: they may also ask their club's organisers."""
        return self.authored | self.entrusted | (OFFERED_TO_CLUB & Q(on_paper=True, shelf__in=self.kept_shelves))

    def is_author(self, entry: Entry) -> bool:
        return Entry.objects.filter(self.authored, pk=entry.pk).exists()

    def speaks_for(self, entry: Entry) -> bool:
        return Entry.objects.filter(self.spoken_for, pk=entry.pk).exists()

    def entry(self, key: str) -> Entry:
        """To read. Its author and its moderators still see a hidden one."""
        allowed = self.readable | (Q(consent=Consent.GIVEN) & self.spoken_for)
        allowed |= OFFERED_TO_CLUB & Q(shelf__in=self.kept_shelves)
        if entry := entries().filter(allowed | MODERATED if self.moderates_site else allowed, key=key).first():
            return entry
        raise Http404

    def shelf(self, key: str, role: ports.Role = ports.Role.READER) -> Shelf:
        for shelf in self.shelves:
            if shelf.key == key and self.roles[shelf.pk] >= role:
                return shelf
        raise Http404

    @property
    def recueils(self) -> QuerySet[Recueil]:
        """A club's recueil stays with the club when its editor leaves."""
        own = Q(editor__in=self.guests) & (Q(shelf=None) | Q(shelf__in=self.roles))
        return Recueil.objects.filter(own | Q(shelf__in=self.kept_shelves))

    def edits(self, recueil: Recueil) -> bool:
        return self.guests.filter(pk=recueil.editor_id or 0).exists()

    def printable_in(self, recueil: Recueil) -> Q:
        """A recueil is handed out: it holds what all its readers could read on the site, and no parent withholds."""
        if recueil.audience == Audience.TABLE:
            # As at a table without a club, nobody has asked this author's parents anything for the year.
            unasked = Q(yearly="", parent_answer="") & ~IN_CHILDRENS_CLUB
            return self.readable & (~LACKS_PARENT | unasked | self.authored)
        return self._read_by_all(recueil) & ~LACKS_PARENT

    def withheld_from(self, recueil: Recueil) -> Q:
        """What only a parent's agreement keeps out of it, among the texts that this reader may know of."""
        kept = OFFERED_TO_CLUB & Q(shelf__in=self.kept_shelves, hidden="", audience__gte=recueil.audience)
        if recueil.shelf_id:
            kept &= Q(shelf=recueil.shelf_id)
        return LACKS_PARENT & (self._read_by_all(recueil) | kept)

    def _read_by_all(self, recueil: Recueil) -> Q:
        if recueil.audience == Audience.TABLE:
            return self.readable
        return PUBLIC | on_shelf(recueil.shelf_id) if recueil.shelf_id and recueil.shelf_id in self.roles else PUBLIC

    def _bonded(self, *roles: str) -> Q:
        return Q(pk__in=Bond.objects.filter(guest__in=self.guests, role__in=roles).values("entry"))


def reader_of(request: HttpRequest) -> Reader:
    reader: Reader = vars(request).get("livre_dor_reader") or Reader(request)
    vars(request)["livre_dor_reader"] = reader
    return reader


def signed_path(entry: Entry, holder: str) -> str:
    """A link that gives its holder, the "author" or a "parent", their say on any device."""
    return reverse(f"livre_dor:{holder}_link", args=[Secret(f"livre_dor.{holder}").token(entry.key)])


def entry_from_link(token: str, holder: str) -> Entry:
    return get_object_or_404(entries(), key=key_from_link(token, holder))


def key_from_link(token: str, holder: str) -> str:
    if (key := Secret(f"livre_dor.{holder}").read(token)) is None:
        raise Http404
    return key


def can_be_nominated(text: Text) -> bool:
    """A seat without a name belonged to someone who has deleted their account: nobody could answer for it."""
    return text.round_id is not None and not text.hidden and bool(text.seat.name) and bool(text.body or text.paper)


def offers_picture(reach: int, *, to_author: bool) -> bool:
    """A picture travels beyond the readers that its author chose: it is theirs to share, unless they chose everyone."""
    return reach == Audience.EVERYONE or (to_author and reach != Audience.NOBODY)
