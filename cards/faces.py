"""What a card shows, apart from where it is stored."""

from dataclasses import dataclass, field
from typing import Any

from django.urls import reverse

from cards.models import Card


@dataclass(frozen=True)
class Face:
    kind: str
    uid: str = ""
    title: str = ""
    text: str = ""
    picture: str = ""
    description: str = ""
    credit: str = ""
    family: str = ""
    level: int = 1
    constraints: dict[str, Any] = field(default_factory=dict)
    effect: dict[str, Any] = field(default_factory=dict)

    @property
    def picture_url(self) -> str:
        return reverse("cards:picture", args=[self.picture]) if self.picture else ""


def face_of(card: Card) -> Face:
    return Face(
        kind=card.deck.kind,
        uid=card.uid,
        title=card.title,
        text=card.text,
        picture=card.picture.name if card.picture else "",
        description=card.description,
        credit=card.credit,
        family=card.family,
        level=card.level,
        constraints=card.constraints,
        effect=card.effect,
    )
