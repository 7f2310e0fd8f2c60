"""Texts written at a real table."""

import datetime

from django.db import transaction

from cards.faces import Face, face_of
from cards.models import Card
from games.accounts.models import Guest
from games.livre_dor import files
from games.livre_dor.models import Bond, Entry, Shelf
from games.livre_dor.services.consenting import Choices, apply_choices
from games.livre_dor.services.nominating import keep_prompt


@transaction.atomic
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
) -> Entry:
    """The typist is the author unless `choices.recorded_by` is set. `photo` is a cleaned JPEG."""
    card, face = (prompt, face_of(prompt)) if isinstance(prompt, Card) else (None, prompt)
    entry = Entry(prompt=keep_prompt(face), card=card, shelf=shelf, on_paper=True)
    entry.written_on, entry.street, entry.votes = written_on, street, votes
    apply_choices(entry, choices)
    same = {name: getattr(entry, name) for name in ("prompt", "body", "signature", "written_on", "shelf", "audience")}
    if sent_twice := Entry.objects.filter(bonds__guest=typist, **same).first():
        return sent_twice
    entry.photo = files.store_photo(photo) if photo else ""
    entry.save()
    entry.bonds.create(guest=typist, role=Bond.Role.SCRIBE if choices.recorded_by else Bond.Role.AUTHOR)
    return entry
