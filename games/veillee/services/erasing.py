"""A host's own subject is a card of no deck, which must not outlive its use. Their photo goes with their name."""

from django.db import transaction

from cards.decks import editions
from cards.models import CardVersion, Picture
from games.models import Seat
from games.veillee.models import Subject
from games.writing.models import Round
from games.writing.photos import without_own_photo


def erase_name(seat: Seat) -> None:
    if not (seat.is_host or seat.opened_table):
        return
    for subject in Subject.objects.filter(game=seat.game_id):
        if (plain := without_own_photo(face := editions.face(subject.card_id))) != face:
            for model in (Subject, Round):
                model.objects.filter(game=seat.game_id, number=subject.number).update(card=editions.freeze_face(plain))


@transaction.atomic
def erase_unused_subjects() -> None:
    """A photo then goes as any unused picture does. One that the livre d'or shows waits for a later sweep."""
    own = CardVersion.objects.filter(card=None, content__uid="", rounds=None)
    for version in own.exclude(pk__in=Subject.objects.values("card")):
        name = version.content["picture"]
        picture = Picture.objects.filter(pk=name.partition(".")[0])
        if not picture.filter(prompts__isnull=False).exists():
            version.delete()
            if name and not CardVersion.objects.filter(content__picture=name).exists():
                picture.update(in_a_game=False)
