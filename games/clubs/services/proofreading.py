"""In a club of children, organisers may read and correct the texts whose authors were told so."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal, Unknown
from cards.toolkit.text import clean_text, is_blank
from games.accounts.models import User
from games.clubs.models import Club, Correction
from games.clubs.selectors.works import told_texts, wording_of
from games.clubs.services.locking import lock
from games.livre_dor.services import consenting
from games.livre_dor.services.moderating import declare_children
from games.models import Seat
from games.writing.models import Text


@transaction.atomic
def set_rules(*, club: Club, for_children: bool, proofreads: bool) -> None:
    if proofreads and not for_children:
        raise Refusal(_("Seul un club d’enfants peut faire relire tous ses textes par ses organisateurs."))
    lock(club)
    Club.objects.filter(pk=club.pk).update(proofreads=proofreads)
    club.proofreads = proofreads
    declare_children(shelf=club.shelf, for_children=for_children)


@transaction.atomic
def correct(*, club: Club, text: Text, body: str, by: User | None = None) -> None:
    """The text's entry in the livre d'or follows, unless its author has rewritten it for their table alone."""
    if is_blank(body):
        raise Refusal(_("Le texte est vide."), code="blank")
    text, body = _locked(club, text), clean_text(body).strip("\n").rstrip()
    shown, known = wording_of(text), getattr(text, "correction", None)
    if body == shown:
        return
    revised = known.revised if known else ""
    if shown.strip() not in {text.body.strip(), known.body.strip() if known else ""}:
        revised = shown
    if body == text.body and not revised:
        Correction.objects.filter(text=text).delete()
    else:
        fields = {"body": body, "revised": revised, "by": by, "corrected_at": timezone.now()}
        Correction.objects.update_or_create(text=text, defaults=fields)
    if entry := getattr(text, "entry", None):
        consenting.correct(entry=entry, replacing=shown, body=body)


@transaction.atomic
def restore(*, club: Club, text: Text) -> None:
    """Back to its author's own words."""
    text = _locked(club, text)
    if not (known := getattr(text, "correction", None)):
        return
    if entry := getattr(text, "entry", None):
        consenting.correct(entry=entry, replacing=known.body, body=known.revised or text.body)
    known.delete()


def erase_name(seat: Seat) -> None:
    """A correction is a copy of what the seat wrote."""
    Correction.objects.filter(text__seat=seat).delete()


def _locked(club: Club, text: Text) -> Text:
    lock(club)
    if current := told_texts(club).filter(pk=text.pk).first():
        return current
    raise Unknown(_("Ce texte ne peut pas être corrigé."))
