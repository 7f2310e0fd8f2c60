"""What an author, or a child's parent, decides."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal, Unknown
from cards.toolkit.text import clean_line, clean_text, is_blank
from games.livre_dor import files, ports
from games.livre_dor.models import Audience, Consent, Entry, ParentAnswer, Review, Signing
from games.livre_dor.services.nominating import refresh_table


@dataclass(frozen=True)
class Choices:
    body: str
    signature: str = ""
    signing: str = Signing.NAME
    title: str = ""
    audience: int = Audience.TABLE
    by_child: bool = True
    recorded_by: str = ""  # who took the author's word, unless the author answered
    age_declared: bool = False  # a public text always declares it


@contextmanager
def changing(entry: Entry, *, seen: str | None = None) -> Iterator[Entry]:
    """The entry as it now stands, locked and then saved: a stale copy must never undo a withdrawal."""
    with transaction.atomic():
        current = Entry.objects.select_for_update().filter(pk=entry.pk).first()
        if current is None:
            raise Unknown(_("Ce texte a été retiré du livre d’or."))
        if seen is not None and seen != current.fingerprint:
            raise Conflict(_("Ce texte vient d’être modifié. Relisez-le avant de répondre."), code="stale")
        current.yearly = ports.clubs().yearly_of_entry(current) if current.shelf_id else ""
        yield current
        current.save()


@transaction.atomic
def follow_club(*, among: QuerySet[Entry]) -> None:
    """After a club has learnt something about these entries' authors, or from their parents."""
    for entry in among.order_by("pk").only("pk"):
        with suppress(Unknown), changing(entry):
            pass


def correct(*, entry: Entry, replacing: str, body: str) -> None:
    """For an organiser's correction. An entry that holds other words than those corrected keeps them."""
    with changing(entry) as entry:
        if entry.consent in {Consent.ASKED, Consent.GIVEN} and entry.body.strip() == replacing.strip():
            files.discard(entry, photo=False)
            before, entry.body = entry.fingerprint, body
            _ask_again_if_changed(entry, before)


def give_consent(
    *, entry: Entry, choices: Choices, drop_photo: bool = False, photo: bytes = b"", street: str | None = None
) -> Entry:
    """`photo`, a cleaned JPEG, replaces the entry's own."""
    with files.new_photo(photo) as stored, changing(entry) as entry:
        files.discard(entry, photo=drop_photo or bool(stored))
        entry.photo = "" if drop_photo else entry.photo
        before = entry.fingerprint
        entry.photo = stored or entry.photo
        entry.street = entry.street if street is None else clean_line(street)
        _ask_again_if_changed(entry, before)
        apply_choices(entry, choices)
        refresh_table(entry)
    return entry


def apply_choices(entry: Entry, choices: Choices) -> None:
    if is_blank(choices.body):
        raise Refusal(_("Le texte est vide."), code="blank")
    before = entry.fingerprint
    entry.body, entry.title = clean_text(choices.body).strip("\n").rstrip(), clean_line(choices.title)
    entry.signing = choices.signing
    entry.signature = "" if choices.signing == Signing.NONE else clean_line(choices.signature)
    entry.audience, entry.recorded_by = choices.audience, choices.recorded_by
    entry.by_child = choices.by_child or bool(entry.shelf and entry.shelf.for_children)
    if choices.age_declared or choices.audience == Audience.EVERYONE:
        entry.declared_child = choices.by_child
    entry.consent, entry.consented_at = Consent.GIVEN, timezone.now()
    _ask_again_if_changed(entry, before)


def _ask_again_if_changed(entry: Entry, before: str) -> None:
    """A moderator and a parent agreed to one version of a text: any other version asks them again."""
    if entry.fingerprint != before:
        entry.review, entry.parent, entry.parent_agreed_at = Review.WAITING, "", None
        entry.updated_at = timezone.now()


def decline(*, entry: Entry) -> None:
    """Answer no to a nomination. It never withdraws a text that its author has accepted meanwhile."""
    with transaction.atomic():
        current = Entry.objects.select_for_update().filter(pk=entry.pk).first()
        if current and current.is_given:
            raise Conflict(_("Ce texte a déjà été accepté au livre d’or : il n’en a pas été retiré."), code="stale")
        refuse(entry=entry)


def refuse(*, entry: Entry) -> None:
    """Decline a nomination, or withdraw an entry. Only a marker stays, so that the table does not ask again."""
    with changing(entry) as entry:
        files.discard(entry, photo=True)
        refresh_table(entry)
        for attached in (entry.leaves, entry.favourites, entry.reports):
            attached.all().delete()
        entry.consent = Consent.DECLINED if entry.consented_at is None else Consent.WITHDRAWN
        entry.body = entry.title = entry.signature = entry.photo = entry.parent = entry.recorded_by = ""
        entry.audience, entry.review, entry.parent_agreed_at = Audience.TABLE, Review.WAITING, None
    Entry.objects.filter(pk=entry.pk, source=None).delete()


def record_parent(*, entry: Entry, name: str, seen: str, knows_refusal: bool = True) -> None:
    with changing(entry, seen=seen) as entry:
        if not entry.needs_parent:
            raise Conflict(_("Ce texte n’attend plus l’accord d’un parent."))
        if entry.parent_refused and not knows_refusal:
            raise Conflict(_("Un parent vient de refuser cette publication. Confirmez si vous l’acceptez malgré tout."))
        entry.parent, entry.parent_agreed_at = clean_line(name), timezone.now()
        entry.parent_answer = ParentAnswer.AGREED
        refresh_table(entry)


def revoke_parent(*, entry: Entry) -> None:
    """Whatever the author has chosen or goes on to choose, the text is not public until a parent agrees."""
    with changing(entry) as entry:
        entry.parent, entry.parent_agreed_at, entry.review = "", None, Review.WAITING
        entry.parent_answer = ParentAnswer.REFUSED
        refresh_table(entry)
