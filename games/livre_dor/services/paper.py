"""Texts written at a real table."""

import datetime

from django.db import transaction
from django.db.models import QuerySet

from cards.decks.faces import Face, face_of
from cards.models import Card
from games.accounts.models import Guest
from games.livre_dor import files
from games.livre_dor.models import Bond, Entry, Shelf
from games.livre_dor.services.consenting import Choices, apply_choices
from games.livre_dor.services.nominating import keep_prompt

TYPED_IN = (
    *("prompt", "body", "title", "street", "written_on", "votes", "shelf"),
    *("signature", "audience", "by_child", "recorded_by"),
)


def enter_from_paper(
    *,
    typist: Guest,
    choices: Choices,
    prompt: Card | Face,
    written_on: datetime.date,
    street: str = "",
    votes: int | None = None,
    shelf: Shelf | None = None,
    photo: bytes = b"",
    even_if_known: bool = False,
) -> Entry:
    """The typist is the author unless `choices.recorded_by` is set. `photo` is a cleaned JPEG.

    A sheet that the typist has already entered, alike in every detail, is returned instead, unless `even_if_known`.
    """
    card, face = (prompt, face_of(prompt)) if isinstance(prompt, Card) else (None, prompt)
    entry = Entry(card=card, shelf=shelf, on_paper=True, written_on=written_on, street=street, votes=votes)
    apply_choices(entry, choices)
    with files.new_photo(photo) as entry.photo, transaction.atomic():
        entry.prompt = keep_prompt(face)
        if not even_if_known and (known := _identical(entry, typist, photo)):
            files.discard(entry, photo=True)
            return known
        entry.save()
        entry.bonds.create(guest=typist, role=Bond.Role.SCRIBE if choices.recorded_by else Bond.Role.AUTHOR)
    return entry


def typed_before(entry: Entry, typists: QuerySet[Guest]) -> Entry | None:
    """An earlier entry with the same words and author."""
    same = Entry.objects.filter(bonds__guest__in=typists, body=entry.body, signature=entry.signature)
    return same.filter(pk__lt=entry.pk).exclude(bonds__role=Bond.Role.TABLEMATE).first()


def _identical(entry: Entry, typist: Guest, photo: bytes) -> Entry | None:
    known = Entry.objects.filter(bonds__guest=typist, **{name: getattr(entry, name) for name in TYPED_IN}).last()
    return known if known and photo == files.read_photo(known.photo) else None
