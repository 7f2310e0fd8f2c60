"""What a card shows, apart from where it is stored."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from django.urls import reverse

from cards.models import Card, CardContent

# A card's words follow its own language, not the page's.
UNDESCRIBED = "Une image qui n’a pas encore de description."
# The English version of a card names no other family.
ENGLISH_FAMILIES = {
    "Première phrase": "First line",
    "Dernière phrase": "Last line",
    "Titre": "Title",
    "Question": "Question",
    "Mot inventé": "Made-up word",
    "Mots à placer": "Words to use",
    "Lettre": "Letter",
    "Petite annonce": "Small ad",
    "Dialogue": "Dialogue",
    "Poème": "Poem",
    "Oulipo": "Wordplay",
    "Mode d’emploi": "Instructions",
    "Souvenir": "Memory",
    "À voix haute": "Out loud",
}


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
    language: str = "fr"
    english: dict[str, Any] = field(default_factory=dict)

    def in_language(self, language: str) -> "Face":
        """The English version if that is asked for and there is one."""
        if language != "en" or not self.english:
            return self
        return replace(self, **self.english, family=ENGLISH_FAMILIES.get(self.family, ""), language="en", english={})

    @property
    def picture_url(self) -> str:
        return _picture_url(self.picture) if self.picture else ""

    @property
    def thumbnail_url(self) -> str:
        return reverse("cards:thumbnail", args=[self.picture]) if self.picture else ""


@lru_cache(maxsize=4096)
def _picture_url(name: str) -> str:
    return reverse("cards:picture", args=[name])


def face_of(card: Card) -> Face:
    return face_from(card.deck.kind, card, card.uid)


def face_from(kind: str, content: CardContent, uid: str = "") -> Face:
    picture = content.picture.name if content.picture else ""
    return Face(
        kind=kind,
        uid=uid,
        title=content.title,
        text=content.text,
        picture=picture,
        description=content.description or (UNDESCRIBED if picture else ""),
        credit=content.credit,
        family=content.family,
        level=content.level,
        constraints=content.constraints,
        effect=content.effect,
        english=content.english,
    )
